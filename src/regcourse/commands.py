"""Reads the recorded grades for the commands that show them."""

from regcourse.assignment.model import Assignment
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.record.backups import back_up
from regcourse.record.missing import missing_notes, recorded_assignments
from regcourse.record.source import take_up_source
from regcourse.standing.ledger import Ledger
from regcourse.standing.model import Standing
from regcourse.standing.refresh import refresh_nbgrader
from regcourse.standing.work import ungraded


def recorded(course: Course, name: str) -> tuple[Assignment, list[Standing], list[str]]:
    """The class's standings by today's source, and a note if grading again would change them."""
    from regcourse.assignment.prepare import load_assignment  # which `status` does not need

    ledger, standings = Ledger(course, name), []
    if name in recorded_assignments(course):
        back_up(course)
        assignment = load_assignment(course, name)
        take_up_source(course, assignment)
        standings = ledger.standings()
    if not standings:
        advice = f"Nothing of {name} has been graded. Run `regcourse grade {name}` first."
        raise CourseError("\n".join([*missing_notes(course), advice]))
    refresh_nbgrader(ledger, [standing.student for standing in standings])
    behind = len(ungraded(course, name))
    note = (
        f"{behind} of {name}'s submissions have not been graded as they, or the tests, now are. "
        f"Run `regcourse grade {name}`."
    )
    return assignment, standings, [note] if behind else []


def graded_assignments(course: Course) -> list[str]:
    return sorted(recorded_assignments(course) & set(course.assignments()))
