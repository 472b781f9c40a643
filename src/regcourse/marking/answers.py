"""One student's answer to a written question, and the results that it may speak of."""

import hashlib
import re
from dataclasses import dataclass
from itertools import takewhile

from regcourse.assignment import cells
from regcourse.assignment.cells import Cell
from regcourse.marking.notebooks import Notebooks, is_added, position
from regcourse.marking.questions import WrittenQuestion
from regcourse.pages.outputs import Output, outputs
from regcourse.sanitize import replace_pictures

MOST_RESULTS = 5
MOST_PICTURES = 2
_NUMBER = re.compile(r"\d{1,15}\.\d{1,15}|\d{2,15}")


@dataclass(frozen=True)
class Answer:
    cells: list[Cell]  # the answer's own, and those that the student added right below it
    above: list[Cell]

    @property
    def text(self) -> str:
        sources = "\n".join(cell["source"] for cell in self.cells)
        return replace_pictures(sources, lambda picture: "")

    @property
    def results(self) -> list[Output]:
        """The last few numbers and plots that the notebook showed before the answer."""
        found: list[Output] = []
        for cell in reversed(self.above):
            for output in reversed([] if cells.is_test(cell) else outputs(cell)):
                pictures = sum(shown.kind == "picture" for shown in [*found, output])
                repeated = output.kind == "error" and any(o.kind == "error" for o in found)
                if output.kind != "warning" and not repeated and pictures <= MOST_PICTURES:
                    found.append(output)
                if len(found) == MOST_RESULTS:
                    return found[::-1]
        return found[::-1]

    def likeness(self) -> str:
        """Equal for answers that must get the same mark; empty if nothing is known to be equal.

        The same words can be true of one student's results and false of another's, so it also
        covers which of the numbers quoted were printed by the student's own answers.
        """
        if not self.cells:
            return ""
        content = [_content(cell) for cell in self.cells]
        quoted = _NUMBER.findall(self.text)
        coded = filter(cells.is_answer, self.above) if quoted else ()
        printed = " ".join(output.text for cell in coded for output in outputs(cell))
        own = [float(number) for number in _NUMBER.findall(printed)]
        agreement = [_is_among(number, own) for number in quoted]
        return hashlib.sha256(ascii((content, agreement)).encode()).hexdigest()


def _content(cell: Cell) -> object:
    if cells.is_code(cell):
        lines = [line.rstrip() for line in cell["source"].strip().splitlines()]
        return lines, [output.html for output in outputs(cell)]
    return cells.squeezed(cell["source"]), cell.get("attachments", {})


def _is_among(quoted: str, numbers: list[float]) -> bool:
    last_place = 10 ** -len(quoted.partition(".")[2])
    return any(abs(number - float(quoted)) <= last_place / 2 for number in numbers)


def find_answer(notebooks: Notebooks, question: WrittenQuestion) -> Answer:
    notebook = notebooks.get(question.notebook, [])
    index = position(notebook, question.grade_id)
    if index is None:
        return Answer([], [])
    cell, below = notebook[index], notebook[index + 1 :]
    if cells.is_task(cell):  # it has no cell of its own for the answer
        work = takewhile(lambda later: not cells.is_graded(later), below)
        return Answer([c for c in work if is_added(c) or cells.is_answer(c)], notebook[:index])
    added = [later for later in takewhile(is_added, below) if later["source"].strip()]
    return Answer([cell, *added], notebook[:index])
