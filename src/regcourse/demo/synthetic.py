"""Synthetic submissions, made from the questions' own right variants and known mistakes."""

import json
import random
from collections.abc import Iterator, Mapping

from regcourse.assignment.cells import Notebook, grade_id, is_answer, is_code, is_manual
from regcourse.assignment.model import Assignment, Template
from regcourse.assignment.rubric import read_rubric
from regcourse.course import Course
from regcourse.demo.written import written_answer
from regcourse.files import write_whole
from regcourse.questions.suite import Suite
from regcourse.worker import suites_of


def _notebook(
    template: Template, released: bytes, suites: Mapping[str, Suite], student: str
) -> Notebook:
    rng = random.Random(f"{student}/{template.name}")
    skill = random.Random(student).betavariate(5, 1.3)
    notebook: Notebook = json.loads(released)
    gave_up = False
    for cell, solved in zip(notebook["cells"], template.solved["cells"], strict=True):
        gave_up |= is_answer(cell) and rng.random() < (1 - skill) ** 2 / 2
        if gave_up or not is_answer(cell):
            continue
        if not is_code(cell):
            cell["source"] = written_answer(grade_id(cell), student, skill)
            continue
        source = read_rubric(solved).model_answer if is_manual(cell) else solved["source"]
        if suite := suites.get(grade_id(cell)):
            question = suite.question
            if question.mistakes and rng.random() > skill:
                # As in a real class, the first few mistakes are the common ones.
                weights = [1 / rank**1.5 for rank in range(1, len(question.mistakes) + 1)]
                source = question.answer_cell(rng.choices(question.mistakes, weights)[0].code)
            elif question.variants and rng.random() < 0.7:
                source = question.answer_cell(rng.choice(question.variants))
        lines = [line for line in source.splitlines() if not line.lstrip().startswith("###")]
        cell["source"] = "\n".join([f"# {student}", *lines])
    return notebook


def student_ids(count: int) -> Iterator[str]:
    return (f"synthetic-{number:0{max(2, len(str(count)))}}" for number in range(1, count + 1))


def hand_in(course: Course, assignment: Assignment, count: int) -> None:
    """Writes a different submission for each of `count` students, starting from release/."""
    suites = suites_of(assignment)
    folder = course.release / assignment.name
    released = {t.name: (folder / f"{t.name}.ipynb").read_bytes() for t in assignment.templates}
    for student in student_ids(count):
        for template in assignment.templates:
            path = course.submitted / student / assignment.name / f"{template.name}.ipynb"
            write_whole(
                path,
                json.dumps(_notebook(template, released[template.name], suites, student), indent=1),
            )
