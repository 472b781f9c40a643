"""Reads format 1: nbgrader's tables, and .regcourse/results/<assignment>/<student>.json."""

import json
from datetime import timedelta
from pathlib import Path

import msgspec
from msgspec import Struct

from regcourse.checks.failure import Cause, Failure
from regcourse.collect.folder import folder_digest
from regcourse.collect.receipt import read_receipt
from regcourse.course import Course
from regcourse.findings.result import Result
from regcourse.ids import fold
from regcourse.reasons.collecting import NothingToGrade
from regcourse.reasons.deciding import StoredWording
from regcourse.record.database import Database, span_column, time_column
from regcourse.record.decisions import FORMGRADER, UNSURE, Decision, add_decisions
from regcourse.record.findings import Finding, answer_hashes, load_findings, store_findings
from regcourse.record.outline import Outline, outline_from_nbgrader, store_outline
from regcourse.settings.read import read_settings


class OldQuestion(Struct):
    cells: list[str]
    message: str
    hint: str
    blank: bool
    behaviour: str


class OldResult(Struct):
    student: str
    status: str
    reason: str
    max_score: float
    questions: dict[str, OldQuestion]
    written: dict[str, str]


def take_over(db: Database, course: Course, assignment: str, folder: Path) -> None:
    results = _old_results(folder)
    outline = _outline(db, assignment, results)
    store_outline(db, assignment, outline)
    scored = load_findings(db, course, assignment, outline)
    findings = []
    for old in results:
        if old.status == "refused":
            findings.append(_refused(course, assignment, outline, old))
        elif old.student in scored:
            findings.append(_with_details(scored[old.student], old))
    store_findings(db, assignment, findings)
    decisions = _marks(db, assignment) + _deadlines(db, course, assignment, scored)
    for decision in decisions:
        add_decisions(db, assignment, FORMGRADER, [decision])


def _old_results(folder: Path) -> list[OldResult]:
    results = []
    for path in sorted(folder.glob("*.json")):
        try:
            results.append(msgspec.convert(json.loads(path.read_bytes()), OldResult))
        except ValueError:
            continue  # cut short by a power failure; nbgrader's tables still have its scores
    return results


def _outline(db: Database, assignment: str, results: list[OldResult]) -> Outline:
    grouped = {(name, cell) for r in results for name, q in r.questions.items() for cell in q.cells}
    questions = {}
    for question in outline_from_nbgrader(db, assignment, {}).values():
        for name, cell in sorted(grouped):
            graded = question.cells[0]
            if cell == graded.name and name.rpartition("/")[0] in ("", graded.notebook):
                questions[graded.key] = name
    return outline_from_nbgrader(db, assignment, questions)


def _refused(course: Course, assignment: str, outline: Outline, old: OldResult) -> Finding:
    folder = course.submitted / old.student / assignment
    result = Result(old.student, old.max_score, refusal=NothingToGrade(old.reason))
    files = folder_digest(folder)
    answers = answer_hashes(outline, result, files)
    return Finding(result, read_receipt(folder), answers, files, latest=files)


def _with_details(finding: Finding, old: OldResult) -> Finding:
    result = finding.result
    if old.status == "review":
        result.doubts = [StoredWording(old.reason)]
    for name in old.written.keys() & result.written.keys():
        result.written[name].answer = old.written[name]
    for name in old.questions.keys() & result.questions.keys():
        question, was = result.questions[name], old.questions[name]
        question.blank, question.behaviour = was.blank, was.behaviour
        for test in question.tests.values():
            if test.score < test.max_score and was.message:
                cause = Cause.BLANK if was.blank else Cause.WRONG
                test.failure = Failure(cause, was.message, was.hint)
    return finding


def _marks(db: Database, assignment: str) -> list[Decision]:
    place = (
        "JOIN regcourse_place ON copy_id = notebook_id AND regcourse_place.cell_id = row.cell_id"
    )
    points = db.execute(
        f"""SELECT student, subject, needs_manual_grade, out_of, manual_score, extra_credit
        FROM grade AS row {place}
        WHERE assignment = ? AND (manual_score IS NOT NULL OR extra_credit != 0)""",
        [assignment],
    ).fetchall()
    comments = db.execute(
        f"""SELECT student, subject, manual_comment FROM comment AS row {place}
        WHERE assignment = ? AND manual_comment != ''""",
        [assignment],
    ).fetchall()
    flags = db.execute(
        """SELECT DISTINCT student FROM regcourse_copy JOIN submitted_notebook USING (id)
        WHERE assignment = ? AND flagged""",
        [assignment],
    ).fetchall()
    decisions = [Decision(student, "comment", key, text=text) for student, key, text in comments]
    for student, key, rewritten, out_of, score, extra in points:
        answer = UNSURE if rewritten and score is not None else ""
        decisions.append(Decision(student, "points", key, answer, out_of, score, extra))
    return decisions + [Decision(student, "flag", score=1) for (student,) in flags]


def _deadlines(
    db: Database, course: Course, assignment: str, findings: dict[str, Finding]
) -> list[Decision]:
    """Format 1 copied course.toml into these columns. Any other value is a person's."""
    policy = read_settings(course).policy(assignment)
    extended = {fold(student) for student in policy.extensions}
    decisions = []
    (due,) = db.execute("SELECT duedate FROM assignment WHERE name = ?", [assignment]).fetchone()
    if due and due != time_column(policy.due):
        decisions.append(Decision("", "due", text=due))
    for student, extension in db.execute(
        """SELECT student_id, extension FROM submitted_assignment JOIN assignment
        ON assignment.id = assignment_id WHERE name = ? AND extension != ?""",
        [assignment, span_column(timedelta())],
    ):
        lms_id = findings[student].receipt.lms_id if student in findings else ""
        if not (policy.due and extended & {fold(student), fold(lms_id)}):
            decisions.append(Decision(student, "extension", text=extension))
    if not policy.rules.percent_per_day:
        for student, notebook, penalty in db.execute(
            """SELECT student, notebook, late_submission_penalty FROM regcourse_copy
            JOIN submitted_notebook USING (id) WHERE assignment = ? AND late_submission_penalty""",
            [assignment],
        ):
            decisions.append(Decision(student, "penalty", notebook, score=penalty))
    return decisions
