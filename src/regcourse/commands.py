"""Reads the recorded grades for the commands that show them."""

from regcourse.assignment.inputs import read_inputs
from regcourse.assignment.model import Assignment
from regcourse.assignment.prepare import load_assignment
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.grading import work_digests
from regcourse.record.gradebook import open_gradebook, recorded_students
from regcourse.record.results import load_results
from regcourse.standing.class_standings import read_standings
from regcourse.standing.model import Standing


def recorded(course: Course, name: str) -> tuple[Assignment, list[Standing], list[str]]:
    """The class's standings, and a note if grading again would change them."""
    inputs = read_inputs(course, name)
    assignment = load_assignment(course, name, inputs)
    with open_gradebook(course) as gradebook:
        standings = read_standings(course, gradebook, assignment)
    if not standings:
        raise CourseError(f"Nothing of {name} has been graded. Run `regcourse grade {name}` first.")
    known = {standing.student: standing.result.digest for standing in standings}
    behind = sum(known.get(s) != digest for s, digest in work_digests(course, name, inputs).items())
    note = (
        f"{behind} of {name}'s submissions have not been graded as they, or the tests, now are. "
        f"Run `regcourse grade {name}`."
    )
    return assignment, standings, [note] if behind else []


def graded_assignments(course: Course) -> list[str]:
    with open_gradebook(course) as gradebook:
        names = course.assignments()
        return [n for n in names if recorded_students(gradebook, n) or load_results(course, n)]
