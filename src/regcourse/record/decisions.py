"""What people decided. The latest decision of a kind on a subject is the one that counts."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from regcourse.record.database import Database, storable
from regcourse.record.findings import Students, only

FORMGRADER = "formgrader"  # who made a decision that came through nbgrader
UNSURE = "unsure"  # in place of an answer's hash: the answer may have changed since

Kind = Literal[
    "points",  # on a cell's key
    "comment",  # on the key of an answer's cell
    "accept",  # on a reason
    "flag",  # on a question's key, or "" for the whole work; raised if it has a score
    "penalty",  # on a notebook, as a score
    "extension",  # as text, in nbgrader's form
    "due",  # likewise, and for no one student
    "edit",  # of a rubric item or a comment in the bank; for no one student
    "undo",  # on an action
]


class Decision(Struct):
    student: str
    kind: Kind
    subject: str = ""
    answer: str = ""  # the hash of what it was about
    out_of: float | None = None  # the points on offer at the time
    score: float | None = None
    extra_credit: float | None = None
    text: str = ""
    items: tuple[int, ...] | None = None  # the rubric items met, if it was marked by them
    offered: tuple[int, ...] = ()  # all that the rubric then had
    bank: tuple[int, ...] = ()  # comments from the bank
    # These are set by storing it.
    id: int = 0
    action: int = 0  # shared by decisions that were made, and are undone, together
    who: str = ""
    at: str = ""
    undone_by: str = ""
    replaced: "Decision | None" = None  # what counted before it


Decided = dict[tuple[str, str], Decision]  # one student's, by kind and subject
_COLUMNS = Decision.__struct_fields__[:-1]


def _ids(text: str | None) -> tuple[int, ...]:
    return tuple(json.loads(text)) if text and text != "[]" else ()


def _select(db: Database, condition: str, parameters: Sequence[object]) -> Iterator[Decision]:
    query = f"SELECT {', '.join(_COLUMNS)} FROM regcourse_decision WHERE {condition} ORDER BY +id"
    for row in db.execute(query, parameters).fetchall():
        items = None if row[8] is None else _ids(row[8])
        yield Decision(*row[:8], items, _ids(row[9]), _ids(row[10]), *row[11:])  # type: ignore[call-arg]


def load_decided(db: Database, assignment: str, students: Students = None) -> dict[str, Decided]:
    """By student. Decisions about the whole class are under ""."""
    condition, parameters = only(None if students is None else ["", *students])
    decided: dict[str, Decided] = defaultdict(dict)
    for new in _select(
        db, f"assignment = ? AND undone_by = ''{condition}", [assignment, *parameters]
    ):
        new.replaced = decided[new.student].get((new.kind, new.subject))
        decided[new.student][new.kind, new.subject] = new
    return decided


def history(db: Database, assignment: str, student: str) -> list[Decision]:
    return list(_select(db, "assignment = ? AND student = ?", [assignment, student]))


def of_action(db: Database, assignment: str, action: int) -> list[Decision]:
    """Those that can be undone. The formgrader's, which have no action, cannot."""
    condition = "action = ? AND +assignment = ? AND student != '' AND undone_by = ''"
    return list(_select(db, condition, [action, assignment])) if action else []


def students_with(
    db: Database, assignment: str, column: Literal["items", "bank"], id: int | None = None
) -> set[str]:
    """Whoever has ever had this rubric item or comment, or with no id, any."""
    query = f"""SELECT student FROM regcourse_decision WHERE assignment = ?1 AND {column} NOT NULL
        AND (?2 IS NULL OR ?2 IN (SELECT value FROM json_each({column})))"""
    return {student for (student,) in db.execute(query, [assignment, id])}


def last_id(db: Database) -> int:
    return db.execute("SELECT max(id) FROM regcourse_decision").fetchone()[0] or 0


def add_decisions(db: Database, assignment: str, who: str, decisions: Sequence[Decision]) -> int:
    """Stores them as one action, and gives its number."""
    action = last_id(db) + 1
    for new in decisions:
        row = {name: getattr(new, name) for name in _COLUMNS[: _COLUMNS.index("id")]}
        row |= {"assignment": assignment, "action": action}
        row |= {"who": storable(who), "text": storable(new.text)}
        for name in ("items", "offered", "bank"):
            row[name] = None if row[name] is None else json.dumps(row[name])
        slots = ", ".join(f":{name}" for name in row)
        db.execute(f"INSERT INTO regcourse_decision ({', '.join(row)}) VALUES ({slots})", row)
    return action


def mark_undone(db: Database, assignment: str, who: str, action: int) -> None:
    query = "UPDATE regcourse_decision SET undone_by = ? WHERE action = ?"
    db.execute(query, [storable(who), action])
    add_decisions(db, assignment, who, [Decision("", "undo", str(action))])


def rename_answers(
    db: Database, assignment: str, student: str, old: dict[str, str], new: dict[str, str]
) -> None:
    """The answers are the same but their hashes are not, so decisions move to the new hashes."""
    db.executemany(
        "UPDATE regcourse_decision SET answer = ? WHERE assignment = ? AND student = ? "
        "AND answer = ? AND (subject = ? OR kind = 'accept' AND text = ?)",
        [
            (answer, assignment, student, old.get(key, ""), key, key)
            for key, answer in new.items()
            if answer != old.get(key, "")
        ],
    )
