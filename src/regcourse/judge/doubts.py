"""Finds reasons to think that points were lost to something other than a wrong answer."""

from collections.abc import Iterator, Mapping

from regcourse.assignment.cells import defined_names, is_code
from regcourse.checks.failure import Cause
from regcourse.checks.outcome import Raised, Stopped
from regcourse.findings.result import QuestionResult
from regcourse.judge.answers import Finding
from regcourse.judge.work import Work
from regcourse.reasons import AnyReason, judging
from regcourse.run.replies import Reply, error_of

# Errors that the student's own machine may not have given.
FOREIGN = {
    "ImportError", "ModuleNotFoundError", "FileNotFoundError", "PermissionError", "OSError",
    "URLError", "EOFError", "ConnectionError", "ConnectionRefusedError",
}  # fmt: skip
# Errors by which code shows that it was written for other versions, or ran in another order.
INCOMPATIBLE = {"AttributeError", "InvalidParameterError", "NameError", "SyntaxError", "TypeError"}


def find_doubts(
    work: Work,
    questions: Mapping[str, QuestionResult],
    findings: Mapping[str, Finding],
    replies: Mapping[int, Reply],
) -> Iterator[AnyReason]:
    """At most one for each question that lost points."""
    for name, question in questions.items():
        if any(test.failure and test.max_score for test in question.tests.values()):
            finding = findings.get(name)
            errors = _errors(work, name, question, finding, replies)
            doubt = _from_errors(work, name, errors, finding) or _from_notebook(
                work, name, question, finding, replies
            )
            if doubt:
                yield doubt


def _errors(
    work: Work,
    name: str,
    question: QuestionResult,
    finding: Finding | None,
    replies: Mapping[int, Reply],
) -> list[Raised]:
    """What the answer raised and, where a name was missing, what the student's cells raised."""
    if question.blank:
        return []
    if finding:
        own = finding.errors
    else:
        places = (work.place_of_cell(cell) for cell in question.tests)
        own = [error for place in places if (error := error_of(replies.get(place)))]
    if finding and not any(error.error == "NameError" for error in own):
        return own
    typed = [index for index in replies if work.rebuilt.pieces[index].typed]
    # Its own cell first. Elsewhere only what the student's machine may not have raised counts.
    typed.sort(key=lambda index: index != work.homes.get(name))
    cells = [error for index in typed if (error := error_of(replies[index]))]
    return [error for error in cells if error.error in FOREIGN or error.version] or own


def _from_errors(
    work: Work, name: str, errors: list[Raised], finding: Finding | None
) -> AnyReason | None:
    if not errors:
        return None
    # One such error among others is chance: `float(array)` on the one case with a single row.
    if all(error.version or error.error in FOREIGN for error in errors) and errors[0].version:
        return judging.OtherVersions(errors[0].version, _short(errors[0]), question=name)
    if foreign := [error for error in errors if error.error in FOREIGN]:
        return judging.NotThereDuringGrading(_short(foreign[0]), question=name)
    if finding and name in work.rebuilt.passed_checks:
        suite = work.suites[name]
        for case, outcome in zip(suite.cases, finding.outcomes, strict=True):
            visible = suite.is_variables or any(case is example for example in suite.examples)
            if visible and isinstance(outcome, Raised):
                every_case = len(finding.errors) == len(finding.outcomes)
                if every_case or outcome.error in INCOMPATIBLE:
                    return judging.PassedForStudent(_short(outcome), question=name)
    return None


def _from_notebook(
    work: Work,
    name: str,
    question: QuestionResult,
    finding: Finding | None,
    replies: Mapping[int, Reply],
) -> AnyReason | None:
    typed = {index: piece for index, piece in enumerate(work.rebuilt.pieces) if piece.typed}
    prose = [piece.cell["source"] for piece in typed.values() if not is_code(piece.cell)]
    if any(name in defined_names(text) for text in prose):
        return judging.CodeInTextCell(question=name)
    if finding and finding.fell_back:
        return judging.NotCarriedThrough(finding.fell_back[0][:100], question=name)
    if any(failure.cause is Cause.COMPLAINED for failure in question.failures):
        return judging.TestComplained(question=name)
    was_stopped = any(isinstance(replies.get(index), Stopped) for index in typed)
    if was_stopped and not finding and not question.blank:
        return judging.EarlierCellStopped(question=name)
    return None


def _short(error: Raised) -> str:
    return str(error).partition("\n")[0][:150]
