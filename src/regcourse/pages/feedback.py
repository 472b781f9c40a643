"""One page for each student."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from regcourse.assignment import cells
from regcourse.assignment.model import Assignment, Template
from regcourse.assignment.rubric import Item, read_rubric
from regcourse.collect.receipt import BOOKKEEPING, RECEIPT_FILE
from regcourse.course import Course
from regcourse.files import write_whole
from regcourse.pages.render import render
from regcourse.pages.summary import lateness_of, lines_of
from regcourse.standing.model import CellScore, Standing


@dataclass
class Block:
    """A cell as the student may see it."""

    text_from: cells.Cell | None  # None for a test, of which only the verdict shows
    outputs_from: cells.Cell
    answer: str = ""  # its grade_id, if it is an answer or a task
    test: CellScore | None = None
    comment: str = ""


def _blocks(notebook: cells.Notebook, template: Template, standing: Standing) -> Iterator[Block]:
    released = {cells.grade_id(cell): cell for cell in template.released["cells"]}
    scores = {cell.name: cell for cell in standing.cells if cell.notebook == template.name}
    for cell in notebook["cells"]:
        name, cell["source"] = cells.grade_id(cell), "".join(cell["source"])
        comment = standing.comments.get((template.name, name), "")
        if cells.is_test(cell):
            if name in scores:
                yield Block(None, cell, test=scores[name])
        elif not cells.is_locked(cell):
            yield Block(cell, cell, name if cells.is_answer(cell) else "", comment=comment)
        elif name in released and name not in (cells.CHECKS_CELL, "summary"):
            # The graded copy of a locked cell may hold a mark scheme.
            yield Block(released[name], cell, name if cells.is_task(cell) else "", comment=comment)


def _criteria(assignment: Assignment, standing: Standing) -> dict[str, tuple[Item, ...]]:
    """What the points were for, where a person took some off and said nothing of why."""
    found = {}
    for template in assignment.templates:
        for cell in filter(cells.is_manual, template.solved["cells"]):
            mark = standing.marks[template.question_of(cell)]
            marked_down = mark.by_person and not mark.pending and mark.score < mark.max_score
            if marked_down and not (mark.rubric or mark.comments or cells.is_task(cell)):
                found[mark.question] = read_rubric(cell).items
    return found


def write_feedback(course: Course, assignment: Assignment, standing: Standing) -> None:
    place = f"{standing.student}/{assignment.name}"
    graded, notebooks = course.autograded / place, {}
    has_run = not standing.refusal and not standing.by_hand
    for template in assignment.templates if has_run else ():
        if (path := graded / f"{template.name}.ipynb").exists():
            notebook = json.loads(path.read_bytes())
            notebooks[template.name] = list(_blocks(notebook, template, standing))
    page = render(
        "feedback.html",
        assignment=assignment.name,
        standing=standing,
        lateness=lateness_of(standing),
        lines=lines_of(standing),
        criteria=_criteria(assignment, standing),
        notebooks=notebooks,
    )
    # `nbgrader release_feedback` looks for a page under each notebook's name, and for these files.
    for name in {assignment.name, *notebooks}:
        write_whole(course.feedback / place / f"{name}.html", page)
    for name in BOOKKEEPING - {RECEIPT_FILE}:
        if (graded / name).exists():
            write_whole(course.feedback / place / name, (graded / name).read_bytes())
