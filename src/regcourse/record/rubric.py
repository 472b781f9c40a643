"""Rubric items and the bank of comments. A mark names them by id, so an edit reaches every mark."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from regcourse.record.database import Database, storable


class RubricItem(Struct, frozen=True):
    id: int
    text: str
    points: float


class BankComment(Struct, frozen=True):
    id: int
    text: str


class Scheme(Struct):
    """What one assignment's marks refer to."""

    rubrics: dict[str, list[RubricItem]] = {}  # by a question's key
    points: dict[int, float] = {}  # of every item, also those that have left the source
    comments: dict[int, str] = {}


def load_scheme(db: Database, assignment: str) -> Scheme:
    scheme = Scheme(defaultdict(list))
    for cell, position, id, text, points in db.execute(
        "SELECT cell, position, id, text, points FROM regcourse_rubric_item "
        "WHERE assignment = ? ORDER BY position",
        [assignment],
    ):
        scheme.points[id] = points
        if position is not None:
            scheme.rubrics[cell].append(RubricItem(id, text, points))
    query = "SELECT id, text FROM regcourse_bank_comment WHERE assignment = ?"
    scheme.comments = dict(db.execute(query, [assignment]))
    return scheme


def store_rubric(
    db: Database, assignment: str, cell: str, items: Sequence[tuple[str, float]]
) -> bool:
    """Takes up the source's items, and says whether anything changed.

    An item is known by its text. Edited points last until the source's own points change. A
    reworded item is a new one, so the marks made with the old rubric go back to be looked at.
    """
    rows = db.execute(
        "SELECT id, position, text, source_points FROM regcourse_rubric_item "
        "WHERE assignment = ? AND cell = ? ORDER BY position IS NULL, position",
        [assignment, cell],
    ).fetchall()
    wanted = [(storable(text), points) for text, points in items]
    if wanted == [(text, points) for _, position, text, points in rows if position is not None]:
        return False
    unused = {id: text for id, _, text, _ in rows}
    query = "UPDATE regcourse_rubric_item SET position = NULL WHERE assignment = ? AND cell = ?"
    db.execute(query, [assignment, cell])
    for position, (text, points) in enumerate(wanted):
        id = next((id for id in unused if unused[id] == text), None)
        unused.pop(id, None)
        db.execute(
            """INSERT INTO regcourse_rubric_item VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (id) DO UPDATE SET position = excluded.position,
                points = iif(source_points = excluded.points, points, excluded.points),
                source_points = excluded.points""",
            [id, assignment, cell, position, text, points, points],
        )
    return True


def set_item_points(db: Database, assignment: str, id: int, points: float) -> bool:
    query = "UPDATE regcourse_rubric_item SET points = ? WHERE assignment = ? AND id = ?"
    return db.execute(query, [points, assignment, id]).rowcount > 0


def bank_of(db: Database, assignment: str, cell: str) -> list[BankComment]:
    query = "SELECT id, text FROM regcourse_bank_comment WHERE assignment = ? AND cell = ?"
    return [BankComment(*row) for row in db.execute(f"{query} ORDER BY id", [assignment, cell])]


def add_to_bank(db: Database, assignment: str, cell: str, text: str) -> BankComment:
    text = storable(text)
    for comment in bank_of(db, assignment, cell):
        if comment.text == text:
            return comment
    query = "INSERT INTO regcourse_bank_comment VALUES (NULL, ?, ?, ?)"
    return BankComment(db.execute(query, [assignment, cell, text]).lastrowid or 0, text)


def set_comment_text(db: Database, assignment: str, id: int, text: str) -> bool:
    query = "UPDATE regcourse_bank_comment SET text = ? WHERE assignment = ? AND id = ?"
    return db.execute(query, [storable(text), assignment, id]).rowcount > 0
