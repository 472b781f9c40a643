"""Reads a hand-graded cell of the source notebook as a model answer and a rubric."""

import re
from dataclasses import dataclass

from regcourse.assignment.cells import Cell, is_code, is_manual, is_task
from regcourse.assignment.model import Assignment

_ITEM = re.compile(
    r"\s*(?:[-*+]\s+|\d+[.)]\s+)?[*_]*(?P<points>[-+−]?(?:\d+(?:[.,]\d+)?|\.\d+))\s*"
    r"(?:points?|pts?|marks?)[*_]*\s*:(?:\*\*|__)?\s*(?P<text>\S.*)",
    re.IGNORECASE,
)
_HEADING = re.compile(r"[\s#*_]*rubric[*_]*(?:[.:][*_]*|\s*$)\s*(?P<note>.*)", re.IGNORECASE)
_LABEL = re.compile(r"\A[\s*_]*model answer[*_]*[.:][*_]*\s*", re.IGNORECASE)
_DELIMITER = re.compile(r".*(?:BEGIN|END) (?:SOLUTION|MARK SCHEME)")
_MARK_SCHEME = re.compile(r"(?ms)^[^\n]*BEGIN MARK SCHEME.*?END MARK SCHEME[^\n]*")


@dataclass(frozen=True)
class Item:
    text: str
    points: float


@dataclass(frozen=True)
class Rubric:
    """Only the items may reach a student."""

    model_answer: str
    note: str  # what follows the word "Rubric", other than items
    items: tuple[Item, ...]


def task_text(cell: Cell) -> str:
    """A task cell as students see it."""
    return _MARK_SCHEME.sub("", cell["source"])


def read_rubric(cell: Cell) -> Rubric:
    """An item is a line such as `1 point: ...`, in a list or a comment; indented lines go on."""
    source = "\n".join(_MARK_SCHEME.findall(cell["source"])) if is_task(cell) else cell["source"]
    model: list[str] = []
    note: list[str] = []
    items: list[Item] = []
    in_rubric = in_item = False
    for line in source.splitlines():
        if _DELIMITER.match(line):
            continue
        prose = _prose(line, is_code(cell))
        if found := _ITEM.fullmatch(prose):
            points = float(found["points"].replace(",", ".").replace("−", "-"))
            items.append(Item(found["text"].strip(), points))
            in_item = True
        elif in_item and prose.startswith("  ") and prose.strip():
            items[-1] = Item(f"{items[-1].text} {prose.strip()}", items[-1].points)
        elif found := _HEADING.fullmatch(prose):
            note.append(found["note"])
            in_rubric, in_item = True, False
        else:
            in_item = False
            in_rubric = in_rubric and (bool(prose) or not is_code(cell))
            if in_rubric:
                note.append(prose)
            else:
                model.append(line)
    return Rubric(_LABEL.sub("", "\n".join(model)).strip(), "\n".join(note).strip(), tuple(items))


def _prose(line: str, in_code: bool) -> str:
    """In code, only a comment can be part of the rubric."""
    if not in_code:
        return line
    comment = re.match(r"\s*#+ ?(.*)", line)
    return comment[1] if comment else ""


def rubrics(assignment: Assignment) -> dict[str, Rubric]:
    """Of every hand-graded question, by its name, in order."""
    return {
        template.question_of(cell): read_rubric(cell)
        for template in assignment.templates
        for cell in template.solved["cells"]
        if is_manual(cell)
    }
