"""A standing in the student's terms, for a comment column or the top of a notebook."""

from dataclasses import dataclass

from regcourse.checks.failure import Failure
from regcourse.points import points
from regcourse.standing.model import Mark, Standing


@dataclass
class Line:
    """One question."""

    question: str
    score: str  # such as "1.5 of 2"
    remark: str  # who set the score, or why there is none
    failures: list[Failure]  # of the tests that lost points
    rubric: list[str]
    comments: list[str]

    @property
    def has_details(self) -> bool:
        return bool(self.failures or self.rubric or self.comments)


def lines_of(standing: Standing) -> list[Line]:
    return [_line(mark) for mark in standing.marks.values()]


def _line(mark: Mark) -> Line:
    lost = (cell for cell in mark.cells if cell.score < cell.max_score)
    failures = dict.fromkeys(cell.failure for cell in lost if cell.failure)
    return Line(
        mark.question,
        f"{points(mark.score)} of {points(mark.max_score)}",
        _remark(mark),
        sorted(failures, key=lambda failure: not failure.hint),
        [f"{'Met' if item.met else 'Missed'}: {item.text}" for item in mark.rubric],
        mark.comments,
    )


def _remark(mark: Mark) -> str:
    remarks = []
    if mark.pending:
        remarks.append("Not graded yet.")
    elif mark.unanswered:
        remarks.append("Not answered.")
    elif mark.by_person and mark.written:
        remarks.append("Marked by a person.")
    elif mark.by_person:
        tests = "" if mark.automatic is None else f" The tests gave {points(mark.automatic)}."
        remarks.append(f"A person set this score.{tests}")
    if mark.extra_credit:
        remarks.append(f"It includes {points(mark.extra_credit)} of extra credit.")
    return " ".join(remarks)


def problem_of(failure: Failure) -> str:
    """Without its inputs, which may be long."""
    return f"{failure.call} {failure.problem}".strip()


def lateness_of(standing: Standing) -> str:
    if not standing.penalty:
        return standing.lateness.note
    earned, penalty = points(standing.earned), points(standing.penalty)
    return f"{standing.lateness.note} You earned {earned}; the penalty is {penalty}.".strip()


def set_by_hand(standing: Standing) -> list[str]:
    """The questions whose score a person set in place of the tests'."""
    return [name for name, mark in standing.marks.items() if mark.by_person and not mark.written]
