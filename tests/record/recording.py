"""Short ways to act on the tiny course, as an instructor does and as the formgrader does."""

import shutil
from contextlib import contextmanager

import pytest
from nbgrader.api import Gradebook
from tiny import HW, NEEDS_TORCH, WRONG_HALF, submit, write, write_source

from regcourse import grading
from regcourse.commands import recorded
from regcourse.course import Course
from regcourse.standing.changes import Accept, SetPoints
from regcourse.standing.ledger import Ledger

_graded_once = []


@pytest.fixture
def root(tmp_path, tmp_path_factory):
    """A graded class: ann's `half` is wrong, bo is right, cy needs torch, and di sent a PDF."""
    if not _graded_once:
        first = tmp_path_factory.mktemp("graded")
        write_source(first)
        submit(first, "ann", "2027-02-01 12:00:00 UTC", half=WRONG_HALF)
        submit(first, "bo", "2027-02-03 12:00:00 UTC")
        submit(first, "cy", "2027-02-01 12:00:00 UTC", double=NEEDS_TORCH)
        write(first / "submitted/di" / HW / "work.pdf", b"%PDF-1.4")
        grade(first)
        _graded_once.append(first)
    return shutil.copytree(_graded_once[0], tmp_path / "course")


def grade(root, **options):
    return grading.grade(Course(root), HW, grading.Options(**options))


def ledger(root):
    return Ledger(Course(root), HW)


def standing(root, student):
    return ledger(root).standing(student)


def report(root):
    """What every page and sheet is made from."""
    return {each.student: each for each in recorded(Course(root), HW)[1]}


def points_for(root, student, question, **what):
    return SetPoints(student, question, standing(root, student).marks[question].version, **what)


def give(root, student, question, who="tam", **what):
    return ledger(root).decide(who, [points_for(root, student, question, **what)])


def accept(root, student):
    return ledger(root).decide("tam", [Accept(student, standing(root, student).version)])


@contextmanager
def nbgrader(root):
    with Gradebook(Course(root).db_url) as book:
        yield book
        book.db.commit()


def formgrader_gives(root, student, cell, score, extra_credit=None):
    """What the formgrader's handler does with a score."""
    with nbgrader(root) as book:
        row = book.find_grade(cell, HW, HW, student)
        row.manual_score, row.extra_credit = score, extra_credit
        row.needs_manual_grade = score is None and row.auto_score is None


def formgrader_shows(root, student, cell):
    with nbgrader(root) as book:
        row = book.find_grade(cell, HW, HW, student)
        return row.score, row.needs_manual_grade
