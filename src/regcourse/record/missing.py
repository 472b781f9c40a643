"""Which assignments have grades, and grades that have come apart from the course's folders."""

from regcourse.course import Course
from regcourse.record.access import has_record, reading


def recorded_assignments(course: Course) -> set[str]:
    if not has_record(course):
        return set()
    with reading(course) as db:
        rows = db.execute(
            """SELECT name FROM assignment
            WHERE EXISTS (SELECT * FROM submitted_assignment WHERE assignment_id = assignment.id)
               OR EXISTS (SELECT * FROM regcourse_finding WHERE assignment = name)"""
        )
        return {name for (name,) in rows}


def missing_notes(course: Course) -> list[str]:
    recorded, present = recorded_assignments(course), set(course.assignments())
    notes = [_without_source(course, name) for name in sorted(recorded - present)]
    for name in sorted(present - recorded):
        students = (folder.parent.name for folder in course.autograded.glob(f"*/{name}"))
        if any((course.submitted / student / name).exists() for student in students):
            notes.append(
                f"{name} has been graded before, but {course.gradebook.name} holds nothing of it "
                "under that name: its scores, and any marks and comments that people gave, are "
                f"missing. Grading gives the scores back. Marks come back only with the "
                f"{course.gradebook.name} and the name that they were made under."
            )
    return notes


def _without_source(course: Course, name: str) -> str:
    with reading(course) as db:
        students, marks = db.execute(
            """SELECT (SELECT count(*) FROM regcourse_finding WHERE assignment = :name),
                count(DISTINCT student || '/' || kind || subject) FROM regcourse_decision
            WHERE assignment = :name AND kind IN ('points', 'comment') AND undone_by = ''""",
            {"name": name},
        ).fetchone()
    return (
        f"{name} is missing from {course.source.name}/, so its grades are left out ({students} "
        f"student(s), {marks} mark(s) and comment(s) by hand). If it was renamed, give it its "
        f"name back. To drop its grades, run `nbgrader db assignment remove {name} --force`."
    )
