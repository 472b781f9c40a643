"""Reads every student's standing from the gradebook, and writes the late penalties back."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

from nbgrader import api
from sqlalchemy import select, update

from regcourse.assignment import cells
from regcourse.assignment.model import Assignment
from regcourse.course import Course
from regcourse.findings.result import Result
from regcourse.record.gradebook import recorded_students
from regcourse.record.results import load_results
from regcourse.standing.late import Deadlines
from regcourse.standing.model import Mark, Standing, standing_of


def _by_student(db: Any, table: Any, assignment: str, *columns: Any, where: Any = True) -> Any:
    copy = api.SubmittedNotebook
    query = (
        select(api.SubmittedAssignment.student_id, api.Notebook.name, api.BaseCell.name, *columns)
        .select_from(table)
        .join(api.BaseCell, api.BaseCell.id == table.cell_id)
        .join(copy, copy.id == table.notebook_id)
        .join(api.SubmittedAssignment, api.SubmittedAssignment.id == copy.assignment_id)
        .join(api.Notebook, api.Notebook.id == copy.notebook_id)
        .join(api.Assignment, api.Assignment.id == api.Notebook.assignment_id)
        .where(api.Assignment.name == assignment, where)
    )
    found: dict[str, dict[tuple[str, str], Any]] = defaultdict(dict)
    for student, notebook, cell, *values in db.execute(query):
        found[student][notebook, cell] = values
    return found


def _utc(time: datetime | None) -> datetime | None:
    return time and time.astimezone(UTC).replace(tzinfo=None)


def read_standings(
    course: Course, gradebook: api.Gradebook, assignment: Assignment
) -> list[Standing]:
    db, name, grade = gradebook.db, assignment.name, api.Grade
    columns = grade.score, grade.auto_score, grade.manual_score, grade.needs_manual_grade
    grades = _by_student(db, grade, name, *columns, grade.notebook_id)
    by_hand = api.Comment.manual_comment
    comments = _by_student(db, api.Comment, name, by_hand, where=by_hand != "")
    graded_cells = [
        (t, cells.grade_id(cell), t.question_of(cell), cells.points(cell), cells.is_manual(cell))
        for t in assignment.templates
        for cell in filter(cells.is_graded, t.cells)
    ]
    deadlines, results = Deadlines(course, name), load_results(course, name)
    submissions = recorded_students(gradebook, name)
    refused = {
        student
        for student, result in results.items()
        if result.status == "refused" and (course.submitted / student / name).exists()
    }
    standings, penalties = [], []
    times: list[dict[str, Any]] = []
    for student in sorted(submissions.keys() | refused):
        # Work that plain nbgrader graded has rows but no result.
        result = results.get(student) or Result(student)
        standing = standing_of(course, name, result, deadlines)
        standing.comments = {key: text for key, (text,) in comments[student].items()}
        earned: dict[str, float] = defaultdict(float)
        for template, cell, question, points, written in graded_cells:
            mark = standing.marks.setdefault(question, Mark(written=written))
            mark.max_score += points
            answer = (template.name, question.removeprefix(template.prefix))
            mark.comment = standing.comments.get(answer, "")
            if result.status != "refused":
                row = grades[student].get((template.name, cell), (0.0, None, None, True, ""))
                score, automatic, manual, flagged, copy = row
                mark.score += score
                earned[copy] += score
                mark.unanswered = written and automatic == 0 and manual is None
                marked_earlier_text = flagged and manual is not None
                mark.pending |= (automatic is None and manual is None) or marked_earlier_text
        standings.append(standing)
        penalties += [
            {"id": copy, "late_submission_penalty": standing.lateness.penalty(score) or None}
            for copy, score in earned.items()
            if copy
        ]
        if student in submissions:
            times.append(
                {"id": submissions[student], "timestamp": _utc(standing.receipt.submitted_at)}
            )
            if deadlines.due:
                times[-1]["extension"] = deadlines.extension(student, standing.receipt)
    if deadlines.due and submissions:
        gradebook.find_assignment(name).duedate = _utc(deadlines.due)
    for table, rows in ((api.SubmittedNotebook, penalties), (api.SubmittedAssignment, times)):
        if rows:
            db.execute(update(table), rows)
    db.commit()
    return standings
