"""The hand-graded questions of an assignment, as a marker needs them."""

from dataclasses import dataclass

from regcourse.assignment import cells
from regcourse.assignment.model import Assignment, Template
from regcourse.assignment.rubric import Rubric, read_rubric, task_text


@dataclass(frozen=True)
class WrittenQuestion:
    name: str
    notebook: str
    grade_id: str
    prompt: str  # Markdown
    is_code: bool
    rubric: Rubric


def written_questions(assignment: Assignment) -> dict[str, WrittenQuestion]:
    found = [
        WrittenQuestion(
            name=template.question_of(cell),
            notebook=template.name,
            grade_id=cells.grade_id(cell),
            prompt=task_text(cell) if cells.is_task(cell) else _prompt(template, index),
            is_code=cells.is_code(cell),
            rubric=read_rubric(cell),
        )
        for template in assignment.templates
        for index, cell in enumerate(template.solved["cells"])
        if cells.is_manual(cell)
    ]
    return {question.name: question for question in found}


def _prompt(template: Template, index: int) -> str:
    """The nearest text above the answer."""
    for cell in reversed(template.released["cells"][:index]):
        if not cells.is_code(cell) and not cells.is_answer(cell):
            return str(cell["source"])
    return ""
