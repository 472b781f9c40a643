"""Where a student stands on an assignment: automatic points, manual points and lateness."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from regcourse.collect.receipt import Receipt, read_receipt
from regcourse.course import Course
from regcourse.findings.result import Result
from regcourse.reasons.deciding import StoredWording
from regcourse.standing.late import Deadlines, Lateness


@dataclass
class Mark:
    """The points for one question, with any that a person gave."""

    score: float = 0.0
    max_score: float = 0.0
    written: bool = False  # graded by a person
    pending: bool = False  # and that person has not graded it yet
    unanswered: bool = False
    comment: str = ""


@dataclass
class Standing:
    result: Result
    receipt: Receipt
    lateness: Lateness
    # Every question of the assignment, in order. All scores are 0 for refused work.
    marks: dict[str, Mark] = field(default_factory=dict)
    comments: dict[tuple[str, str], str] = field(default_factory=dict)  # by (notebook, grade_id)

    @property
    def student(self) -> str:
        return self.result.student

    @property
    def max_score(self) -> float:
        return sum(mark.max_score for mark in self.marks.values())

    @property
    def earned(self) -> float:
        return sum(mark.score for mark in self.marks.values())

    @property
    def penalty(self) -> float:
        return self.lateness.penalty(self.earned)

    @property
    def score(self) -> float | None:
        """Points after the late penalty; None for refused work."""
        return None if self.result.status == "refused" else self.earned - self.penalty

    @property
    def pending(self) -> list[str]:
        return [name for name, mark in self.marks.items() if mark.pending]


def standing_of(course: Course, assignment: str, result: Result, deadlines: Deadlines) -> Standing:
    """With no marks yet. Lateness is worked out anew each time, from today's settings."""
    refused = result.status == "refused"
    folder = course.submitted if refused else course.autograded
    receipt = read_receipt(folder / result.student / assignment)
    lateness = deadlines.lateness(result.student, receipt)
    if (receipt.problem or lateness.doubt) and not refused:
        reason = " ".join(filter(None, [receipt.problem, lateness.doubt]))
        result = replace(result, doubts=[*result.doubts, StoredWording(reason)])
    return Standing(result, receipt, lateness)
