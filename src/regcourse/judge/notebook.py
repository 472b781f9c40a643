"""Runs one rebuilt notebook, and scores each of its test cells."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from regcourse.assignment.cells import defined_names, grade_id, is_code, is_test
from regcourse.assignment.model import TestCell
from regcourse.checks.failure import Cause, Failure
from regcourse.checks.outcome import Stopped, undefined
from regcourse.checks.verdict import FIX_FIRST
from regcourse.findings.result import QuestionResult, TestResult
from regcourse.judge.answers import Finding, behaviour, judge_answer, steps_for
from regcourse.judge.second_look import look_again
from regcourse.questions.suite import Suite
from regcourse.reasons import AnyReason, judging
from regcourse.recover.rebuild import Rebuilt
from regcourse.run.limits import Sandbox
from regcourse.run.replies import CellRan, Reply, error_of
from regcourse.run.steps import RunCell, Step
from regcourse.run.supervise import run_program

# Errors that the student's own machine may not have given.
_FOREIGN = re.compile(
    r"(ModuleNotFound|Import|Permission|FileNotFound|OS|URL|EOF|Connection\w*)Error"
)


@dataclass
class Judged:
    replies: dict[int, Reply] = field(default_factory=dict)  # by piece
    failures: dict[str, Failure] = field(default_factory=dict)  # by test cell
    questions: dict[str, QuestionResult] = field(default_factory=dict)
    doubts: list[AnyReason] = field(default_factory=list)


def judge_notebook(
    rebuilt: Rebuilt, suites: Mapping[str, Suite], files: Mapping[str, bytes], sandbox: Sandbox
) -> Judged:
    tests = rebuilt.template.tests
    program: list[Step] = []
    cells: dict[int, RunCell] = {}
    asked: dict[str, list[Step]] = {}
    for index, piece in enumerate(rebuilt.pieces):
        test = tests[grade_id(piece.cell)] if is_test(piece.cell) else None
        if test and test.parts and test.question not in asked:
            asked[test.question] = steps_for(suites[test.question])
            program += asked[test.question]
        source = test.inline if test else piece.cell["source"]
        if is_code(piece.cell) and piece.extent and (source.strip() or (test and not test.parts)):
            cells[index] = RunCell(source, piece.extent, is_test=bool(test))
            program.append(cells[index])
    transcript = run_program(program, files, sandbox)
    findings = {name: judge_answer(suites[name], asked[name], transcript) for name in asked}
    look_again(rebuilt.pieces, findings, suites, files, sandbox)

    judged = Judged(replies={index: transcript.replies[step] for index, step in cells.items()})
    for index, piece in enumerate(rebuilt.pieces):
        if is_test(piece.cell):
            test = tests[grade_id(piece.cell)]
            _score(judged, test, findings.get(test.question), judged.replies.get(index), rebuilt)
    for name, finding in findings.items():
        if finding.failed:
            judged.questions[name].behaviour = behaviour(suites[name], finding)
    _point_upstream(judged, findings, rebuilt)
    judged.doubts += _doubts(judged, rebuilt, findings, transcript.unfinished)
    return judged


def _inline_score(test: TestCell, reply: Reply) -> tuple[float, str]:
    """As nbgrader scores a cell, except that a mark needs a cell that ran and did not say no."""
    if not isinstance(reply, CellRan):
        return 0, f"The test {getattr(reply, 'why', '')}."
    if reply.raised:
        return 0, "\n".join([str(reply.raised), *(f"Your {line}" for line in reply.lines[-1:])])
    if reply.complained:
        return 0, "The test wrote to standard error, which counts as a failure."
    result = reply.result
    if result is None or result is True:
        return test.points, ""
    score = min(result, test.points) if isinstance(result, int | float) and result > 0 else 0
    return score, "" if score == test.points else f"The test gave {str(result)[:20]}."


def _score(
    judged: Judged, test: TestCell, finding: Finding | None, reply: Reply | None, rebuilt: Rebuilt
) -> None:
    score, message = (test.points, "") if reply is None else _inline_score(test, reply)
    failure = (
        Failure(
            Cause.COMPLAINED
            if isinstance(reply, CellRan) and reply.complained and not reply.raised
            else Cause.WRONG,
            message,
        )
        if message
        else None
    )
    for part in test.parts if finding else ():
        if finding and (found := finding.failure(part)):
            score, failure = 0, _explain_absence(test.question, judged, rebuilt, finding) or found
    question = judged.questions.setdefault(test.question, QuestionResult())
    question.tests[test.grade_id] = TestResult(float(score), test.points, failure)
    if failure:
        judged.failures[test.grade_id] = failure
        names = (test.question, test.question.removeprefix(rebuilt.template.prefix))
        question.blank = any(p.blank and grade_id(p.cell) in names for p in rebuilt.pieces)
        question.behaviour = question.behaviour or f"{test.grade_id} {message.partition(':')[0]}"


def _explain_absence(
    name: str, judged: Judged, rebuilt: Rebuilt, finding: Finding
) -> Failure | None:
    """Why an answer is not defined says more than the NameError does."""
    if finding.errors[:1] != [undefined(name)]:
        return None
    for index, piece in enumerate(rebuilt.pieces):
        reply = judged.replies.get(index)
        if grade_id(piece.cell) == name and isinstance(reply, CellRan) and reply.raised:
            lines = [f"Your {line}" for line in reply.lines[-1:]]
            return Failure(
                Cause.UNDEFINED,
                "\n".join([f"The cell that defines {name} raised {reply.raised}", *lines]),
            )
    return Failure(
        Cause.UNDEFINED,
        f"Nothing in the notebook is called `{name}`. Keep the name that the stub gave.",
    )


def _point_upstream(judged: Judged, findings: Mapping[str, Finding], rebuilt: Rebuilt) -> None:
    """An answer that calls a failing one cannot be diagnosed, so it names that one instead."""
    for name, finding in findings.items():
        question = judged.questions[name]
        broken = [q for q in findings if q != name and q in finding.calls and findings[q].failed]
        question.blank = finding.blank and not broken
        if finding.failed and broken:
            question.fix_first = broken[0]
            advice = FIX_FIRST.format(broken[0])
            for cell, test in question.tests.items():
                if test.failure:
                    keep = test.failure.cause is Cause.LIBRARY
                    hint = f"{advice} {test.failure.hint}" if keep else advice
                    judged.failures[cell] = test.failure = replace(test.failure, hint=hint)


def _doubts(
    judged: Judged, rebuilt: Rebuilt, findings: Mapping[str, Finding], unfinished: bool
) -> list[AnyReason]:
    """Reasons to think that points were lost to something other than a wrong answer."""
    lost = [name for name, q in judged.questions.items() if q.score < q.max_score]
    replies = {i: reply for i, reply in judged.replies.items() if rebuilt.pieces[i].typed}
    foreign = [str(e) for r in replies.values() if (e := error_of(r)) and _FOREIGN.match(e.error)]
    prose = [p.cell["source"] for p in rebuilt.pieces if p.typed and not is_code(p.cell)]
    doubts: list[AnyReason] = []
    for name in lost:
        question, finding = judged.questions[name], findings.get(name)
        errors = [*map(str, finding.errors)] if finding else [question.message]
        causes = [error for error in errors if _FOREIGN.match(error)]
        if not question.blank and (not finding or any(e.startswith("NameError") for e in errors)):
            causes += foreign
        if causes and not question.fix_first:
            doubts.append(
                judging.NotThereDuringGrading(causes[0].splitlines()[0][:150], question=name)
            )
        elif any(name in defined_names(text) for text in prose):
            doubts.append(judging.CodeInTextCell(question=name))
        elif any(failure.cause is Cause.COMPLAINED for failure in question.failures):
            doubts.append(judging.TestComplained(question=name))
        elif (
            not finding
            and not question.blank
            and any(isinstance(r, Stopped) for r in replies.values())
        ):
            doubts.append(judging.EarlierCellStopped(question=name))
    if lost and unfinished:
        doubts.append(judging.OutOfTime())
    return doubts[:3]
