"""Finds answers that nbgrader would release, because nothing marks them as answers."""

import re
from collections.abc import Collection, Iterator

from regcourse.assignment import cells
from regcourse.assignment.cells import Cell
from regcourse.assignment.metadata import PANEL
from regcourse.assignment.model import Template
from regcourse.release.leaks import IF_INTENDED, is_public

Fault = tuple[int, str]  # a cell's index, and the rest of a sentence about it

_EDGE = r"[\s#>*_]*"
_MODEL_ANSWER = re.compile(
    rf"(?im)^{_EDGE}(?:(?:model|sample|expected|suggested|reference) (?:answer|solution)"
    rf"|answer key)[*_]*(?:[.:]|$){_EDGE}\S"
)
_ANSWER = re.compile(rf"(?i)\A{_EDGE}(?:answer|solution)[*_]*(?:[.:]|\n){_EDGE}\S")
_RUBRIC = re.compile(r"(?im)^[\s#*_+-]*[\d.]+ *(?:points?|pts?|marks?)[*_]*:")
_POINTS = r"[(\[] *(?!0 )[\d.]+ *(?:points?|pts?|marks?)\b"
_HEADING = re.compile(r"(?m)^(#{1,6}) +(.*)")
_SET_TYPE = f"Make it a Manually graded answer {PANEL}."


def _counts(cell: Cell) -> bool:
    return cells.is_graded(cell) or cells.is_answer(cell)


def _reads_as_answer(notebook: list[Cell], index: int) -> bool:
    text = notebook[index]["source"]
    if _MODEL_ANSWER.search(text):
        return True
    # A question may publish its rubric, or end in "Answer:", above the cell to answer in.
    following = notebook[index + 1 : index + 2]
    if cells.is_code(notebook[index]) or any(map(_counts, [notebook[index], *following])):
        return False
    asked = index > 0 and re.search(rf"\?|{_POINTS}", notebook[index - 1]["source"])
    return bool(asked and (_ANSWER.search(text) or _RUBRIC.search(text)))


def _headings(cell: Cell) -> list[tuple[str, str]]:
    prose = re.sub(r"(?s)```.*?```", "", cell["source"])
    return _HEADING.findall(prose) if cell["cell_type"] == "markdown" else []


def _offers_points_for_nothing(notebook: list[Cell], index: int) -> bool:
    """Whether the cell's last heading offers points, and cells follow of which none earns any."""
    headings = _headings(notebook[index])
    if not headings or not re.search(_POINTS, headings[-1][1]) or _counts(notebook[index]):
        return False
    section = []
    for cell in notebook[index + 1 :]:
        if not _counts(cell) and any(
            len(level) <= len(headings[-1][0]) for level, _ in _headings(cell)
        ):
            break
        section.append(cell)
    return bool(section) and not any(_counts(cell) or is_public(cell) for cell in section)


def _words(cell: Cell) -> set[str]:
    return set(re.findall(r"\w+", cell["source"]))


def _untyped_code_answers(template: Template, binds: Collection[str]) -> Iterator[Fault]:
    notebook = template.solved["cells"]
    answered = {
        w
        for cell in notebook
        if cells.is_answer(cell) and cells.is_code(cell)
        for w in _words(cell)
    }
    for index, cell in enumerate(notebook):
        if not cells.is_code(cell) or _counts(cell) or is_public(cell):
            continue
        defined = cells.defined_names(cell["source"]) | set(
            re.findall(r"(?m)^(\w+) *=", cell["source"])
        )
        asked = set(binds)
        # Inline tests name no question, but a test straight below a cell is about that cell.
        between = index > 0 and _counts(notebook[index - 1])
        for below in notebook[index + 1 : index + 2]:
            if cells.is_test(below) and not cells.is_locked(cell) and not between:
                asked |= _words(below)
        if names := defined & asked - answered:
            yield (
                index,
                (
                    f"defines `{min(names)}`, which is tested, but it is not an answer cell, so "
                    f"its code is released. Make it an Autograded answer {PANEL}. {IF_INTENDED}"
                ),
            )


def _hidden_attachments(cell: Cell) -> list[str]:
    shown = re.sub(r"%20", " ", cell["source"])
    return [name for name in cell.get("attachments", {}) if f"attachment:{name}" not in shown]


def unmarked_answers(
    template: Template, binds: Collection[str], were_answers: Collection[str]
) -> Iterator[Fault]:
    """`binds` are the names that the hidden tests ask for. `were_answers` are the Jupyter ids of
    the answer cells in the last release."""
    notebook = template.released["cells"]
    found = dict(_untyped_code_answers(template, binds))
    for index, cell in enumerate(notebook):
        if pictures := _hidden_attachments(cell) if _counts(cell) else []:
            found[index] = (
                f"has the picture {pictures[0]} attached to its model answer, and attachments are "
                "released. Delete the picture from the cell, and save."
            )
        elif is_public(cell) or index in found:
            continue
        elif _reads_as_answer(notebook, index):
            remedy = "Move it into the hidden region." if _counts(cell) else _SET_TYPE
            found[index] = (
                f"reads like a model answer, and would be released. {remedy} {IF_INTENDED}"
            )
        elif cell.get("id") in were_answers and not _counts(cell):
            found[index] = (
                "was an answer cell in the last release and is none now, so what it holds would "
                f"be released. Set its type again {PANEL}. {IF_INTENDED}"
            )
    for index, cell in enumerate(notebook):
        if not found and not is_public(cell) and _offers_points_for_nothing(notebook, index):
            yield (
                index,
                (
                    "offers points, but no cell below it is graded, so a model answer there "
                    f"would be released. Set the answer cell's type {PANEL}. {IF_INTENDED}"
                ),
            )
    yield from sorted(found.items())
