"""`regcourse verify`: shows that the tests accept right answers and reject wrong ones."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from regcourse.assignment.model import Assignment
from regcourse.assignment.prepare import load_assignment
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.isolation.sandbox import Sandbox, course_sandbox
from regcourse.questions.suite import load_suites
from regcourse.release.audit import release_problems
from regcourse.verify.trials import try_answers
from regcourse.worker import grade_submission, prove_solution, suites_of


@dataclass
class Proof:
    questions: int
    variants: int
    hints: int  # different ones: a hint that several mistakes or questions share counts once
    problems: list[str]
    weaknesses: list[str]  # mistakes that pass the self-checks: listed, but no failure


def _try_whole_notebooks(assignment: Assignment, sandbox: Sandbox) -> Iterator[str]:
    try:
        yield from prove_solution(assignment, sandbox).values()
    except CourseError as error:
        yield str(error)
    blank = {f"{t.name}.ipynb": json.dumps(t.released).encode() for t in assignment.templates}
    result = grade_submission(assignment, sandbox, "blank", blank).result
    if result.score != 0:
        earned = [name for name, question in result.questions.items() if question.score]
        yield f"The blank release does not score 0: {', '.join(earned) or result.reason}"


def verify(course: Course, name: str, seeds: int = 0) -> Proof:
    """`seeds` is how many other draws of the hidden cases to try, beside the one that grades."""
    assignment = load_assignment(course, name)
    sandbox = course_sandbox(course, confined=False)  # all of this code is the instructor's
    suites = suites_of(assignment)
    problems = [*_try_whole_notebooks(assignment, sandbox), *release_problems(course, assignment)]
    tests = [test for template in assignment.templates for test in template.tests.values()]
    untested = suites.keys() - {test.question for test in tests if test.parts}
    problems += [f"{question}: no test cell uses this question." for question in sorted(untested)]
    weaknesses: list[str] = []
    for seed in range(seeds + 1):
        drawn = load_suites(assignment.test_sources, name, seed) if seed else suites
        for template in assignment.templates:
            for suite in drawn.values():
                for text, is_weakness in try_answers(assignment, template, suite, sandbox):
                    listed = weaknesses if is_weakness else problems
                    if text not in listed:
                        listed.append(f"With seed {seed}, {text}" if seed else text)
    questions = [suite.question for suite in suites.values()]
    hints = {mistake.hint for question in questions for mistake in question.mistakes} - {""}
    variants = sum(len(question.variants) for question in questions)
    return Proof(len(questions), variants, len(hints), problems, weaknesses)
