"""What a person can decide. Each names the `version` that they saw, so that a clash is noticed."""

from msgspec import Struct

from regcourse.errors import CourseError
from regcourse.standing.model import Standing


class SetPoints(Struct, frozen=True):
    """With neither a score nor items, it takes a person's points away."""

    student: str
    question: str
    version: str  # the Mark's
    score: float | None = None  # it wins over the items
    items: tuple[int, ...] | None = None  # the rubric items that are met
    test: str = ""  # the cell, where the question has several
    extra_credit: float | None = None  # None leaves it as it is


class SetComments(Struct, frozen=True):
    student: str
    question: str
    version: str  # the Mark's
    bank: tuple[int, ...] = ()
    text: str = ""


class Accept(Struct, frozen=True):
    """Leaves the scores as they now stand, and closes open reasons and outdated decisions."""

    student: str
    version: str  # the Standing's
    question: str | None = None  # None is everything, and "" what concerns the whole work


class Flag(Struct, frozen=True):
    student: str
    question: str = ""
    on: bool = True
    note: str = ""


Change = SetPoints | SetComments | Accept | Flag


class Clash(CourseError):
    """The work or its marks changed after the person saw them, so nothing was saved."""

    def __init__(self, message: str, standing: Standing, question: str = "") -> None:
        super().__init__(f"{message} Nothing was saved.")
        self.standing, self.student, self.question = standing, standing.student, question
