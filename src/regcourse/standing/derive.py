"""A standing, as a pure function of a finding, people's decisions and the late policy."""

from regcourse.findings.result import Result
from regcourse.reasons.base import Reason
from regcourse.record.database import short_hash
from regcourse.record.decisions import Decided, Decision
from regcourse.record.findings import Finding
from regcourse.record.outline import Outline
from regcourse.record.rubric import Scheme
from regcourse.standing.late import Deadlines
from regcourse.standing.marks import comments_of, mark_of
from regcourse.standing.model import Standing


def bare_standing(result: Result, outline: Outline) -> Standing:
    """With no course: nobody has decided anything, and nothing is late."""
    return derive(outline, Finding(result), {}, Scheme(), None)


def derive(
    outline: Outline,
    finding: Finding,
    decided: Decided,
    scheme: Scheme,
    deadlines: Deadlines | None,
) -> Standing:
    result = finding.result
    standing = Standing(result, finding.receipt, files=finding.files)
    standing.marks = {
        name: mark_of(name, q, finding, decided, scheme) for name, q in outline.items()
    }
    _add_comments_and_flags(standing, outline, decided, scheme)
    if deadlines:
        earned = _earned_by_notebook(standing)
        standing.lateness = deadlines.lateness(result.student, finding.receipt, decided, earned)
    standing.by_hand = bool(result.refusal) and any(cell.by_person for cell in standing.cells)
    if result.refusal and not standing.by_hand:
        standing.refusal = result.refusal
        reasons: list[Reason] = [result.refusal]
    else:
        reasons = [
            doubt for doubt in result.doubts if not _settled_by_points(doubt, standing, finding)
        ]
        reasons += standing.lateness.doubts
    standing.reasons = [r for r in reasons if not _accepted(r, outline, finding, decided)]
    if decided:
        standing.reasons += [c.outdated for c in standing.cells if c.outdated and not c.decision]
    return standing


def acceptance(reason: Reason, outline: Outline, finding: Finding) -> Decision:
    """It holds while the answer concerned, or else the whole hand-in, stays as it is."""
    key = outline[reason.question].key if reason.question in outline else ""
    answer = finding.answers.get(key, "") if key else finding.latest
    subject = f"{type(reason).__name__} {reason.question or short_hash(reason)}"
    return Decision(finding.result.student, "accept", subject, answer, text=key)


def _accepted(reason: Reason, outline: Outline, finding: Finding, decided: Decided) -> bool:
    needed = acceptance(reason, outline, finding)
    made = decided.get(("accept", needed.subject))
    return made is not None and made.answer == needed.answer


def _settled_by_points(doubt: Reason, standing: Standing, finding: Finding) -> bool:
    """A person has set the question's points.

    For a doubt about the whole work they have set all that were lost, some since it came in.
    """
    if mark := standing.marks.get(doubt.question):
        return mark.by_person
    tests = [cell for mark in standing.marks.values() if not mark.written for cell in mark.cells]
    lost = [cell for cell in tests if (cell.automatic or 0) < cell.max_score]
    made = [cell.decision.id for cell in tests if cell.decision and cell.by_person]
    return all(cell.by_person for cell in lost) and max(made, default=0) > finding.earlier_decisions


def _add_comments_and_flags(
    standing: Standing, outline: Outline, decided: Decided, scheme: Scheme
) -> None:
    for (kind, subject), decision in decided.items():
        if kind == "comment" and (comments := comments_of(decision, scheme)):
            notebook, _, name = subject.partition("/")
            standing.comments[notebook, name] = "\n\n".join(comments)
        elif kind == "flag" and decision.score:
            question = next((name for name, q in outline.items() if q.key == subject), "")
            standing.flags[question] = decision


def _earned_by_notebook(standing: Standing) -> dict[str, float]:
    earned: dict[str, float] = {}
    for cell in standing.cells:
        earned[cell.notebook] = earned.get(cell.notebook, 0.0) + cell.score + cell.extra_credit
    return earned
