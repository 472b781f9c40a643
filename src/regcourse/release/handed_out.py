"""Which assignments go into the bundle. The choice lasts until another is made."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile

from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.files import write_whole
from regcourse.release.bundle import ASSIGNMENTS, BUNDLE

FILE = "handed_out.txt"
_HEADER = "# The assignments in the student bundle. `regcourse build NAME...` rewrites this list."


def _in_last_bundle(course: Course) -> list[str] | None:
    """Version 0.1 kept no list, but a bundle that leaves out a released assignment was chosen."""
    try:
        with ZipFile(course.root / BUNDLE) as bundle:
            paths = [PurePosixPath(name).parts for name in bundle.namelist()]
    except (OSError, BadZipFile):
        return None
    held = {parts[2] for parts in paths if len(parts) > 2 and parts[1] == ASSIGNMENTS}
    if any(name not in held and (course.release / name).is_dir() for name in course.assignments()):
        return [name for name in course.assignments() if name in held]
    return None


def last_choice(course: Course) -> list[str] | None:
    """None if nobody has chosen yet."""
    file = course.root / FILE
    if not file.exists():
        return _in_last_bundle(course)
    lines = file.read_text("utf-8-sig", errors="replace").splitlines()
    names = {name for line in lines if (name := line.partition("#")[0].strip())}
    if unknown := names - set(course.assignments()):
        raise CourseError(
            f"{FILE} names {min(unknown)[:60]!r}, which is not a folder in {course.source.name}/. "
            "The file takes one name a line, in UTF-8. Mend it, or choose again with "
            "`regcourse build NAME...`."
        )
    return sorted(names)


def save_choice(course: Course, names: Sequence[str]) -> None:
    write_whole(course.root / FILE, "\n".join([_HEADER, *sorted(set(names)), ""]))
