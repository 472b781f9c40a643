"""Shows standings in nbgrader's own tables, for the formgrader and `nbgrader export`.

Nothing there is lost by this: the record's triggers have kept all that a person entered.
"""

from datetime import UTC

from regcourse.record.database import Database, span_column, time_column
from regcourse.record.nbgrader_rows import NbgraderRows
from regcourse.standing.model import Standing
from regcourse.standing.snapshot import Snapshot

NO_RESPONSE = "No response."


def mirror(db: Database, snapshot: Snapshot) -> None:
    rows = NbgraderRows(db, snapshot.assignment)
    rows.set_due(time_column(snapshot.deadlines.due))
    for standing in snapshot.standings():
        if standing.refusal and not rows.has_submission(standing.student):
            continue
        decided = snapshot.decided[standing.student]
        timestamp = snapshot.findings[standing.student].timestamp
        extension = snapshot.deadlines.extension(standing.student, standing.receipt, decided)
        if not snapshot.deadlines.due and ("extension", "") not in decided:
            extension = None  # `nbgrader export` fails on one that has no due date to extend
        rows.set_student(standing.student, *standing.receipt.first_and_last)
        submission = rows.set_submission(
            standing.student,
            time_column(timestamp.replace(tzinfo=UTC) if timestamp else None),
            span_column(extension),
        )
        for notebook in rows.notebooks:
            _mirror_notebook(rows, submission, notebook, standing, snapshot)


def _mirror_notebook(
    rows: NbgraderRows, submission: str, notebook: str, standing: Standing, snapshot: Snapshot
) -> None:
    cells = [cell for cell in standing.cells if cell.notebook == notebook]
    lateness = standing.lateness
    if lateness.by_notebook:
        penalty = lateness.by_notebook.get(notebook)
    else:
        penalty = lateness.penalty(sum(cell.score + cell.extra_credit for cell in cells)) or None
    copy = rows.set_copy(submission, notebook, penalty, flagged=bool(standing.flags))
    grades = {
        cell.name: (
            cell.automatic,
            cell.score if cell.by_person else None,
            cell.extra_credit or None,
            cell.pending,
        )
        for cell in cells
    }
    rows.set_grades(copy, notebook, grades)
    found = standing.result.questions | standing.result.written
    blank = {q.key for name, q in snapshot.outline.items() if name in found and found[name].blank}
    comments = {
        name: (
            NO_RESPONSE if f"{notebook}/{name}" in blank else None,
            standing.comments.get((notebook, name)),
        )
        for name in rows.commented[notebook]
    }
    rows.set_comments(copy, notebook, comments)
