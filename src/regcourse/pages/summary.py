"""A standing in the student's terms, for a page, a notebook or an LMS's comment column."""

from dataclasses import dataclass

from regcourse.checks.failure import Cause, Failure
from regcourse.findings.result import QuestionResult
from regcourse.points import points
from regcourse.standing.model import CellScore, Mark, Standing


@dataclass
class Line:
    """One question."""

    question: str
    score: str  # such as "1.5 of 2"
    remark: str  # who set the score, or why there is none
    costs: dict[Failure, float]  # the points that each failure cost, those with a hint first
    rubric: list[str]
    comments: list[str]

    @property
    def failures(self) -> list[Failure]:
        return list(self.costs)

    @property
    def has_details(self) -> bool:
        return bool(self.costs or self.rubric or self.comments)


def lines_of(standing: Standing) -> list[Line]:
    found = standing.result.questions
    return [_line(mark, found.get(name)) for name, mark in standing.marks.items()]


def failure_in_force(cell: CellScore) -> Failure | None:
    """What the machine found, unless a person has since given full points."""
    return None if cell.by_person and cell.score >= cell.max_score else cell.failure


def _line(mark: Mark, found: QuestionResult | None) -> Line:
    costs: dict[Failure, float] = {}
    for cell in mark.cells:
        if (failure := failure_in_force(cell)) and failure.cause is not Cause.BLANK:
            same = (known for known in costs if known.hint and known.hint == failure.hint)
            failure = next(same, failure)  # one slip is told once, whatever parts it costs
            costs[failure] = costs.get(failure, 0) + cell.max_score - cell.score
    return Line(
        mark.question,
        f"{points(mark.score)} of {points(mark.max_score)}",
        " ".join(filter(None, [_source_of_score(mark), *_additions(mark, found)])),
        dict(sorted(costs.items(), key=lambda cost: not cost[0].hint)),
        [f"{'Met' if item.met else 'Missed'}: {item.text}" for item in mark.rubric],
        mark.comments,
    )


def _source_of_score(mark: Mark) -> str:
    failures = filter(None, map(failure_in_force, mark.cells))
    blank = "Not answered." if any(failure.cause is Cause.BLANK for failure in failures) else ""
    if mark.pending and any(cell.outdated for cell in mark.cells):
        return "To be marked again, so these points may change."
    if mark.pending:
        return "Not graded yet."
    if mark.unanswered:
        return "Not answered."
    if mark.by_person and mark.written:
        return "Marked by a person."
    if mark.by_person:
        tests = "" if mark.automatic is None else f" The tests gave {points(mark.automatic)}."
        return f"{blank} A person set this score.{tests}".strip()
    return blank


def _additions(mark: Mark, found: QuestionResult | None) -> list[str]:
    additions = []
    if mark.extra_credit:
        additions.append(f"It includes {points(mark.extra_credit)} of extra credit.")
    if found and found.carried_through:
        helpers = " and ".join(found.carried_through)
        additions.append(
            f"Marks were carried through: this answer uses {helpers}, which lost points, so it "
            "was judged with a right version. A slip costs points only once."
        )
    return additions


def lateness_of(standing: Standing) -> str:
    if not standing.penalty:
        return standing.lateness.note
    earned, penalty = points(standing.earned), points(standing.penalty)
    return f"{standing.lateness.note} You earned {earned}; the penalty is {penalty}.".strip()


def set_by_hand(standing: Standing) -> list[str]:
    """The questions whose score a person set in place of the tests'."""
    return [name for name, mark in standing.marks.items() if mark.by_person and not mark.written]
