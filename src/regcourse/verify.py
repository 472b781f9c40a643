"""`regcourse verify`: shows that the tests accept right answers and reject wrong ones."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from regcourse.assignment import cells
from regcourse.assignment.model import Assignment, Template
from regcourse.assignment.prepare import load_assignment
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.judge.answers import Finding, judge_answer, steps_for
from regcourse.questions.suite import Suite, load_suites
from regcourse.release.files import files_on_disk, release_files, stale_sources
from regcourse.release.leaks import find_leaks
from regcourse.run.limits import Sandbox, course_sandbox
from regcourse.run.steps import Extent, RunCell, Step
from regcourse.run.supervise import run_program
from regcourse.worker import grade_submission, prove_solution

CONSTANTS = ["None", "0", "1", "np.nan", "[]", "([], [])", "np.zeros(3)"]


class Trial(NamedTuple):
    label: str
    code: str
    right: bool = False
    hint: str | None = None  # that a known mistake must draw


@dataclass
class Proof:
    questions: int
    variants: int
    mistakes: int
    problems: list[str]


def _trials(suite: Suite, solution: str) -> Iterator[Trial]:
    question = suite.question
    yield Trial("the model solution", solution, right=True)
    for number, code in enumerate(question.variants, 1):
        yield Trial(f"right variant {number}", question.answer_cell(code), right=True)
    for number, mistake in enumerate(question.mistakes, 1):
        yield Trial(f"mistake {number}", question.answer_cell(mistake.code), hint=mistake.hint)
    for constant in CONSTANTS:
        code = f"import numpy as np\ndef {suite.name}(*_, **__): return {constant}"
        yield Trial(f"the constant {constant}", code)


def _objection(trial: Trial, finding: Finding, parts: list[str]) -> str:
    failures = [failure for failure in map(finding.failure, parts) if failure]
    if trial.right:
        return f"loses marks: {failures[0].message}" if failures else ""
    if trial.hint is None:
        return "earns marks" if len(failures) < len(parts) else ""
    if not failures:
        return f"gets full marks. Add a case that shows it. Its hint: {trial.hint}"
    drawn = next((failure.hint for failure in failures if failure.hint), "")
    if drawn != trial.hint:
        return f"draws {drawn or 'no hint'!r} instead of {trial.hint!r}\n  {failures[0].message}"
    return ""


def _try_answers(
    assignment: Assignment, template: Template, suite: Suite, sandbox: Sandbox
) -> Iterator[str]:
    parts = [
        p for test in template.tests.values() if test.question == suite.name for p in test.parts
    ]
    if not parts:
        return
    if "" not in parts and (unused := {case.part for case in suite.cases} - {"", *parts}):
        yield f"{suite.name}: no test cell uses the part {min(unused)!r}."
    code = [c for c in template.solved["cells"] if cells.is_code(c) and not cells.is_test(c)]
    code = [cell for cell in code if cells.grade_id(cell) != cells.CHECKS_CELL]
    solution = "\n".join(
        c["source"] for c in code if suite.name in cells.defined_names(c["source"])
    )
    program: list[Step] = [RunCell(cell["source"], Extent.DEFINITIONS) for cell in code]
    asked = [(trial, steps_for(suite)) for trial in _trials(suite, solution)]
    for trial, steps in asked:
        program += [RunCell(f"del {suite.name}"), RunCell(trial.code), *steps]
    transcript = run_program(program, assignment.support, sandbox)
    for trial, steps in asked:
        if objection := _objection(trial, judge_answer(suite, steps, transcript), parts):
            yield f"{suite.name}: {trial.label} {objection}"


def _try_whole_notebooks(assignment: Assignment, sandbox: Sandbox) -> Iterator[str]:
    try:
        prove_solution(assignment, sandbox)
    except CourseError as error:
        yield str(error).removeprefix("Nothing was graded, because ")
    blank = {f"{t.name}.ipynb": json.dumps(t.released).encode() for t in assignment.templates}
    result = grade_submission(assignment, sandbox, "blank", blank).result
    if result.score != 0:
        earned = [name for name, question in result.questions.items() if question.score]
        yield f"The blank release does not score 0: {', '.join(earned) or result.reason}"


def verify(course: Course, name: str, seeds: int = 0) -> Proof:
    """`seeds` is how many other draws of the hidden cases to try, beside the one that grades."""
    assignment = load_assignment(course, name)
    sandbox = course_sandbox(course, confined=False)  # all of this code is the instructor's
    suites = load_suites(assignment.test_sources, name)
    released = files_on_disk(course, name)
    problems = [
        *_try_whole_notebooks(assignment, sandbox),
        *find_leaks(assignment, suites, released),
    ]
    if stale_sources(course, name) or released != release_files(assignment):
        problems.append(f"{course.release.name}/{name} is out of date. Run `regcourse build`.")
    tested = {
        test.question for t in assignment.templates for test in t.tests.values() if test.parts
    }
    problems += [
        f"{question}: no test cell uses this question." for question in suites.keys() - tested
    ]
    for seed in range(seeds + 1):
        drawn = load_suites(assignment.test_sources, name, seed) if seed else suites
        for template in assignment.templates:
            for suite in drawn.values():
                found = _try_answers(assignment, template, suite, sandbox)
                problems += [f"With seed {seed}, {text}" if seed else text for text in found]
    questions = [suite.question for suite in suites.values()]
    variants, mistakes = (
        sum(len(q.variants) for q in questions),
        sum(len(q.mistakes) for q in questions),
    )
    return Proof(len(questions), variants, mistakes, problems)
