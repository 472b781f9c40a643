"""The screens for one student's whole work: a decision, a look-up, and the notebook."""

from regcourse.assignment import cells
from regcourse.assignment.cells import Cell
from regcourse.marking import queues
from regcourse.marking.answers import find_answer
from regcourse.marking.claims import DECISIONS
from regcourse.marking.classroom import Classroom
from regcourse.marking.handed_in import files_of
from regcourse.marking.notebooks import Notebooks, code_for
from regcourse.marking.screen import Screen, Visit, place
from regcourse.standing.model import Mark, Standing


def next_decision(room: Classroom, visit: Visit) -> Screen:
    after = room.student(visit.student) if visit.student else ""
    if student := queues.next_decision(room, visit.visitor, after):
        return _student(room, visit, student, "decision")
    room.claims.release(visit.visitor)
    values = {"queue": [room.standings[student] for student in queues.decisions(room)]}
    return Screen("decisions.html", place("decisions"), values)


def decision(room: Classroom, visit: Visit) -> Screen:
    return _student(room, visit, room.student(visit.student), "decision")


def after_marking(room: Classroom, visit: Visit) -> Screen:
    """Back from one of a case's written answers: the case again, unless that settled it."""
    is_open = queues.awaits_decision(room.fresh(room.student(visit.student)))
    return decision(room, visit) if is_open else next_decision(room, visit)


def student(room: Classroom, visit: Visit) -> Screen:
    return _student(room, visit, room.student(visit.student), "student")


def lookup(room: Classroom, visit: Visit) -> Screen:
    """The same, for a student who was asked for by name."""
    return _student(room, visit, room.student(visit.student), "lookup")


def students(room: Classroom, visit: Visit) -> Screen:
    room.claims.release(visit.visitor)
    return Screen("students.html", place("students"), {"standings": room.standings.values()})


def notebook(room: Classroom, visit: Visit) -> Screen:
    question = room.questions.get(visit.question)
    values = {
        "notebooks": room.notebooks(room.student(visit.student)),
        "wanted": question.grade_id if question else "",
        "cells": cells,
    }
    return Screen("notebook.html", "", values)


def _student(room: Classroom, visit: Visit, student: str, screen: str) -> Screen:
    standing, alias = room.fresh(student), room.alias(student)
    notebooks = {} if standing.result.refusal else room.notebooks(student)
    claimed = room.claims.of_others(visit.visitor, DECISIONS)
    room.claims.take(visit.visitor, DECISIONS, student)
    queue = queues.decisions(room) if screen == "decision" else []
    concerned = _concerned(standing)
    about_files = standing.result.refusal or any(not r.question for r in standing.reasons)
    values = {
        "standing": standing,
        "alias": alias,
        "screen_name": screen,
        "can_accept": queues.has_open_matter(standing),
        "queue": [room.standings[other] for other in queue],
        "claimed": claimed,
        "concerned": concerned,
        "ordered": sorted(standing.marks.values(), key=lambda mark: _rank(mark, concerned)),
        "work": {name: _work(room, notebooks, mark) for name, mark in standing.marks.items()},
        "questions": room.questions,
        "files": files_of(room, student) if about_files else {},
        "history": room.ledger.history(student)[::-1],
    }
    return Screen("student.html", place(screen, student=alias), values, student=alias)


def _concerned(standing: Standing) -> set[str]:
    """The questions that the decision is about."""
    overwritten = [cell for cell in standing.cells if cell.overwrote]
    named = [reason.question for reason in standing.reasons]
    named += [cell.question for cell in standing.outdated + overwritten]
    return {*named, *standing.flags} & standing.marks.keys()


def _rank(mark: Mark, concerned: set[str]) -> tuple[bool, bool]:
    """What is to be decided comes first, and then what lost points."""
    return mark.question not in concerned, mark.pending or mark.score >= mark.max_score


def _work(room: Classroom, notebooks: Notebooks, mark: Mark) -> list[Cell]:
    if mark.question in room.questions:
        return find_answer(notebooks, room.questions[mark.question]).cells
    return code_for(notebooks.get(mark.cells[0].notebook, []), mark.cells[0].name)
