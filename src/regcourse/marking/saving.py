"""Turns the forms for a written answer, its comments and its rubric into decisions."""

from math import isclose

from msgspec import Struct

from regcourse.errors import CourseError
from regcourse.marking.classroom import Classroom
from regcourse.marking.forms import (
    AnswerForm,
    CommentForm,
    Invalid,
    ItemForm,
    UndoForm,
    typed_number,
    typed_score,
)
from regcourse.points import points
from regcourse.standing.changes import Change, Flag, SetComments, SetPoints


class WorkChanged(CourseError):
    """What was on the screen is no longer there, so the decision cannot be repeated blindly."""


class Saved(Struct):
    said: str
    action: int = 0  # to undo it with; 0 if nothing changed
    students: list[str] = []
    finished: bool = True  # the page may move on
    comment: int | None = None
    reaches_many: bool = False  # so the whole class is to be read again


def save_answer(room: Classroom, who: str, form: AnswerForm) -> Saved:
    question, shown = room.question(form.question).name, room.student(form.student)
    mark = room.fresh(shown).marks[question]
    if mark.answer != form.answer:
        raise WorkChanged("This student has handed in a new answer while you were reading.")
    score, items = _chosen_points(room, form, mark.max_score)
    only_flag = form.press in ("flag", "unflag") and not form.edited
    has_points = not only_flag and (score is not None or items is not None)
    if form.press == "save" and not has_points:
        choose = "Choose the items that it meets, or 0 for none, or type a score."
        raise Invalid(choose if room.ledger.rubric(question) else "Type a score first.")
    bank = list(form.bank)
    if form.new_comment.strip():
        bank.append(room.ledger.add_comment(question, form.new_comment).id)

    versions = {
        room.student(alias): version
        for alias, version in form.seen.items()
        if form.equal or alias == form.student
    }
    changes: list[Change] = []
    for student, version in versions.items():
        if has_points:
            changes.append(SetPoints(student, question, version, score, items))
        if not only_flag:
            comments = tuple(dict.fromkeys(bank))
            changes.append(SetComments(student, question, version, comments, form.own_comment))
        flag = room.standings[student].flags.get(question)
        if form.press == "flag":
            changes.append(Flag(student, question, note=form.note))
        elif flag and (form.press == "unflag" or form.second_look or flag.who != who):
            changes.append(Flag(student, question, on=False))
    with room.changing(versions) as ledger:
        action = ledger.decide(who, changes)

    mark = room.standings[shown].marks[question]
    said = {"flag": "Flagged", "unflag": "Removed the flag"}.get(
        form.press, f"Saved {points(mark.score)} of {points(mark.max_score)}"
    )
    said += f": {room.label(shown)}" + (
        f" and {len(versions) - 1} more" if versions.keys() - {shown} else ""
    )
    aliases = [room.alias(student) for student in versions]
    return Saved(said, action, aliases, finished=form.press != "unflag")


def _chosen_points(
    room: Classroom, form: AnswerForm, most: float
) -> tuple[float | None, tuple[int, ...] | None]:
    """The typed score and the items met. Either can be missing."""
    worth = {item.id: item.points for item in room.ledger.rubric(form.question)}
    if form.press == "full":
        rewards = tuple(id for id in worth if worth[id] >= 0)
        items_suffice = rewards and isclose(sum(worth[id] for id in rewards), most)
        return None if items_suffice else most, rewards or None
    score, total = typed_score(form.score, most), sum(worth.get(id, 0) for id in form.items)
    if score is None and total > most and not isclose(total, most):
        score = most  # as in a rubric of "any two of these three"
    return score, tuple(form.items) if form.items or form.none_met else None


def undo(room: Classroom, who: str, form: UndoForm) -> Saved:
    with room.changing([room.student(alias) for alias in form.students]) as ledger:
        ledger.undo(who, form.action)
    return Saved("Undone")


def save_comment(room: Classroom, who: str, form: CommentForm) -> Saved:
    if not form.text.strip():
        raise Invalid("A comment cannot be empty.")
    if form.id is not None:
        room.ledger.edit_comment(who, form.id, form.text)
        return Saved("Reworded the comment on every answer that has it", reaches_many=True)
    with room.changing([]) as ledger:
        comment = ledger.add_comment(room.question(form.question).name, form.text)
    return Saved("", comment=comment.id)


def save_item(room: Classroom, who: str, form: ItemForm) -> Saved:
    room.ledger.edit_item(who, form.id, typed_number(form.points))
    return Saved("Changed the item's points on every answer that has it", reaches_many=True)
