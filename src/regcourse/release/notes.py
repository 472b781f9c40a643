"""What an author should hear after a build, though the release is sound."""

from collections.abc import Iterator

from regcourse.assignment.checks_cell import authors_line, is_checks_cell, is_outdated
from regcourse.assignment.prepare import load_assignment
from regcourse.course import TESTS_FOLDER, Course
from regcourse.worker import suites_of


def build_notes(course: Course, name: str) -> Iterator[str]:
    assignment = load_assignment(course, name)
    for template in assignment.templates:
        if any(is_outdated(cell["source"]) for cell in filter(is_checks_cell, template.cells)):
            yield (
                f"{course.source.name}/{name}/{template.name}.ipynb holds old self-checks. "
                "Students get current ones; to run those yourself, make its `checks` cell this "
                f"line: {authors_line(name)}"
            )
    asked = {test.question for template in assignment.templates for test in template.tests.values()}
    for question in sorted(suites_of(assignment).keys() - asked):
        yield (
            f"{name} does not ask `{question}`, which {TESTS_FOLDER}/ defines. Add its answer and "
            "test cells, save the notebook, and build again."
        )
