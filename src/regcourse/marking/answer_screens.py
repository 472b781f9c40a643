"""The screens for written answers: one answer, and the list of them all."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from regcourse.errors import CourseError
from regcourse.marking import queues
from regcourse.marking.answers import find_answer
from regcourse.marking.classroom import Classroom
from regcourse.marking.screen import Screen, Visit, place
from regcourse.standing.model import Mark


def start(room: Classroom, visit: Visit) -> Screen:
    """The first answer that is waiting, or else the decisions."""
    for name in room.questions:
        if student := queues.next_answer(room, visit.visitor, name):
            return _answer(room, visit, name, student)
    room.claims.release(visit.visitor)
    return Screen("finished.html", place("start"), {"decisions": len(queues.decisions(room))})


def next_answer(room: Classroom, visit: Visit) -> Screen:
    question = room.question(visit.question).name
    after = room.student(visit.student) if visit.student else ""
    if student := queues.next_answer(room, visit.visitor, question, after):
        return _answer(room, visit, question, student)
    return answers(room, visit)


def answer(room: Classroom, visit: Visit) -> Screen:
    return _answer(room, visit, room.question(visit.question).name, room.student(visit.student))


def _answer(room: Classroom, visit: Visit, name: str, student: str) -> Screen:
    standing = room.fresh(student)
    if standing.result.refusal:
        raise CourseError("This work has no notebook. Look the student up to grade it by hand.")
    mark = standing.marks[name]
    equal = {s: room.standings[s].marks[name] for s in queues.equal_answers(room, name, student)}
    alike = {
        s: m for s, m in equal.items() if queues.marked_alike(standing, room.standings[s], name)
    }
    claimed = room.claims.of_others(visit.visitor, name)
    room.claims.take(visit.visitor, name, student)
    precedent = next((m for m in equal.values() if m.by_person and not m.pending), None)
    alias = room.alias(student)
    values = {
        "question": room.questions[name],
        "standing": standing,
        "alias": alias,
        "mark": mark,
        "answer": find_answer(room.notebooks(student), room.questions[name]),
        "items": room.ledger.rubric(name),
        "bank": room.ledger.comments(name),
        "seen": {room.alias(s): m.version for s, m in ({student: mark} | alike).items()},
        "marked_apart": len(equal) - len(alike),
        "precedent": precedent if mark.pending and not _is_begun(mark) else None,
        "others": sorted({claimed[s] for s in [student, *equal] if s in claimed}),
    }
    here = place("answer", question=name, student=alias, back=visit.back)
    return Screen("answer.html", here, values, question=name, student=alias)


def _is_begun(mark: Mark) -> bool:
    return bool(mark.comments or mark.cells[0].earlier)


@dataclass(frozen=True)
class Row:
    student: str
    text: str
    mark: Mark
    count: int  # of equal answers with this mark
    flagged: bool
    open_by: str


def answers(room: Classroom, visit: Visit) -> Screen:
    name = room.question(visit.question).name
    room.claims.release(visit.visitor)
    claimed, groups = room.claims.of_others(visit.visitor, name), room.groups[name]
    rows = []
    for group in groups.all:
        open_by = next((claimed[student] for student in group if student in claimed), "")
        first: dict[Any, str] = {}
        counts: Counter[Any] = Counter()
        for student in group:
            mark = room.standings[student].marks[name]
            state = mark.pending, mark.score, mark.who, name in room.standings[student].flags
            first.setdefault(state, student)
            counts[state] += 1
        for state, student in first.items():
            text, mark = groups.wordings[student].text, room.standings[student].marks[name]
            rows.append(Row(student, text, mark, counts[state], state[-1], open_by))
    values = {
        "question": room.questions[name],
        "rows": sorted(rows, key=lambda row: not row.mark.pending),
        "progress": queues.progress(room, name),
        "free": queues.next_answer(room, visit.visitor, name) is not None,
        "others": sorted(set(claimed.values())),
    }
    return Screen("answers.html", place("answers", question=name), values, question=name)
