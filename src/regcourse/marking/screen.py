"""What the page asks to see, and what it is given."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from regcourse.marking.claims import Visitor
from regcourse.marking.classroom import Classroom
from regcourse.pages.render import render
from regcourse.record.decisions import Decision


@dataclass(frozen=True)
class Visit:
    visitor: Visitor
    question: str = ""
    student: str = ""  # an alias
    names: bool = False  # the marker has asked to see them
    back: str = ""  # the screen to return to, for an answer that was opened from a student's


@dataclass(frozen=True)
class Screen:
    template: str
    place: str  # where a reload finds it
    values: dict[str, Any]
    question: str = ""
    student: str = ""


def place(screen: str, **parameters: str) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value})
    return f"#{screen}?{query}" if query else f"#{screen}"


def html(room: Classroom, visit: Visit, screen: Screen) -> str:
    def label(student: str, named: bool = False) -> str:
        if not (named or visit.names):
            return room.label(student)
        name = room.standings[student].receipt.name
        return f"{name} ({student})" if name else student

    def overwritten(question: str, earlier: Decision) -> float:
        """The points of the mark that the formgrader replaced."""
        if earlier.score is not None:
            return earlier.score
        rubric = room.ledger.rubric(question)
        return sum(item.points for item in rubric if item.id in (earlier.items or ()))

    helpers = {"place": place, "label": label, "alias_of": room.alias, "overwritten": overwritten}
    return render(
        screen.template,
        package="regcourse.marking",
        screen=screen,
        visit=visit,
        **helpers,
        **screen.values,
    )
