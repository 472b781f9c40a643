"""Keeps the gradebook's list of an assignment's cells equal to the source.

nbgrader's own step for this refuses any new cell once there are submissions.
"""

import json
from typing import Any

from nbgrader import api
from sqlalchemy import delete, func, or_, select

from regcourse.assignment import cells
from regcourse.assignment.model import Assignment, Template
from regcourse.errors import CourseError
from regcourse.record.outline import outline_of, source_hash, store_outline


def _wanted(template: Template) -> dict[tuple[Any, str], dict[str, Any]]:
    rows: dict[tuple[Any, str], dict[str, Any]] = {}
    for cell in template.cells:
        name, kind = cells.grade_id(cell), {"cell_type": cell["cell_type"]}
        if cells.is_graded(cell):
            table = api.TaskCell if cells.is_task(cell) else api.GradeCell
            rows[table, name] = kind | {"max_score": cells.points(cell)}
        if cells.is_answer(cell):
            rows[api.SolutionCell, name] = {}
        if cells.is_answer(cell) or cells.is_locked(cell):
            rows[api.SourceCell, name] = kind | {
                "locked": bool(cell["metadata"]["nbgrader"].get("locked") or cells.is_test(cell)),
                "source": cell["source"],
                "checksum": cell["metadata"]["nbgrader"].get("checksum"),
            }
    return rows


def _present(notebook: api.Notebook) -> dict[tuple[Any, str], Any]:
    rows = notebook.grade_cells + notebook.solution_cells + notebook.task_cells
    return {(type(row), row.name): row for row in rows + notebook.source_cells}


def _remove(db: Any, row: Any, assignment: str) -> None:
    grade, comment = api.Grade, api.Comment
    for table, by_hand in (
        (grade, or_(grade.manual_score.is_not(None), grade.extra_credit.is_not(None))),
        (comment, comment.manual_comment != ""),
    ):
        if db.scalar(select(func.count(table.id)).where(table.cell_id == row.id, by_hand)):
            raise CourseError(
                f"The cell {row.name} is gone from {assignment}'s source, but the gradebook holds "
                "manual points or comments for it, so nothing was changed. Put the cell back (it "
                "can be worth 0 points), or clear those in the formgrader."
            )
        db.execute(delete(table).where(table.cell_id == row.id))
    db.delete(row)


def sync_cells(gradebook: api.Gradebook, assignment: Assignment) -> None:
    """All of it happens, or none of it."""
    db, row = gradebook.db, gradebook.update_or_create_assignment(assignment.name)
    templates = {template.name: template for template in assignment.templates}
    notebooks = {notebook.name: notebook for notebook in row.notebooks}
    for name in sorted(templates.keys() | notebooks.keys()):
        notebook = notebooks.get(name) or api.Notebook(name=name, assignment=row)
        db.add(notebook)
        wanted, present = _wanted(templates[name]) if name in templates else {}, _present(notebook)
        for key in present.keys() - wanted.keys():
            _remove(db, present[key], assignment.name)
        for (table, cell_name), values in wanted.items():
            cell = present.get((table, cell_name)) or table(name=cell_name, notebook=notebook)
            for column, value in values.items():
                setattr(cell, column, value)
            db.add(cell)
        if name in templates:
            notebook.kernelspec = json.dumps(
                templates[name].master["metadata"].get("kernelspec", {})
            )
        else:
            for gone in [*notebook.submissions, notebook]:
                db.delete(gone)
    db.flush()
    same_transaction = db.connection().connection.driver_connection
    store_outline(
        same_transaction, assignment.name, outline_of(assignment), source_hash(assignment)
    )
    db.commit()
