"""Reasons that come from the record: earlier results, people's decisions and lateness."""

from regcourse.points import points
from regcourse.reasons.base import Reason


class StoredWording(Reason, frozen=True):
    """A reason of format 1, which kept only its words."""

    text: str

    def for_instructor(self) -> str:
        return self.text


class EarlierResultStands(Reason, frozen=True):
    why: str  # the latest attempt was refused, in the instructor's words
    why_for_student: str

    def for_instructor(self) -> str:
        return (
            f"The earlier result stands, because the latest hand-in could not be graded: {self.why}"
        )

    def for_student(self) -> str:
        return (
            "This is the result of your earlier hand-in, because the latest could not be graded: "
            f"{self.why_for_student}"
        )


class LateWithoutTime(Reason, frozen=True):
    lms: str
    student: str
    assignment: str

    def for_instructor(self) -> str:
        return (
            f"{self.lms or 'The LMS'} marks this work late but gives no time, so no penalty is "
            f'applied yet. In course.toml, add "{self.student}" = 1 (the days to charge, or 0) '
            f"under [assignments.{self.assignment}.days_late], or set days_if_flagged under [late]."
        )

    def for_student(self) -> str:
        return f"{self.lms or 'The LMS'} marks this work late. A penalty may yet be applied."


class Outdated(Reason, frozen=True):
    """Points that a person gave, and that need another look."""

    who: str
    score: float
    out_of: float
    kept: bool  # they count meanwhile; otherwise the automatic score does

    def cause(self) -> str:
        raise NotImplementedError

    def for_instructor(self) -> str:
        meanwhile = "Mark it again, or accept" if self.kept else "The automatic score counts now"
        return (
            f"{self.question} was given {points(self.score)} of {points(self.out_of)} by hand "
            f"({self.who}), but {self.cause()}. {meanwhile}."
        )

    def for_student(self) -> str:
        return (
            f"{self.question} was given points by hand, but {self.cause()}. A person will look "
            "at it again."
        )


class AnswerChanged(Outdated, frozen=True):
    def cause(self) -> str:
        return "the answer has changed since"


class PointsChanged(Outdated, frozen=True):
    now: float

    def cause(self) -> str:
        return f"it is now worth {points(self.now)}"


class RubricChanged(Outdated, frozen=True):
    def cause(self) -> str:
        return "its rubric's items have changed since"


class AboveMaximum(Outdated, frozen=True):
    def cause(self) -> str:
        return "that is above its maximum"


DecidingReason = StoredWording | EarlierResultStands  # the others are derived, and never stored
