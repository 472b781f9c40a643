"""Whose work an entry is where no LMS named it: one file, folder or zip for each student."""

import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

from regcourse.collect.archive import OUTSIDE
from regcourse.collect.download import Attempt, Entry
from regcourse.collect.lone import names_nobody
from regcourse.collect.names import may_be_notebook
from regcourse.collect.receipt import TIMESTAMP_FILE, Receipt, with_timestamp
from regcourse.ids import fold, readable

EARLIER = ".earlier"  # submitted/<student>/<assignment>.earlier/ keeps replaced attempts
# Not notebooks, but what students hand in by mistake: they should hear about it.
MISTAKES = re.compile(r"(?i).*\.(pdf|html?|py|docx?|rar|7z|tar|t?gz)")
EXTENSION = re.compile(r"(?i)(?<=.)(\.ipynb|\.tar)?\.\w+$")
WRAPPERS = 8

Named = list[tuple[str, Entry]]


def plain_attempts(
    entries: list[Entry], path: Path, assignment: str, assignments: Collection[str]
) -> tuple[list[Attempt], list[str]]:
    """An attempt for each student, and the names of whatever is nobody's work."""
    left_out = [entry.path for entry in entries if OUTSIDE.match(entry.path)]
    named = [(entry.path, entry) for entry in entries if not OUTSIDE.match(entry.path)]
    unwrapped, by_folder = _unwrapped(named, path, assignment)
    groups = _groups(unwrapped)
    attempts = []
    for student, group in groups.items():
        files = _for_assignment(group, assignment, assignments)
        if student.startswith(".") and not any(may_be_notebook(name) for name, _ in files):
            continue
        if any(_is_work(name, entry) for name, entry in files):
            own = [(name.partition("/")[2] if "/" in name else name, e) for name, e in files]
            guessed = by_folder or names_nobody(student, assignment)
            receipt = Receipt(name=student, origin=readable(str(path)), guessed=guessed)
            if stamp := dict(own).get(TIMESTAMP_FILE):
                receipt = with_timestamp(receipt, stamp.start())
            attempts.append(Attempt(student, receipt, own))
        else:
            left_out.append(group[0][0].partition("/")[0])
    return attempts, left_out


def _is_work(name: str, entry: Entry) -> bool:
    if "/" in name or may_be_notebook(name):
        return True
    return bool(MISTAKES.fullmatch(name)) or entry.start().lstrip().startswith("{")


def _groups(named: Named) -> dict[str, Named]:
    groups: dict[str, Named] = {}
    for name, entry in named:
        student = name.partition("/")[0] if "/" in name else EXTENSION.sub("", name)
        groups.setdefault(unicodedata.normalize("NFC", student), []).append((name, entry))
    return groups


def _unwrapped(named: Named, path: Path, assignment: str) -> tuple[Named, bool]:
    """The entries, with paths that start at each student's own file or folder.

    Also whether that folder is a guess, taken from the path around a single notebook.
    """
    above = [*path.parent.parts[1:], path.name if path.is_dir() else path.stem]
    for _ in range(WRAPPERS):
        tops = {name.partition("/")[:2] for name, entry in named if _is_work(name, entry)}
        if len(tops) != 1:
            break
        [(top, is_folder)] = tops
        if not is_folder:
            # Everybody's notebook has this name, so the folder or zip around it says whose it is.
            owners = [name for name in above if not _is_copy(name, assignment)]
            if _is_copy(top, assignment) and owners:
                return [(f"{readable(owners[-1])}/{name}", entry) for name, entry in named], True
            break
        inside = [(n.partition("/")[2], e) for n, e in named if n.startswith(f"{top}/")]
        inside = [(name, entry) for name, entry in inside if name]
        if not _is_copy(top, assignment) and _is_one_student(top, inside, path, assignment):
            break
        named = inside
        above.append(top)
    return named, False


def _is_one_student(folder: str, inside: Named, path: Path, assignment: str) -> bool:
    """Whether a lone folder is one student's, rather than a wrapper around the class."""
    if any(name.startswith(f"{assignment}/") for name, _ in inside):
        return True
    notebooks = [name for name, _ in inside if may_be_notebook(name)]
    if len(notebooks) == 1 and "/" not in notebooks[0]:
        return folder != path.stem  # zipping a folder gives the zip its name
    return all(_is_copy(name, assignment) for name in notebooks)


def _is_copy(name: str, assignment: str) -> bool:
    copy = rf"{re.escape(fold(assignment))}( ?\(\d+\)|-copy\d+|-\d+)?(\.\w+)*"
    return bool(re.fullmatch(copy, fold(name)))


def _for_assignment(group: Named, assignment: str, assignments: Collection[str]) -> Named:
    """Reduces nbgrader's <student>/<assignment>/ to <student>/, and drops other assignments."""
    files, other_work = [], False
    for name, entry in group:
        student, *below = name.split("/", 2)
        if len(below) == 2 and below[0] == assignment:
            files.append((f"{student}/{below[1]}", entry))
        elif len(below) == 2 and below[0].removesuffix(EARLIER) in assignments:
            other_work = True
        else:
            files.append((name, entry))
    return [] if other_work and all(name.endswith("/") for name, _ in files) else files
