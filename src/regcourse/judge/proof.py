"""What the model solution's own result says about the tests."""

from regcourse.assignment.model import Assignment
from regcourse.errors import CourseError
from regcourse.findings.result import Result

Held = dict[tuple[str, str], str]  # a note for the instructor, by (notebook, test cell)


def held_tests(assignment: Assignment, solution: Result) -> Held:
    """The inline tests that fail the model solution. Any other failure stops the grading."""
    if solution.refusal:
        raise _nothing_graded(assignment, solution.reason)
    held: Held = {}
    tests = [(t.name, test) for t in assignment.templates for test in t.tests.values()]
    for notebook, test in tests:
        found = solution.questions[test.question].tests[test.grade_id]
        if found.failure and test.parts:
            raise _nothing_graded(assignment, f"{test.question}: {found.failure.message}")
        if found.failure:
            lines = test.inline.splitlines()[found.line - 1 : found.line] if found.line else []
            place = "".join(f" at its line {found.line}, `{line.strip()}`" for line in lines)
            held[notebook, test.grade_id] = (
                f"The test {test.grade_id} in {notebook}.ipynb fails the model solution{place} "
                f"({found.failure.message.splitlines()[0][:200]}). It is held as ungraded for "
                "everyone. Fix it and grade again, or give its points by hand."
            )
    return held


def _nothing_graded(assignment: Assignment, problem: str) -> CourseError:
    return CourseError(
        f"Nothing was graded, because the model solution of {assignment.name} does not get full "
        f"marks. The fault is in the course's own tests or source, not in any student's work.\n"
        f"{problem}"
    )
