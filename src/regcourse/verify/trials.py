"""Tries one question's solution, variants, mistakes and junk, as grading would run them."""

from collections.abc import Iterator
from types import ModuleType
from typing import NamedTuple

from regcourse.assignment import cells
from regcourse.assignment.checks_cell import is_checks_cell
from regcourse.assignment.model import Assignment, Template
from regcourse.checks.outcome import Outcome, Raised
from regcourse.checks.verdict import failure_of
from regcourse.isolation.sandbox import Sandbox
from regcourse.judge.answers import Finding, add_hints, judge_answer, steps_for
from regcourse.judge.visible import examples_only
from regcourse.questions.mistakes import Mistake
from regcourse.questions.suite import Suite
from regcourse.questions.usual_names import usual_names
from regcourse.run.steps import Call, Extent, RunCell, Step
from regcourse.run.supervise import Transcript, run_program


class Trial(NamedTuple):
    label: str
    code: str
    right: bool = False
    mistake: Mistake | None = None


class Remark(NamedTuple):
    text: str
    is_weakness: bool = False  # it may surprise a student, but no grade is wrong


def _trials(suite: Suite, solution: str) -> Iterator[Trial]:
    question = suite.question
    yield Trial("the model solution", solution, right=True)
    for number, code in enumerate(question.variants, 1):
        yield Trial(f"right variant {number}", question.answer_cell(code), right=True)
    for number, mistake in enumerate(question.mistakes, 1):
        code = question.answer_cell(mistake.code)
        modules = {n: m.__name__ for n, m in usual_names(code).items() if isinstance(m, ModuleType)}
        imports = "".join(f"import {module} as {name}\n" for name, module in modules.items())
        yield Trial(f"mistake {number}", imports + code, mistake=mistake)
    for code in suite.junk:
        yield Trial(f"`{code.splitlines()[-1]}`", code)


def _solution_and_setup(template: Template, suite: Suite) -> tuple[str, list[Step]]:
    """A function needs only the notebook's definitions. Variables need all that runs above them."""
    code = [
        cell
        for cell in template.solved["cells"]
        if cells.is_code(cell) and not cells.is_test(cell) and not is_checks_cell(cell)
    ]
    own = [cell for cell in code if cells.grade_id(cell) == suite.name]
    if own and suite.is_variables:
        above = code[: code.index(own[0])]
        return own[0]["source"], [RunCell(cell["source"]) for cell in above]
    own = [cell for cell in code if set(suite.binds) & cells.defined_names(cell["source"])]
    solution = "\n".join(cell["source"] for cell in own)
    return solution, [RunCell(cell["source"], Extent.DEFINITIONS) for cell in code]


def _objections(trial: Trial, suite: Suite, finding: Finding, tested: list[str]) -> Iterator[str]:
    failures = [failure for failure in map(finding.failure, tested) if failure]
    if trial.right:
        if failures:
            yield f"loses marks.\n{failures[0].message}"
    elif trial.mistake is None:
        if len(failures) < len(tested):
            yield "earns marks"
    elif not failures:
        yield f"gets full marks. Add a case that shows it. Its hint: {trial.mistake.hint}"
    else:
        yield from _mistake_objections(trial.mistake, suite, finding)


def _mistake_objections(mistake: Mistake, suite: Suite, finding: Finding) -> Iterator[str]:
    failures = list(finding.failed.values())
    if not any(mistake.hint in failure.hint for failure in failures):
        drawn = next((failure.hint for failure in failures if failure.hint), "no hint")
        if missing := _name_missing_in_judge(mistake, suite):
            yield f"uses `{missing}`, and is also run outside the notebook. Import it in its code."
        else:
            yield f"draws {drawn!r} instead of {mistake.hint!r}\n{failures[0].message}"
    lost = {case.part for case in suite.cases if case.part and finding.failure(case.part)}
    if mistake.parts is not None and lost != mistake.parts:
        yield (
            f"costs {_listed(lost)}, but should cost {_listed(mistake.parts)}. "
            f"Its hint: {mistake.hint}"
        )


def _name_missing_in_judge(mistake: Mistake, suite: Suite) -> str:
    own = (known for known in suite.known() if known.hints == (mistake.hint,))
    errors = (o for known in own for o in known.outcomes if isinstance(o, Raised))
    return next((error.missing for error in errors if error.error == "NameError"), "")


def _listed(parts: set[str]) -> str:
    return " and ".join(map(repr, sorted(parts))) or "the whole question"


def _calls(steps: list[Step]) -> list[Step]:
    return [step for step in steps if isinstance(step, Call)]


def _self_check_steps(suite: Suite, steps: list[Step]) -> list[Step]:
    """A step for each example. A function's examples are among its graded cases already."""
    if suite.is_variables:
        return _calls(steps_for(examples_only(suite)))
    by_case = dict(zip(map(id, suite.cases), _calls(steps), strict=True))
    return [by_case[id(example)] for example in suite.examples]


def _passes_self_checks(suite: Suite, steps: list[Step], transcript: Transcript) -> bool:
    replies = zip(suite.examples, (transcript.replies[step] for step in steps), strict=True)
    return all(isinstance(reply, Outcome) and not failure_of(c, reply) for c, reply in replies)


def try_answers(
    assignment: Assignment, template: Template, suite: Suite, sandbox: Sandbox
) -> Iterator[Remark]:
    """Each thing that is wrong with how this notebook tests this question."""
    tests = [test for test in template.tests.values() if test.question == suite.name]
    tested = [part for test in tests for part in test.parts]
    if not tested:
        return
    if "" not in tested and (unused := {case.part for case in suite.cases} - {"", *tested}):
        yield Remark(f"{suite.name}: no test cell uses the part {min(unused)!r}.")
    solution, program = _solution_and_setup(template, suite)
    # No trial may see the names that the one before it set or changed.
    program.append(RunCell("_before_trials = dict(globals())"))
    reset = f"globals().update(_before_trials)\nfor _ in {suite.binds!r}: globals().pop(_, None)"
    asked = []
    for trial in _trials(suite, solution):
        steps = steps_for(suite)
        self_check = _self_check_steps(suite, steps)
        asked.append((trial, steps, self_check))
        program += [RunCell(reset), *([Call(suite.name, "", suite.before)] if suite.before else [])]
        program += [RunCell(trial.code), *dict.fromkeys([*steps, *self_check])]
    transcript = run_program(program, assignment.support, sandbox)
    for trial, steps, self_check in asked:
        finding = judge_answer(suite, steps, transcript)
        add_hints(suite, finding)
        objections = list(_objections(trial, suite, finding, tested))
        passes = _passes_self_checks(suite, self_check, transcript)
        if trial.right and not passes and not objections:
            objections.append("fails the self-checks.")
        yield from (Remark(f"{suite.name}: {trial.label} {text}") for text in objections)
        if trial.mistake and passes and finding.failed and not suite.form_only:
            remedy = "a `self_check`" if suite.is_variables else "an example"
            yield Remark(
                f"{suite.name}: {trial.label} passes the self-checks, and then loses marks. "
                f"Add {remedy} that shows it. Its hint: {trial.mistake.hint}",
                is_weakness=True,
            )
