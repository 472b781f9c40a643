"""Scores each test cell from a finding, or from the reply of an inline test."""

from collections.abc import Mapping

from regcourse.assignment.model import TestCell
from regcourse.checks.failure import Cause, Failure
from regcourse.checks.outcome import Stopped
from regcourse.findings.result import TestResult
from regcourse.judge.answers import Finding
from regcourse.judge.work import Work
from regcourse.run.replies import CellRan, Reply

STANDARD_ERROR = "The test wrote to standard error, which counts as a failure."


def score_test(test: TestCell, finding: Finding | None, reply: Reply | None) -> TestResult:
    for part in test.parts:
        if finding and (failure := finding.failure(part)):
            return TestResult(0.0, test.points, failure)
    if isinstance(reply, Stopped):
        return TestResult(0.0, test.points, Failure(Cause.STOPPED, f"The test {reply.why}."))
    if isinstance(reply, CellRan):
        return _score_inline(test.points, reply)
    return TestResult(test.points, test.points)


def _score_inline(points: float, reply: CellRan) -> TestResult:
    """As nbgrader scores a cell, except that a mark needs a cell that ran and did not say no."""
    if reply.raised:
        failure = Failure(Cause.RAISED, _error_with_line(reply))
        return TestResult(0.0, points, failure, line=reply.test_line)
    if reply.complained:
        return TestResult(0.0, points, Failure(Cause.COMPLAINED, STANDARD_ERROR))
    given = reply.result
    if given is None or given is True or (given >= points and given is not False):
        return TestResult(points, points)
    failure = Failure(Cause.WRONG, f"The test gave {str(given)[:20]}.")
    return TestResult(float(given) if given > 0 else 0.0, points, failure)


def _error_with_line(reply: CellRan) -> str:
    return "\n".join([str(reply.raised), *(f"Your {line}" for line in reply.lines[-1:])])


def explain_absence(
    work: Work, name: str, finding: Finding, replies: Mapping[int, Reply]
) -> Failure | None:
    """Why an answer's name was never set says more than the NameError does."""
    error = next(iter(finding.errors), None)
    binds = work.suites[name].binds
    if not error or error.error != "NameError" or error.line or error.missing not in binds:
        return None
    reply = replies.get(work.homes.get(name, -1))
    cell = f"The cell that defines {error.missing}"
    if isinstance(reply, Stopped):
        return Failure(Cause.STOPPED, f"{cell} {reply.why}.")
    if isinstance(reply, CellRan) and reply.raised:
        return Failure(Cause.RAISED, f"{cell} raised {_error_with_line(reply)}")
    problem = f"Nothing in the notebook is called `{error.missing}`."
    return Failure(Cause.UNDEFINED, f"{problem} Keep the name that the question gives.")
