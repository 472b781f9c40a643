"""Whose a single notebook is, when nothing but its path can say."""

from pathlib import Path

from regcourse.collect.download import Attempt, Entry
from regcourse.collect.lms import lms_attempts
from regcourse.collect.receipt import Receipt
from regcourse.errors import CourseError
from regcourse.ids import fold, readable, words

# Folders through which everybody's files pass.
SHARED = {"assignments", "downloads", "download", "desktop", "documents", "attachments", "temp"}
SHARED |= {"tmp", "colab notebooks", "téléchargements", "descargas"}
COMMON = {"assignment", "homework", "hw", "ps", "pset", "problem", "set", "lab", "exercise", "my"}
COMMON |= {"untitled", "notebook", "submission", "solution", "solutions", "answers", "work", "of"}
COMMON |= {"final", "copy", "new", "done", "completed", "fixed", "v", "version", "ipynb"}


def names_nobody(name: str, assignment: str) -> bool:
    """Whether any student might have given their file this name, as `Copy of hw2`."""
    letters = {word for word in words(name) if not word.isdigit()}
    return bool(letters) and letters <= COMMON | set(words(assignment))


def given_to(student: str, entries: list[Entry], path: Path, assignment: str) -> Attempt:
    if len(lms_attempts(entries, assignment)[0]) > 1:
        raise CourseError(f"{path} holds the work of several students. Leave out --student.")
    if not student.strip():
        raise CourseError("--student needs an id, such as --student alee.")
    receipt = Receipt(name=readable(student), origin=readable(str(path)))
    return Attempt(receipt.name, receipt, [(entry.path, entry) for entry in entries])


def check_guess(student: str, new: Receipt, old: Receipt | None, path: Path) -> None:
    """Asks for the id, if going by the path could put two students' work under one name."""
    remedy = "Say whose it is: add `--student ID`, or name the file ID.ipynb."
    if not new.lms and fold(new.name) in SHARED:
        raise CourseError(f"Nothing in {path} says which student this is. {remedy}")
    if not (old and old.guessed and new.guessed):
        return
    if old.origin != new.origin and old.fingerprint != new.fingerprint:
        raise CourseError(
            f"{path} would replace {old.origin}, which was graded as {student!r} and may be "
            f"another student's. {remedy}"
        )
