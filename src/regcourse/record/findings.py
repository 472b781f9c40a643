"""What the machine found in each student's work, with the attempt that it was found in."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct

from regcourse.collect.receipt import Receipt, read_receipt
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.findings.result import QuestionResult, Result, TestResult, WrittenAnswer
from regcourse.record.database import Database, to_json
from regcourse.record.outline import Outline

Students = Collection[str] | None  # None is the whole class


class Finding(Struct, omit_defaults=True):
    result: Result
    receipt: Receipt = Receipt()
    # The hash of the answer behind each cell, by key. Format 1 and plain nbgrader kept none.
    answers: dict[str, str] = {}
    files: str = ""  # a hash of the attempt that was graded
    latest: str = ""  # and of the latest attempt, which differs if that could not be graded
    stamp: str = ""  # a hash of the sizes and times of the latest attempt's files
    timestamp: datetime | None = None  # what nbgrader reads in submitted/'s timestamp.txt
    graded_at: float = 0
    confined: bool = True
    earlier_decisions: int = 0  # the id of the last one that was made before the latest attempt
    notes: list[str] = []  # for the instructor, about the tests that were used


_decoder = msgspec.json.Decoder(Finding)


def only(students: Students, column: str = "student") -> tuple[str, list[str]]:
    """A condition to add to a query, and its parameters."""
    if students is None:
        return "", []
    return f" AND {column} IN (SELECT value FROM json_each(?))", [to_json(list(students))]


def answer_hashes(outline: Outline, result: Result, files: str) -> dict[str, str]:
    """Where an answer has no hash of its own, as in refused work, that of the files stands in."""
    hashes: dict[str, str] = {}
    for name, question in outline.items():
        found = result.questions.get(name) or result.written.get(name)
        own = found.answer if found and not question.task else ""
        hashes |= dict.fromkeys(sorted(question.keys), own or files)
    return hashes


def store_findings(db: Database, assignment: str, findings: Iterable[Finding]) -> None:
    db.executemany(
        "REPLACE INTO regcourse_finding (assignment, student, finding) VALUES (?, ?, ?)",
        [(assignment, finding.result.student, to_json(finding)) for finding in findings],
    )


def load_findings(
    db: Database, course: Course, assignment: str, outline: Outline, students: Students = None
) -> dict[str, Finding]:
    condition, parameters = only(students)
    query = f"SELECT student, finding FROM regcourse_finding WHERE assignment = ?{condition}"
    try:
        rows = db.execute(query, [assignment, *parameters])
        findings = {student: _decoder.decode(text) for student, text in rows}
    except msgspec.ValidationError as error:
        raise CourseError(
            f"A newer regcourse graded {assignment} ({error}). Upgrade regcourse."
        ) from error
    return findings | _scored_by_nbgrader(db, course, assignment, outline, students)


def _scored_by_nbgrader(
    db: Database, course: Course, assignment: str, outline: Outline, students: Students
) -> dict[str, Finding]:
    """Work that has scores in nbgrader's tables, and no finding of ours."""
    condition, parameters = only(students, "student_id")
    submissions = db.execute(
        f"""SELECT submission.id, student_id, timestamp FROM submitted_assignment AS submission
        JOIN assignment ON assignment.id = assignment_id WHERE name = ?{condition}
        AND NOT EXISTS (SELECT * FROM regcourse_finding
                        WHERE assignment = name AND student = student_id)""",
        [assignment, *parameters],
    ).fetchall()
    findings = {}
    for submission, student, timestamp in submissions:
        scores = _automatic(db, submission, "grade", "auto_score")
        folder = course.autograded / student / assignment
        # To grant an extension in advance, people add a submission that nobody has graded.
        if folder.exists() or any(score is not None for score in scores.values()):
            blank = _automatic(db, submission, "comment", "auto_comment")
            findings[student] = Finding(
                _result_of_scores(student, outline, scores, blank),
                read_receipt(folder),
                timestamp=timestamp and datetime.fromisoformat(timestamp),
            )
    return findings


def _automatic(db: Database, submission: str, table: str, column: str) -> dict[str, Any]:
    query = f"""SELECT notebook.name || '/' || cell.name, {column} FROM submitted_notebook AS copy
        JOIN {table} ON {table}.notebook_id = copy.id
        JOIN base_cell AS cell ON cell.id = cell_id JOIN notebook ON notebook.id = copy.notebook_id
        WHERE copy.assignment_id = ?"""
    return dict(db.execute(query, [submission]))


def _result_of_scores(
    student: str, outline: Outline, scores: dict[str, float | None], blank: dict[str, Any]
) -> Result:
    result = Result(student)
    for name, question in outline.items():
        if question.written:
            result.written[name] = WrittenAnswer("", blank=scores.get(question.key) == 0)
            continue
        found = result.questions[name] = QuestionResult(blank=bool(blank.get(question.key)))
        for cell in question.cells:
            score = scores.get(cell.key)
            found.tests[cell.name] = TestResult(score or 0.0, cell.points, held=score is None)
            result.max_score += cell.points
    return result
