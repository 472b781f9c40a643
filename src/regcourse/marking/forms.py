"""What the page sends. Students are named by their aliases, and numbers come as they were typed."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from regcourse.errors import CourseError
from regcourse.points import points

LONGEST_COMMENT = 10_000
Text = Annotated[str, Meta(max_length=LONGEST_COMMENT)]
_NUMBER = re.compile(r"-?(?:[0-9]{1,6}(?:[.,][0-9]{1,6})?|[.,][0-9]{1,6})")


class Invalid(CourseError):
    """The marker can put it right on the form. Any other error is a failure to save."""


class AnswerForm(Struct):
    question: str
    student: str
    answer: str  # the hash of the answer that was on the screen
    seen: dict[str, str]  # the version of each mark that was on the screen, by student
    press: Literal["save", "full", "flag", "unflag"]
    edited: bool = True  # the marker has changed something on the form
    second_look: bool = False  # it was opened from the queue of decisions
    equal: list[str] = []  # not empty if the mark is for the equal answers too
    items: list[int] = []
    none_met: list[str] = []
    score: str = ""
    bank: list[int] = []
    new_comment: Text = ""
    own_comment: Text = ""
    note: Text = ""


class StudentForm(Struct):
    student: str
    version: str
    press: Literal["save", "accept"]
    seen: dict[str, str] = {}  # each mark's version, by question
    score: dict[str, str] = {}  # by "question/cell"
    score_was: dict[str, str] = {}
    comment: dict[str, Text] = {}  # by question
    comment_was: dict[str, Text] = {}


class UndoForm(Struct):
    action: int
    students: list[str]


class CommentForm(Struct):
    question: str
    text: Text
    id: int | None = None  # of the comment to reword


class ItemForm(Struct):
    question: str
    id: int
    points: str


def typed_number(text: str) -> float:
    """With a decimal point or a decimal comma."""
    if not _NUMBER.fullmatch(text.strip()):
        raise Invalid(f"“{text[:40]}” is not a number. Type one such as 1.5 or 1,5.")
    return float(text.replace(",", "."))


def typed_score(text: str, most: float) -> float | None:
    if not text.strip():
        return None
    score = typed_number(text)
    if not 0 <= score <= most:
        raise Invalid(f"{text.strip()} is not between 0 and {points(most)} points.")
    return score
