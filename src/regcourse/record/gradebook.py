"""Writes scores into nbgrader's gradebook, many students to a transaction."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from nbgrader import api
from sqlalchemy import insert, select, update
from sqlalchemy.exc import DatabaseError

from regcourse.assignment.model import Assignment
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.findings.result import Graded


@contextmanager
def open_gradebook(course: Course) -> Iterator[api.Gradebook]:
    try:
        with course.lock, api.Gradebook(course.db_url, course.course_id) as gradebook:
            yield gradebook
    except DatabaseError as error:
        raise CourseError(
            f"The gradebook cannot be used: {error.orig}. If another program has it open, close "
            "that. If an older nbgrader made it, back it up and run `nbgrader db upgrade`."
        ) from error


def recorded_students(gradebook: api.Gradebook, assignment: str) -> dict[str, str]:
    """The id of each student's submission."""
    table = api.SubmittedAssignment
    rows = select(table.student_id, table.id).join(api.Assignment)
    return dict(gradebook.db.execute(rows.where(api.Assignment.name == assignment)).all())


class ScoreWriter:
    """It sets automatic scores only: what a person entered is never touched."""

    def __init__(self, gradebook: api.Gradebook, assignment: Assignment) -> None:
        self.db, self.assignment = gradebook.db, assignment
        row = gradebook.find_assignment(assignment.name)
        self.assignment_id = row.id
        self.students = set(self.db.scalars(select(api.Student.id)))
        self.submissions = recorded_students(gradebook, assignment.name)
        self.notebooks = {notebook.name: notebook.id for notebook in row.notebooks}
        self.graded: dict[tuple[str, str], str] = {}
        self.commented: dict[tuple[str, str], str] = {}
        for notebook in row.notebooks:
            tasks, name = notebook.task_cells, notebook.name
            self.graded |= {(name, cell.name): cell.id for cell in notebook.grade_cells + tasks}
            self.commented |= {(name, c.name): c.id for c in notebook.solution_cells + tasks}
        self.db.commit()

    def write(self, batch: Sequence[Graded]) -> None:
        self.new: dict[Any, list[dict[str, Any]]] = defaultdict(list)
        self.changed: dict[Any, list[dict[str, Any]]] = defaultdict(list)
        copies = self._copies([graded.result.student for graded in batch])
        grades = self._rows(api.Grade, self.graded, copies, api.Grade.manual_score)
        comments = self._rows(api.Comment, self.commented, copies)
        for graded in batch:
            student, result = graded.result.student, graded.result
            blank = {name for name, a in (result.questions | result.written).items() if a.blank}
            scores: dict[str, float | None] = {
                name: 0.0 if name in blank else None for name in result.written
            }
            tests = {c: t.score for q in result.questions.values() for c, t in q.tests.items()}
            for key, cell in self.graded.items():
                place, score = (
                    (cell, copies[student, key[0]]),
                    scores.get(self._question(key), tests.get(key[1])),
                )
                values: dict[str, Any] = {"auto_score": score}
                if place not in grades or grades[place].manual_score is None:
                    values["needs_manual_grade"] = score is None
                self._set(api.Grade, grades, place, values)
            for key, cell in self.commented.items():
                values = {"auto_comment": "No response." if self._question(key) in blank else None}
                self._set(api.Comment, comments, (cell, copies[student, key[0]]), values)
        for table, rows in self.new.items():
            self.db.execute(insert(table).execution_options(render_nulls=True), rows)
        for table, rows in self.changed.items():
            self.db.execute(update(table), sorted(rows, key=len))
        self.db.commit()

    def _question(self, key: tuple[str, str]) -> str:
        return next(t.prefix for t in self.assignment.templates if t.name == key[0]) + key[1]

    def _add(self, table: Any, **values: Any) -> str:
        self.new[table].append({"id": api.new_uuid(), **values})
        return str(self.new[table][-1]["id"])

    def _copies(self, students: list[str]) -> dict[tuple[str, str], str]:
        """The id of each (student, notebook), made if there is none."""
        for student in set(students) - self.students:
            self.students.add(self._add(api.Student, id=student))
        for student in set(students) - self.submissions.keys():
            self.submissions[student] = self._add(
                api.SubmittedAssignment, student_id=student, assignment_id=self.assignment_id
            )
        table = api.SubmittedNotebook
        query = select(table.assignment_id, table.notebook_id, table.id).where(
            table.notebook_id.in_(self.notebooks.values()),
            table.assignment_id.in_([self.submissions[student] for student in students]),
        )
        known = {(submission, notebook): id for submission, notebook, id in self.db.execute(query)}
        return {
            (student, name): known.get((self.submissions[student], notebook))
            or self._add(table, assignment_id=self.submissions[student], notebook_id=notebook)
            for student in students
            for name, notebook in self.notebooks.items()
        }

    def _rows(self, table: Any, cells: dict[Any, str], copies: dict[Any, str], *more: Any) -> Any:
        query = select(table.cell_id, table.notebook_id, table.id, *more).where(
            table.cell_id.in_(cells.values()), table.notebook_id.in_(copies.values())
        )
        return {(row.cell_id, row.notebook_id): row for row in self.db.execute(query)}

    def _set(self, table: Any, rows: Any, place: tuple[str, str], values: dict[str, Any]) -> None:
        if place in rows:
            self.changed[table].append({"id": rows[place].id, **values})
        else:
            self._add(table, cell_id=place[0], notebook_id=place[1], **values)
