"""Runs one rebuilt notebook, and scores each of its questions."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from regcourse.checks.failure import Cause, Failure
from regcourse.findings.result import QuestionResult, TestResult
from regcourse.judge.answers import Finding, add_hints, behaviour
from regcourse.judge.code_map import statements_of
from regcourse.judge.doubts import find_doubts
from regcourse.judge.follow_through import follow_through
from regcourse.judge.recompute import recompute
from regcourse.judge.scoring import explain_absence, score_test
from regcourse.judge.second_look import look_again
from regcourse.judge.work import Work
from regcourse.questions.variables import Variables
from regcourse.reasons import AnyReason
from regcourse.reasons.judging import OutOfTime
from regcourse.run.replies import Reply

NOT_ANSWERED = Failure(Cause.BLANK, "Not answered.")
CIRCLE = "`{}` and `{}` each use the other, so neither does the work. One must stand on its own."


@dataclass
class JudgedNotebook:
    replies: dict[int, Reply]  # by the cell's place
    questions: dict[str, QuestionResult]
    doubts: list[AnyReason]


def judge_notebook(work: Work, held: Collection[str] = (), carry: bool = True) -> JudgedNotebook:
    """`held` names test cells that score nobody. Without `carry` there is no follow-through."""
    program = work.whole_program(skipped=held)
    findings, transcript = work.run(program)
    replies = {index: transcript.replies[step] for index, step in program.cells.items()}
    if any(finding.failed for finding in findings.values()):
        versions = look_again(work, findings)
        recompute(work, findings)
        if carry:
            follow_through(work, findings, versions)
    for name, finding in findings.items():
        if finding.failed and not work.is_untouched(name):
            add_hints(work.suites[name], finding)
    questions = {name: _question(work, name, findings, replies, held) for name in work.tests}
    doubts = list(find_doubts(work, questions, findings, replies))
    if transcript.unfinished and any(question.failures for question in questions.values()):
        doubts.append(OutOfTime())
    return JudgedNotebook(replies, questions, doubts)


def _question(
    work: Work,
    name: str,
    findings: Mapping[str, Finding],
    replies: Mapping[int, Reply],
    held: Collection[str],
) -> QuestionResult:
    finding, question = findings.get(name), QuestionResult()
    for test in work.tests[name]:
        if test.grade_id in held:
            question.tests[test.grade_id] = TestResult(0.0, test.points, held=True)
        else:
            reply = replies.get(work.place_of_cell(test.grade_id))
            question.tests[test.grade_id] = score_test(test, finding, reply)
    if finding:
        question.carried_through = finding.carried_through
    if question.failures:
        question.blank = work.is_untouched(name)
        if finding and finding.failed:
            question.behaviour = behaviour(work.suites[name], finding)
            _reword(work, name, question, findings, replies)
        else:
            failed = [cell for cell, test in question.tests.items() if test.failure]
            question.behaviour = f"{failed[0]} {question.failures[0].cause.value}"
    # Without follow-through an answer's result also rests on the answers that it uses.
    question.answer = work.code_map.answer_hash(name, through_answers=finding is None)
    return question


def _reword(
    work: Work,
    name: str,
    question: QuestionResult,
    findings: Mapping[str, Finding],
    replies: Mapping[int, Reply],
) -> None:
    """Puts in what only the whole notebook shows: a blank, a cell that failed, or a cause."""
    finding = findings[name]
    better = NOT_ANSWERED if question.blank else explain_absence(work, name, finding, replies)
    circle, off_limits = _circle_hint(work, name, finding), _off_limits_hint(work, name)
    # Of several variables, those that are set keep their own failures.
    only_undefined = work.suites[name].is_variables and not question.blank
    for test in question.tests.values():
        if not test.failure:
            continue
        if better and (not only_undefined or test.failure.cause is Cause.UNDEFINED):
            test.failure = better
        else:
            test.failure = replace(test.failure, hint=circle or test.failure.hint or off_limits)


def _circle_hint(work: Work, name: str, finding: Finding) -> str:
    endless = finding.stopped or any(error.error == "RecursionError" for error in finding.errors)
    circle = sorted(work.code_map.circle_with(name)) if endless else []
    return CIRCLE.format(*sorted([name, circle[0]])) if circle else ""


def _off_limits_hint(work: Work, name: str) -> str:
    question = work.suites[name].question
    if not isinstance(question, Variables) or name not in work.homes:
        return ""
    statements = statements_of(work.rebuilt.pieces[work.homes[name]].cell["source"])
    read = {read for statement in statements for read in statement.reads}
    return next((hint for key, hint in question.off_limits.items() if key in read), "")
