"""From a download to submitted/<student>/<assignment>/, one whole attempt at a time."""

import hashlib
import shutil
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from regcourse.collect.archive import OUTSIDE, Budget, check_inside
from regcourse.collect.download import MAX_GIGABYTES, Attempt, Entry, is_zip, open_download
from regcourse.collect.lms import lms_attempts
from regcourse.collect.names import may_be_notebook, safe_paths, some_of
from regcourse.collect.plain import EARLIER, plain_attempts
from regcourse.collect.receipt import RECEIPT_FILE, Receipt, read_receipt, write_receipt
from regcourse.collect.roster import Roster
from regcourse.course import Course
from regcourse.errors import CourseError, Refusal
from regcourse.ids import fold


def collect(course: Course, assignment: str, path: Path) -> list[str]:
    """Copies each student's latest attempt into the course. Returns notes for the instructor."""
    path = path.resolve()
    if course.root.is_relative_to(path):
        raise CourseError(f"{path} holds the course itself. Give the zip or folder of submissions.")
    try:
        for incoming in course.submitted.glob("*/.*.incoming"):
            _finish(incoming)
        with open_download(path) as entries:
            return _collect(course, assignment, path, entries)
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
    _check_assignment(attempts, assignment, course.assignments())
    plain, left_out = plain_attempts(entries, path, assignment, course.assignments())
    if attempts:
        plain, left_out = _beside_lms(plain, others)
    attempts += plain
    notes = _left_out(left_out, assignment)
    if not attempts and not in_course:
        raise CourseError(" ".join([f"{path} holds no work for {assignment}.", *notes]))
    if sum(_size(attempt) for attempt in attempts) > MAX_GIGABYTES * 2**30:
        raise CourseError(
            f"{path} is larger than {MAX_GIGABYTES} GB when unpacked. Split it and grade each part."
        )
    roster = Roster(course)
    older = [
        student
        for student, attempt in roster.identify(attempts)
        if not _store(attempt, course.submitted / student / assignment)
    ]
    if older:
        notes.append(
            f"Kept the work already collected, which is newer, for {some_of(older)}. To use this "
            f"download instead, move {course.submitted.name}/<student>/{assignment} away first."
        )
    return notes + roster.notes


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


def _check_assignment(attempts: list[Attempt], assignment: str, assignments: list[str]) -> None:
    """A later assignment's download would pass for newer work, and keep the right one out."""
    votes: Counter[str] = Counter()
    for attempt in attempts:
        names = fold(" ".join(name for name, _ in attempt.files))
        votes.update(other for other in assignments if fold(other) in names)
    for other, number in votes.most_common(1):
        if number > max(2, len(attempts) / 2, 2 * votes[assignment]):
            raise CourseError(
                f"This looks like the download for {other}, not {assignment}: the files of "
                f"{number} of its {len(attempts)} students have that name. Nothing was collected."
            )


def _left_out(names: list[str], assignment: str) -> list[str]:
    outside = [name for name in names if OUTSIDE.match(name)]
    rest = [name for name in names if not OUTSIDE.match(name)]
    reasons = {
        "Refused, because it points outside its folder": outside,
        f"Left out, as not a student's work for {assignment}": rest,
    }
    return [f"{reason}: {some_of(found)}." for reason, found in reasons.items() if found]


def _size(attempt: Attempt) -> int:
    try:
        return _within_limits(attempt).size
    except Refusal:
        return 0


def _within_limits(attempt: Attempt) -> Budget:
    budget = Budget()
    for name, entry in attempt.files:
        check_inside(entry.path)
        check_inside(name)
        if entry.unreadable:
            raise Refusal(f"The folder {entry.path[-100:]!r} cannot be read.")
        budget.spend(size=entry.size, files=bool(entry.read))
    if not budget.files:
        raise Refusal("It holds no files (links are not followed). Hand in the notebook itself.")
    return budget


def _store(attempt: Attempt, folder: Path) -> bool:
    """Makes the attempt the student's current one. False if what is there is newer."""
    files = [(name, entry) for name, entry in attempt.files if entry.read]
    dated = min(max((entry.dated for _, entry in files), default=0), time.time())
    receipt = replace(attempt.receipt, dated=dated)
    try:
        _within_limits(attempt)
        return _replace(folder, receipt, safe_paths(files, from_lms=bool(receipt.lms)))
    except Refusal as refusal:
        return _replace(folder, replace(receipt, refusal=str(refusal)), {})


def _replace(folder: Path, new: Receipt, files: dict[str, Entry]) -> bool:
    contents = sorted((name, entry.size, entry.checksum()) for name, entry in files.items())
    fingerprint = hashlib.sha256(ascii([contents, new.order, new.refusal]).encode()).hexdigest()
    new = replace(new, fingerprint=fingerprint[:16], files=tuple(files))
    if folder.exists():
        old = read_receipt(folder)
        if old.lms and not new.lms:  # a file from the instructor, in place of the LMS's copy
            own = ("origin", "fingerprint", "files", "refusal", "problem")
            new = replace(old, **{key: getattr(new, key) for key in own})
        if new.fingerprint == old.fingerprint:
            # Canvas drops its late flag when the instructor grants an extension there.
            if new.dated >= old.dated and replace(new, dated=old.dated) != old:
                write_receipt(folder, new)
            return True
        if _is_older(new, old, seen=(_earlier(folder) / new.fingerprint).exists()):
            return False
    incoming = folder.with_name(f".{folder.name}.incoming")
    try:
        for name, entry in files.items():
            (incoming / name).parent.mkdir(parents=True, exist_ok=True)
            with (incoming / name).open("wb") as file:
                file.writelines(entry.read() if entry.read else ())
        write_receipt(incoming, new)
    finally:
        _finish(incoming)
    return True


def _is_older(new: Receipt, old: Receipt, seen: bool) -> bool:
    if new.submitted_at and old.submitted_at and new.submitted_at != old.submitted_at:
        return new.submitted_at < old.submitted_at
    if new.lms == old.lms and new.order and old.order and new.order != old.order:
        return new.order < old.order
    if new.origin and new.origin == old.origin:  # the same folder, changed since
        return False
    return seen or (not old.refusal and (new.dated, new.order) < (old.dated, old.order))


def _finish(incoming: Path) -> None:
    """Puts a copy in place if it is whole, as its receipt shows, and otherwise discards it."""
    folder = incoming.with_name(incoming.name[1:].removesuffix(".incoming"))
    if not (incoming / RECEIPT_FILE).exists():
        shutil.rmtree(incoming, ignore_errors=True)
        return
    if folder.exists():
        name = read_receipt(folder).fingerprint or "first"
        places = (_earlier(folder) / (f"{name}-{n}" if n else name) for n in count())
        _earlier(folder).mkdir(exist_ok=True)
        folder.rename(next(place for place in places if not place.exists()))
    incoming.rename(folder)


def _earlier(folder: Path) -> Path:
    return folder.with_name(folder.name + EARLIER)
