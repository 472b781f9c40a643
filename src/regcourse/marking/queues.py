"""What is left to do, and what a marker is handed next."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from regcourse.marking.claims import DECISIONS, Visitor
from regcourse.marking.classroom import Classroom
from regcourse.standing.model import Mark, Standing


def awaits_marking(standing: Standing, question: str) -> bool:
    """A flagged answer waits in the queue of decisions instead."""
    mark = standing.marks.get(question)
    return bool(mark and mark.pending and question not in standing.flags)


def has_open_matter(standing: Standing) -> bool:
    return standing.needs_decision or any(cell.overwrote for cell in standing.cells)


def awaits_decision(standing: Standing) -> bool:
    half_graded = standing.by_hand and bool(standing.pending)
    return half_graded or has_open_matter(standing)


def next_answer(room: Classroom, visitor: Visitor, question: str, after: str = "") -> str | None:
    """The first student after this one whose answer is neither marked nor with someone else."""
    groups = room.groups[question]
    taken = {groups.index.get(student) for student in room.claims.of_others(visitor, question)}
    start = groups.index.get(after, -1) + 1
    for step in range(len(groups.all)):
        index = (start + step) % len(groups.all)
        for student in () if index in taken else groups.all[index]:
            waiting = student != after and awaits_marking(room.standings[student], question)
            if waiting and awaits_marking(room.fresh(student), question):
                return student
    return None


def equal_answers(room: Classroom, question: str, student: str) -> list[str]:
    """The other students who gave this answer."""
    group = [s for s in room.groups[question].of(student) if room.is_grouped_as_it_is(s)]
    return [other for other in group if other != student] if student in group else []


def marked_alike(one: Standing, other: Standing, question: str) -> bool:
    """A mark for one may replace the other's without undoing anybody's separate judgement."""

    def state(standing: Standing) -> object:
        mark, flagged = standing.marks[question], question in standing.flags
        return mark.pending, mark.score, mark.who, mark.rubric, mark.bank, mark.text, flagged

    return state(one) == state(other)


def decisions(room: Classroom) -> list[str]:
    waiting = [student for student, standing in room.standings.items() if awaits_decision(standing)]
    return sorted(waiting, key=room.alias)


def next_decision(room: Classroom, visitor: Visitor, after: str = "") -> str | None:
    taken = room.claims.of_others(visitor, DECISIONS)
    free = [student for student in decisions(room) if student not in taken and student != after]
    later = [student for student in free if after and room.alias(student) > room.alias(after)]
    return next(iter(later + free), None)


@dataclass(frozen=True)
class Progress:
    marked: int
    answers: int  # blank ones aside


def marks_for(room: Classroom, question: str) -> list[Mark]:
    """Those that a person has to give, or has given."""
    found = (room.standings[s].marks.get(question) for s in room.groups[question].index)
    return [mark for mark in found if mark and (mark.pending or mark.by_person)]


def progress(room: Classroom, question: str) -> Progress:
    marks = marks_for(room, question)
    return Progress(sum(not mark.pending for mark in marks), len(marks))


def means(room: Classroom, question: str) -> dict[str, tuple[int, float]]:
    """How many answers each marker has marked, and their mean score."""
    scores = defaultdict(list)
    for mark in marks_for(room, question):
        if not mark.pending:
            scores[mark.who].append(mark.score)
    return {who: (len(given), fmean(given)) for who, given in sorted(scores.items())}
