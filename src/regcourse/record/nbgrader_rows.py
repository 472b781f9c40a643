"""Sets rows of nbgrader's tables with plain SQL, which is quick enough for a single mark.

A row is made if it is missing, and written only if it differs.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from uuid import uuid4

from regcourse.record.database import Database, storable

Values = Mapping[str, Sequence[object]]  # by a cell's grade_id


class NbgraderRows:
    def __init__(self, db: Database, assignment: str) -> None:
        self.db = db
        (self.id,) = db.execute("SELECT id FROM assignment WHERE name = ?", [assignment]).fetchone()
        query = "SELECT name, id FROM notebook WHERE assignment_id = ?"
        self.notebooks: dict[str, str] = dict(db.execute(query, [self.id]))
        # The ids of cells, by notebook and then by grade_id.
        self.graded: dict[str, dict[str, str]] = defaultdict(dict)
        self.commented: dict[str, dict[str, str]] = defaultdict(dict)
        for notebook, notebook_id in self.notebooks.items():
            query = "SELECT name, id, type FROM base_cell WHERE notebook_id = ?"
            for name, id, kind in db.execute(query, [notebook_id]):
                if kind != "SolutionCell":
                    self.graded[notebook][name] = id
                if kind != "GradeCell":
                    self.commented[notebook][name] = id

    def set_due(self, due: str | None) -> None:
        self._set("assignment", {"id": self.id}, {"duedate": due})

    def has_submission(self, student: str) -> bool:
        query = "SELECT 1 FROM submitted_assignment WHERE assignment_id = ? AND student_id = ?"
        return bool(self.db.execute(query, [self.id, student]).fetchone())

    def set_student(self, student: str, first: str, last: str) -> None:
        """A name that is already there may be a person's correction, so it stays."""
        self.db.execute(
            """INSERT INTO student (id, first_name, last_name) VALUES (?, ?, ?) ON CONFLICT (id)
            DO UPDATE SET first_name = excluded.first_name, last_name = excluded.last_name
            WHERE first_name IS NULL AND last_name IS NULL AND excluded.last_name IS NOT NULL""",
            [student, *(_name(part) if first or last else None for part in (first, last))],
        )

    def set_submission(self, student: str, timestamp: str | None, extension: str | None) -> str:
        key = {"assignment_id": self.id, "student_id": student}
        return self._set(
            "submitted_assignment", key, {"timestamp": timestamp, "extension": extension}
        )

    def set_copy(self, submission: str, notebook: str, penalty: float | None, flagged: bool) -> str:
        key = {"assignment_id": submission, "notebook_id": self.notebooks[notebook]}
        values = {"late_submission_penalty": penalty, "flagged": flagged}
        return self._set("submitted_notebook", key, values)

    def set_grades(self, copy: str, notebook: str, values: Values) -> None:
        columns = ["auto_score", "manual_score", "extra_credit", "needs_manual_grade"]
        self._set_cells("grade", columns, copy, self.graded[notebook], values)

    def set_comments(self, copy: str, notebook: str, values: Values) -> None:
        columns = ["auto_comment", "manual_comment"]
        self._set_cells("comment", columns, copy, self.commented[notebook], values)

    def _set_cells(
        self, table: str, columns: list[str], copy: str, cells: dict[str, str], values: Values
    ) -> None:
        query = f"SELECT cell_id, {', '.join(columns)} FROM {table} WHERE notebook_id = ?"
        present = {row[0]: row[1:] for row in self.db.execute(query, [copy])}
        for name, cell in cells.items():
            if name in values and present.get(cell) != values[name]:
                key = {"cell_id": cell, "notebook_id": copy}
                self._set(table, key, dict(zip(columns, values[name], strict=True)))

    def _set(self, table: str, key: Mapping[str, str], values: Mapping[str, object]) -> str:
        """Gives the row's id."""
        where = " AND ".join(f"{column} = :{column}" for column in key)
        query = f"SELECT id, {', '.join(values)} FROM {table} WHERE {where}"
        row = self.db.execute(query, key).fetchone()
        if row is None:
            new = {"id": uuid4().hex, **key, **values}
            slots = ", ".join(f":{column}" for column in new)
            self.db.execute(f"INSERT INTO {table} ({', '.join(new)}) VALUES ({slots})", new)
            return str(new["id"])
        if row[1:] != tuple(values.values()):
            changes = ", ".join(f"{column} = :{column}" for column in values)
            self.db.execute(f"UPDATE {table} SET {changes} WHERE {where}", {**key, **values})
        return str(row[0])


def _name(text: str) -> str:
    """The formgrader writes some names into its pages as HTML, and students can choose theirs."""
    return storable(text).replace("<", "‹").replace(">", "›").replace('"', "”")
