"""Checks a change against the record as it is now, and turns it into decisions to store."""

import math

from msgspec.structs import replace

from regcourse.errors import CourseError
from regcourse.points import points
from regcourse.record.decisions import Decision
from regcourse.standing.changes import Accept, Change, Clash, Flag, SetComments, SetPoints
from regcourse.standing.derive import acceptance
from regcourse.standing.model import CellScore, Mark, Standing
from regcourse.standing.snapshot import Snapshot


def decisions_for(change: Change, who: str, now: Snapshot) -> list[Decision]:
    """None are needed where this person has decided just that already, as in a double press."""
    if change.student not in now.findings:
        raise CourseError(f"{now.assignment} has no graded work of {change.student!r}.")
    if change.question and change.question not in now.outline:
        raise CourseError(f"{now.assignment} has no question called {change.question!r}.")
    standing = now.standing(change.student)
    if isinstance(change, Accept):
        return _accept(change, standing, now)
    if isinstance(change, Flag):
        return _flag(change, standing, now)
    mark = standing.marks[change.question]
    new = (
        _points(change, mark, now)
        if isinstance(change, SetPoints)
        else _comments(change, mark, now)
    )
    old = now.decided[change.student].get((new.kind, new.subject))
    if old and old.who == who and new == replace(old, id=0, action=0, who="", at="", replaced=None):
        return []
    if change.version != mark.version:
        raise Clash(_what_changed(change.version, mark, standing, now), standing, mark.question)
    is_empty = (new.score, new.items, new.extra_credit, new.bank, new.text) == (None,) * 3 + (
        (),
        "",
    )
    return [] if is_empty and not old else [new]


def _what_changed(seen: str, mark: Mark, standing: Standing, now: Snapshot) -> str:
    if seen.partition(" ")[0] != mark.answer:
        return f"The answer to {mark.question} has changed since you saw it."
    keys = now.outline[mark.question].keys
    decided = now.decided[standing.student].values()
    made = [d for d in decided if d.subject in keys and d.kind in ("points", "comment")]
    by = f", last by {max(made, key=lambda decision: decision.id).who}" if made else ""
    state = "no mark" if mark.pending else f"{points(mark.score)} of {points(mark.max_score)}"
    return f"{mark.question} has been changed since you saw it{by}. It now has {state}."


def _cell(change: SetPoints, mark: Mark) -> CellScore:
    cells = [cell for cell in mark.cells if change.test in ("", cell.name)]
    if len(cells) != 1:
        names = ", ".join(cell.name for cell in mark.cells)
        raise CourseError(f"Say which test of {mark.question} the points are for: {names}.")
    return cells[0]


def _points(change: SetPoints, mark: Mark, now: Snapshot) -> Decision:
    cell = _cell(change, mark)
    key = f"{cell.notebook}/{cell.name}"
    if change.score is not None and not 0 <= change.score <= cell.max_score:
        raise CourseError(f"A score for {cell.name} is from 0 to {points(cell.max_score)}.")
    extra = cell.extra_credit if change.extra_credit is None else change.extra_credit
    if change.extra_credit is not None and not 0 <= extra < math.inf:
        raise CourseError("Extra credit is a number from 0 up.")
    answer = now.findings[change.student].answers.get(key, "")
    decision = Decision(
        change.student, "points", key, answer, cell.max_score, change.score, extra or None
    )
    if change.items is not None:
        decision.items = tuple(sorted(set(change.items)))
        decision.offered = tuple(item.id for item in now.scheme.rubrics.get(key, []))
        if not set(decision.items) <= set(decision.offered):
            standing = now.standing(change.student)
            raise Clash(f"The rubric of {mark.question} has changed.", standing, mark.question)
    return decision


def _comments(change: SetComments, mark: Mark, now: Snapshot) -> Decision:
    if not set(change.bank) <= now.scheme.comments.keys():
        raise CourseError(f"The bank of {now.assignment} has no such comment.")
    key, bank = now.outline[mark.question].key, tuple(dict.fromkeys(change.bank))
    return Decision(change.student, "comment", key, mark.answer, text=change.text, bank=bank)


def _flag(change: Flag, standing: Standing, now: Snapshot) -> list[Decision]:
    raised = standing.flags.get(change.question)
    if not change.on:
        return [Decision(change.student, "flag", raised.subject)] if raised else []
    if raised and change.note in ("", raised.text):
        return []
    key = now.outline[change.question].key if change.question else ""
    return [Decision(change.student, "flag", key, score=1, text=change.note)]


def _accept(change: Accept, standing: Standing, now: Snapshot) -> list[Decision]:
    finding = now.findings[change.student]
    about_points = [cell.outdated for cell in standing.outdated]
    decisions = [
        acceptance(reason, now.outline, finding)
        for reason in standing.reasons
        if change.question in (None, reason.question) and reason not in about_points
    ]
    for cell in standing.outdated:
        if change.question in (None, cell.question):
            decisions.append(_as_it_stands(cell, standing, now))
    if decisions and change.version != standing.version:
        raise Clash("This work, or what is open about it, has changed since you saw it.", standing)
    return decisions


def _as_it_stands(cell: CellScore, standing: Standing, now: Snapshot) -> Decision:
    score = cell.score if cell.by_person else None
    change = SetPoints(standing.student, cell.question, "", score, test=cell.name)
    return _points(change, standing.marks[cell.question], now)
