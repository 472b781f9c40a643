"""An assignment cut down to what its students can already see."""

from copy import copy
from dataclasses import replace

from regcourse.assignment.cells import grade_id
from regcourse.assignment.model import Assignment, Template
from regcourse.questions.suite import Suite


def as_released(assignment: Assignment) -> Assignment:
    return replace(assignment, templates=[_without_hidden_tests(t) for t in assignment.templates])


def _without_hidden_tests(template: Template) -> Template:
    released = {grade_id(cell): cell["source"] for cell in template.released["cells"]}
    tests = {
        name: replace(test, inline="" if test.parts else released[name])
        for name, test in template.tests.items()
    }
    return replace(template, tests=tests)


def examples_only(suite: Suite) -> Suite:
    visible = copy(suite)
    visible.cases = suite.examples
    return visible
