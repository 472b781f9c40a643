"""From a download to submitted/<student>/<assignment>/, one whole attempt at a time."""

import time
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from regcourse.collect.archive import OUTSIDE
from regcourse.collect.content import Contents
from regcourse.collect.download import MAX_GIGABYTES, Attempt, Entry, is_zip, open_download
from regcourse.collect.limits import unpacked_size
from regcourse.collect.lms import lms_attempts
from regcourse.collect.lone import check_guess, given_to
from regcourse.collect.names import may_be_notebook, some_of
from regcourse.collect.plain import plain_attempts
from regcourse.collect.roster import Roster
from regcourse.collect.store import BAD_NAME, finish, prepare, store
from regcourse.collect.worksheet import apply_worksheet, find_worksheets
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.ids import readable


def collect(course: Course, assignment: str, path: Path, student: str | None = None) -> list[str]:
    """Copies each student's latest attempt into the course. Returns notes for the instructor.

    With `student`, all that `path` holds is that one student's work.
    """
    path = path.resolve()
    if course.root.is_relative_to(path):
        raise CourseError(f"{path} holds the course itself. Give the zip or folder of submissions.")
    try:
        for incoming in course.submitted.glob("*/.*.incoming"):
            finish(incoming)
        with open_download(path) as entries:
            if student is not None:
                attempt = given_to(student, entries, path, assignment)
                return _store_all(course, assignment, path, [attempt])
            worksheets = find_worksheets(entries)
            work = [entry for entry in entries if entry.path not in worksheets]
            notes = _collect(course, assignment, path, work) if work or not worksheets else []
        for sheet in worksheets.values():
            notes += apply_worksheet(course, assignment, sheet, must_fit=not work)
        return notes
    except OSError as error:
        where = error.filename or course.submitted
        raise CourseError(f"Collecting stopped at {where}: {error.strerror}.") from error


def _collect(course: Course, assignment: str, path: Path, entries: list[Entry]) -> list[str]:
    in_course = path.is_relative_to(course.submitted.resolve())
    if in_course:
        entries = _not_in_place(course, path, entries)
    attempts, others = lms_attempts(entries, assignment)
    if not attempts and (inner := _lone_download(path, entries, assignment)):
        return collect(course, assignment, inner)
    plain, left_out = plain_attempts(entries, path, assignment, course.assignments())
    if attempts:
        plain, left_out = _beside_lms(plain, others)
    attempts += plain
    notes = _left_out(left_out, assignment)
    if not attempts and not in_course:
        raise CourseError(" ".join([f"{path} holds no work for {assignment}.", *notes]))
    return notes + _store_all(course, assignment, path, attempts)


def _store_all(course: Course, assignment: str, path: Path, attempts: list[Attempt]) -> list[str]:
    if sum(map(unpacked_size, attempts)) > MAX_GIGABYTES * 2**30:
        raise CourseError(
            f"{path} is larger than {MAX_GIGABYTES} GB when unpacked. Split it and grade each part."
        )
    roster, contents = Roster(course, assignment), Contents(course, assignment)
    saved = path.stat().st_mtime if path.is_file() and is_zip(path) else 0
    copies = dict(roster.identify([prepare(_dated(each, path, saved)) for each in attempts]))
    if len(copies) == 1:
        [(student, copy)] = copies.items()
        check_guess(student, copy.receipt, roster.collected.get(student), path)
    known = {student: receipt.fingerprint for student, receipt in roster.collected.items()}
    changed = [c.attempt for s, c in copies.items() if known.get(s) != c.receipt.fingerprint]
    if 2 * len(changed) > len(copies):
        contents.check_download(changed)
    older, notes = [], roster.notes
    for student, copy in copies.items():
        try:
            if not store(copy, course.submitted / student / assignment, contents):
                older.append(student)
        except OSError as error:
            if error.errno not in BAD_NAME:
                raise
            notes.append(
                f"Not collected: {student}, whose folder cannot be made ({error.strerror}). Move "
                "the course to a shorter path, or grade their file with --student and a short id."
            )
    if older:
        notes.append(
            f"Kept the work already collected, which is newer, for {some_of(older)}. To use this "
            f"download instead, move {course.submitted.name}/<student>/{assignment} away first."
        )
    return notes


def _dated(attempt: Attempt, path: Path, saved: float) -> Attempt:
    dated = max((entry.dated for _, entry in attempt.files if entry.read), default=0)
    if not (attempt.receipt.lms and saved):  # a student's clock may be years ahead
        dated = min(dated, saved or time.time())
    receipt = replace(attempt.receipt, dated=dated, downloaded=saved, download=readable(str(path)))
    return Attempt(attempt.label, receipt, attempt.files)


def _beside_lms(plain: list[Attempt], others: list[Entry]) -> tuple[list[Attempt], list[str]]:
    """The notebooks that the instructor has added to an LMS's download, and what is left over."""
    free = {entry.path for entry in others}
    added = [
        attempt
        for attempt in plain
        if all(entry.path in free for _, entry in attempt.files)
        and any(may_be_notebook(name) for name, _ in attempt.files)
    ]
    free -= {entry.path for attempt in added for _, entry in attempt.files}
    # Brightspace adds an index.html.
    return added, sorted(path for path in free if not path.endswith(("/", "index.html")))


def _not_in_place(course: Course, path: Path, entries: list[Entry]) -> list[Entry]:
    """Drops the students' folders from a part of the course's own submitted/."""
    start = path.relative_to(course.submitted.resolve()).parts
    names = course.assignments()
    tops = [(*start, *entry.path.split("/"))[0] for entry in entries]
    students = {t for t in set(tops) if any((course.submitted / t / n).is_dir() for n in names)}
    return [entry for entry, top in zip(entries, tops, strict=True) if top not in students]


def _lone_download(path: Path, entries: list[Entry], assignment: str) -> Path | None:
    """The LMS's zip, if the instructor named the folder that holds it."""
    files = [path / entry.path for entry in entries if entry.read and may_be_notebook(entry.path)]
    if path.is_dir() and len(files) == 1:
        with suppress(CourseError, OSError), open_download(files[0]) as inside:
            if is_zip(files[0]) and lms_attempts(inside, assignment)[0]:
                return files[0]
    return None


def _left_out(names: list[str], assignment: str) -> list[str]:
    outside = [name for name in names if OUTSIDE.match(name)]
    rest = [name for name in names if not OUTSIDE.match(name)]
    reasons = {
        "Refused, because it points outside its folder": outside,
        f"Left out, as not a student's work for {assignment}": rest,
    }
    return [f"{reason}: {some_of(found)}." for reason, found in reasons.items() if found]
