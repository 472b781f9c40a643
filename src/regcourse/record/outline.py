"""An assignment's questions and points. It is stored, so that reading scores needs no source."""

import msgspec
from msgspec import Struct

from regcourse.assignment import cells
from regcourse.assignment.model import Assignment
from regcourse.record.database import Database, short_hash, to_json


class GradedCell(Struct, frozen=True):
    key: str  # "notebook/grade_id", by which decisions name a cell
    points: float

    @property
    def notebook(self) -> str:
        return self.key.partition("/")[0]

    @property
    def name(self) -> str:
        return self.key.partition("/")[2]


class Question(Struct):
    written: bool  # a person marks it
    key: str  # of its answer's cell, which carries the comments
    cells: list[GradedCell]  # its tests, or the written answer itself
    task: bool = False  # it has no answer's cell, so any of the student's work may be its answer

    @property
    def keys(self) -> set[str]:
        return {self.key, *(cell.key for cell in self.cells)}


Outline = dict[str, Question]  # by name, in the notebook's order


def outline_of(assignment: Assignment) -> Outline:
    outline: Outline = {}
    for template in assignment.templates:
        for cell in filter(cells.is_graded, template.cells):
            name = template.question_of(cell)
            key = f"{template.name}/{name.removeprefix(template.prefix)}"
            question = outline.setdefault(name, Question(cells.is_manual(cell), key, []))
            question.task = cells.is_task(cell)
            graded = GradedCell(f"{template.name}/{cells.grade_id(cell)}", cells.points(cell))
            question.cells.append(graded)
    return outline


def source_hash(assignment: Assignment) -> str:
    masters = [
        (cell["cell_type"], cell["source"], cell["metadata"].get("nbgrader"))
        for template in assignment.templates
        for cell in template.cells
    ]
    kernels = [(t.name, t.master["metadata"].get("kernelspec")) for t in assignment.templates]
    return short_hash([outline_of(assignment), masters, kernels])


def store_outline(db: Database, assignment: str, outline: Outline, source: str = "") -> None:
    row = [assignment, to_json(outline), source]
    db.execute("REPLACE INTO regcourse_outline VALUES (?, ?, ?)", row)


def is_stored(db: Database, assignment: Assignment) -> bool:
    query = "SELECT 1 FROM regcourse_outline WHERE assignment = ? AND source = ?"
    return bool(db.execute(query, [assignment.name, source_hash(assignment)]).fetchone())


def load_outline(db: Database, assignment: str) -> Outline:
    query = "SELECT outline FROM regcourse_outline WHERE assignment = ?"
    if row := db.execute(query, [assignment]).fetchone():
        return msgspec.json.decode(row[0], type=Outline)
    return outline_from_nbgrader(db, assignment, {})


def outline_from_nbgrader(db: Database, assignment: str, questions: dict[str, str]) -> Outline:
    """nbgrader does not group test cells. `questions` says which belongs where, if it is known."""
    rows = db.execute(
        """SELECT notebook.name, cell.name, cell.type, coalesce(test.max_score, task.max_score)
        FROM base_cell AS cell JOIN notebook ON notebook.id = cell.notebook_id
        JOIN assignment ON assignment.id = notebook.assignment_id
        LEFT JOIN grade_cells AS test ON test.id = cell.id
        LEFT JOIN task_cells AS task ON task.id = cell.id
        WHERE assignment.name = ? ORDER BY notebook.name, cell.rowid""",
        [assignment],
    ).fetchall()
    several = len({row[0] for row in rows}) > 1
    answers = {(notebook, cell) for notebook, cell, kind, _ in rows if kind != "GradeCell"}
    outline: Outline = {}
    for notebook, cell, kind, points in rows:
        if kind != "SolutionCell":
            prefix, written = f"{notebook}/" * several, (notebook, cell) in answers
            name = questions.get(f"{notebook}/{cell}", prefix + cell)
            question = Question(written, f"{notebook}/{name.removeprefix(prefix)}", [])
            question.task = kind == "TaskCell"
            outline.setdefault(name, question).cells.append(
                GradedCell(f"{notebook}/{cell}", points)
            )
    return outline
