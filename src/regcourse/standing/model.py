"""Where a student stands. Points are exact here, and `points.points` rounds them for display."""

from msgspec import Struct

from regcourse.checks.failure import Failure
from regcourse.collect.receipt import Receipt
from regcourse.findings.result import Result, Status
from regcourse.reasons.base import Reason
from regcourse.record.database import short_hash
from regcourse.record.decisions import Decision
from regcourse.standing.late import Lateness


class CellScore(Struct):
    """The points for one test cell, or for one written answer."""

    question: str
    notebook: str
    name: str  # its grade_id
    max_score: float
    automatic: float | None = None  # None if only a person can score it
    failure: Failure | None = None  # what the machine found, whatever a person then decided
    score: float = 0.0  # in force; never above the maximum
    pending: bool = False  # it waits for a person
    extra_credit: float = 0.0
    by_person: bool = False
    decision: Decision | None = None  # in force
    outdated: Reason | None = None
    earlier: Decision | None = None  # the decision that is outdated
    overwrote: Decision | None = None  # a marker's other score, which the formgrader replaced


class RubricLine(Struct, frozen=True):
    id: int
    text: str
    points: float
    met: bool


class Mark(Struct):
    """One question."""

    question: str
    written: bool
    cells: list[CellScore]
    answer: str = ""  # its hash
    unanswered: bool = False  # a written answer that is blank, and that nobody has marked
    rubric: list[RubricLine] = []  # empty unless it was marked by its items
    comments: list[str] = []
    bank: tuple[int, ...] = ()  # the comments that are from the bank
    text: str = ""  # and the one that is not
    comment_is_old: bool = False  # they were made on an earlier answer
    version: str = ""  # changes with the answer, the points on offer and each decision

    @property
    def score(self) -> float:
        return sum(cell.score + cell.extra_credit for cell in self.cells)

    @property
    def max_score(self) -> float:
        return sum(cell.max_score for cell in self.cells)

    @property
    def extra_credit(self) -> float:
        return sum(cell.extra_credit for cell in self.cells)

    @property
    def automatic(self) -> float | None:
        scores = [cell.automatic for cell in self.cells if cell.automatic is not None]
        return sum(scores) if scores else None

    @property
    def pending(self) -> bool:
        return any(cell.pending for cell in self.cells)

    @property
    def by_person(self) -> bool:
        return any(cell.by_person for cell in self.cells)

    @property
    def who(self) -> str:
        """Who last gave points."""
        decisions = [cell.decision for cell in self.cells if cell.decision]
        return max(decisions, key=lambda decision: decision.id).who if decisions else ""

    @property
    def comment(self) -> str:
        return "\n\n".join(self.comments)


class Standing(Struct):
    result: Result  # what the machine found, before any decision
    receipt: Receipt = Receipt()
    lateness: Lateness = Lateness()
    marks: dict[str, Mark] = {}  # every question, in order
    reasons: list[Reason] = []  # those that nobody has settled
    refusal: Reason | None = None
    by_hand: bool = False  # it was refused, and a person has graded it
    comments: dict[tuple[str, str], str] = {}  # by (notebook, grade_id)
    flags: dict[str, Decision] = {}  # by question, or "" for the whole work
    files: str = ""  # a hash of the attempt

    @property
    def student(self) -> str:
        return self.result.student

    @property
    def status(self) -> Status:
        return "refused" if self.refusal else "review" if self.reasons else "graded"

    @property
    def reason(self) -> str:
        return " ".join(reason.for_instructor() for reason in self._explanations)

    @property
    def student_reason(self) -> str:
        return " ".join(reason.for_student() for reason in self._explanations)

    @property
    def _explanations(self) -> list[Reason]:
        return [self.refusal] if self.refusal else self.reasons

    @property
    def cells(self) -> list[CellScore]:
        return [cell for mark in self.marks.values() for cell in mark.cells]

    @property
    def pending(self) -> list[str]:
        return list(dict.fromkeys(cell.question for cell in self.cells if cell.pending))

    @property
    def outdated(self) -> list[CellScore]:
        return [cell for cell in self.cells if cell.outdated]

    @property
    def needs_decision(self) -> bool:
        return bool(self.reasons or self.flags or self.outdated)

    @property
    def max_score(self) -> float:
        return sum(cell.max_score for cell in self.cells)

    @property
    def automatic(self) -> float:
        """What the machine gave for the tests, before any decision."""
        return sum(cell.automatic or 0.0 for cell in self.cells)

    @property
    def earned(self) -> float:
        return sum(cell.score + cell.extra_credit for cell in self.cells)

    @property
    def penalty(self) -> float:
        return self.lateness.penalty(self.earned)

    @property
    def score(self) -> float | None:
        """Points after the late penalty; None for refused work."""
        return None if self.refusal else self.earned - self.penalty

    @property
    def version(self) -> str:
        """Changes with whatever accepting this work would accept."""
        outdated = [self.marks[cell.question].version for cell in self.outdated]
        return short_hash([self.files, self.reasons, outdated])

    @property
    def fingerprint(self) -> str:
        """Equal while all that a page or a grade sheet shows is equal."""
        cells = [
            (c.name, c.score, c.max_score, c.extra_credit, c.pending, c.by_person, c.failure)
            for c in self.cells
        ]
        rubrics = [mark.rubric for mark in self.marks.values()]
        lateness = self.lateness.note, self.penalty
        shown = [self.files, self._explanations, cells, rubrics, sorted(self.comments.items())]
        return short_hash([*shown, lateness])
