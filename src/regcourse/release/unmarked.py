"""Finds answers that nbgrader would release, because nothing marks them as answers."""

import re
from collections.abc import Collection, Iterator

from regcourse.assignment import cells
from regcourse.assignment.cells import Cell
from regcourse.assignment.metadata import PANEL
from regcourse.release.leaks import IF_INTENDED, is_public

Fault = tuple[int, str]  # a cell's index, and the rest of a sentence about it

_EDGE = r"[\s#>*_]*"
_MODEL_ANSWER = re.compile(
    rf"(?im)^{_EDGE}(?:(?:model|sample|suggested|reference) (?:answer|solution)|answer key)"
    rf"[*_]*(?:[.:]|$){_EDGE}\S"
)
_ANSWER = re.compile(rf"(?i)\A{_EDGE}(?:answer|solution)[*_]*(?:[.:]|\n){_EDGE}\S")
_RUBRIC = re.compile(r"(?im)\n[ #*_]*(?:rubric|mark(?:ing)? scheme)[*_]*[.:]")
_RUBRIC_ITEM = re.compile(r"(?im)^[ #*_+-]*[\d.]+ *(?:points?|pts?|marks?)[*_]*:")
_POINTS = re.compile(r"(?i)[(\[] *(?!0 )[\d.]+ *(?:points?|pts?|marks?)\b")
_HEADING = re.compile(r"(?m)^(#{1,6}) +(.*)")
_ASSIGNED = re.compile(r"(?m)^[ \t]*([\w, ()]+?) *(?::[^=\n]+)?=(?!=)")


def _counts(cell: Cell) -> bool:
    return cells.is_graded(cell) or cells.is_answer(cell)


def _reads_as_answer(notebook: list[Cell], index: int) -> bool:
    cell, text = notebook[index], notebook[index]["source"]
    if _MODEL_ANSWER.search(text) or (cells.is_answer(cell) and _RUBRIC.search(text)):
        return True
    # A question may publish its rubric, or end in "Answer:", above the cell to answer in.
    is_question = any(map(cells.is_manual, notebook[index + 1 : index + 2]))
    if cells.is_code(cell) or _counts(cell) or is_question:
        return False
    above = notebook[index - 1]["source"] if index else ""
    asked = "?" in above or _POINTS.search(above)
    return bool(
        _RUBRIC.search(text) or asked and (_ANSWER.search(text) or _RUBRIC_ITEM.search(text))
    )


def _headings(cell: Cell) -> list[tuple[int, str]]:
    """Each with its level."""
    prose = re.sub(r"(?s)```.*?```", "", cell["source"]) if not cells.is_code(cell) else ""
    return [(len(hashes), text) for hashes, text in _HEADING.findall(prose)]


def _offers_points_for_nothing(notebook: list[Cell], index: int) -> bool:
    """Whether the cell's last heading offers points, and its section has only untyped cells."""
    own_level, heading = [(0, ""), *_headings(notebook[index])][-1]
    if not _POINTS.search(heading):
        return False
    section = [notebook[index]]
    for cell in notebook[index + 1 :]:
        if not _counts(cell) and any(level <= own_level for level, _ in _headings(cell)):
            break
        section.append(cell)
    has_untyped = any(not cells.is_locked(cell) for cell in section[1:])
    return has_untyped and not any(_counts(cell) or is_public(cell) for cell in section)


def _names_set(cell: Cell) -> set[str]:
    targets = " ".join(_ASSIGNED.findall(cell["source"]))
    return cells.defined_names(cell["source"]) | set(re.findall(r"\w+", targets))


def untyped_code_answers(solved: list[Cell], binds: Collection[str]) -> Iterator[Fault]:
    """`binds` are the names that the hidden tests ask for."""
    answers = [cell for cell in solved if cells.is_answer(cell) and cells.is_code(cell)]
    answered = {name for cell in answers for name in _names_set(cell)}
    for index, cell in enumerate(solved):
        if not cells.is_code(cell) or _counts(cell) or is_public(cell):
            continue
        tested = _names_set(cell).intersection(binds)
        # An inline test names no question, but one that uses no answer is about the cell above it.
        for below in filter(cells.is_test, solved[index + 1 : index + 2]):
            words = set(re.findall(r"\w+", below["source"]))
            if not words & answered and not cells.is_locked(cell):
                tested |= cells.defined_names(cell["source"]) & words
        if names := tested - answered:
            fault = (
                f"defines `{min(names)}`, which is tested, but it is not an answer cell, so its "
                f"code is released. Make it an Autograded answer {PANEL}. {IF_INTENDED}"
            )
            yield index, fault


def _cell_fault(released: list[Cell], index: int, were_answers: Collection[str]) -> str:
    cell = released[index]
    shown = cell["source"].replace("%20", " ")
    hidden = [name for name in cell.get("attachments", {}) if f"attachment:{name}" not in shown]
    if hidden and _counts(cell):
        return (
            f"has the picture {hidden[0]} attached to its model answer, and attachments are "
            "released. Delete the picture from the cell, and save."
        )
    if is_public(cell):
        return ""
    if _reads_as_answer(released, index):
        remedy = f"Make it a Manually graded answer {PANEL}."
        remedy = "Move that into its hidden region." if _counts(cell) else remedy
        return (
            f"reads like a model answer or a rubric, and would be released. {remedy} {IF_INTENDED}"
        )
    had_points = cell["metadata"].get("nbgrader", {}).get("points") and not cells.is_locked(cell)
    if not _counts(cell) and (cell.get("id") in were_answers or had_points):
        return (
            "was an answer cell and is none now, so what it holds would be released. "
            f"Set its type again {PANEL}. {IF_INTENDED}"
        )
    return ""


def unmarked_answers(released: list[Cell], were_answers: Collection[str]) -> list[Fault]:
    """`were_answers` are the Jupyter ids of the answer cells in the last release."""
    places = range(len(released))
    found = [(i, fault) for i in places if (fault := _cell_fault(released, i, were_answers))]
    unearned = (
        "offers points, but no cell below it is graded, so a model answer there would be "
        f"released. Set the answer cell's type {PANEL}. {IF_INTENDED}"
    )
    return found or [(i, unearned) for i in places if _offers_points_for_nothing(released, i)]
