"""Turns the form for one student's whole work into decisions: accept, override, grade by hand."""

from collections.abc import Iterator

from regcourse.marking.classroom import Classroom
from regcourse.marking.forms import Invalid, StudentForm, typed_score
from regcourse.marking.queues import awaits_decision
from regcourse.marking.saving import Saved
from regcourse.points import points
from regcourse.standing.changes import Accept, Change, Flag, SetComments, SetPoints
from regcourse.standing.model import Mark, Standing


def save_student(room: Classroom, who: str, form: StudentForm) -> Saved:
    student = room.student(form.student)
    standing = room.fresh(student)
    changes = [c for mark in standing.marks.values() for c in _edits(student, mark, form)]
    if form.press == "accept":
        changes = [*_acceptance(standing, form), *changes]  # what was typed comes last, and wins
    elif not changes:
        raise Invalid("Nothing has been changed. Type a score or a comment first.")
    with room.changing([student]) as ledger:
        action = ledger.decide(who, changes)
    now = room.standings[student]
    total = "no score" if now.score is None else f"{points(now.score)} of {points(now.max_score)}"
    said = f"{'Accepted' if form.press == 'accept' else 'Saved'}: {room.label(student)} has {total}"
    return Saved(said, action, [form.student], finished=not awaits_decision(now))


def _edits(student: str, mark: Mark, form: StudentForm) -> Iterator[Change]:
    """Only the fields that were typed in, since others may be marking the rest."""
    question, version = mark.question, form.seen.get(mark.question, "")
    for cell in mark.cells:
        field = f"{question}/{cell.name}"
        if (typed := form.score.get(field, "")) != form.score_was.get(field, ""):
            try:
                score = typed_score(typed, cell.max_score)
            except Invalid as error:
                raise Invalid(f"{question}: {error}") from error
            yield SetPoints(student, question, version, score, test=cell.name)
    if (text := form.comment.get(question, "")) != form.comment_was.get(question, ""):
        yield SetComments(student, question, version, mark.bank, text)


def _acceptance(standing: Standing, form: StudentForm) -> Iterator[Change]:
    yield Accept(standing.student, form.version)
    for question in standing.flags:
        yield Flag(standing.student, question, on=False)
    for cell in standing.cells:
        if cell.overwrote:
            version = form.seen.get(cell.question, "")
            yield SetPoints(standing.student, cell.question, version, cell.score, test=cell.name)
