"""Keeps an assignment's prepared notebooks. A file that is missing or damaged is just a miss."""

import hashlib
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import msgspec

from regcourse.assignment.model import Assignment, Template
from regcourse.course import Course
from regcourse.files import write_whole


def _file(course: Course, name: str) -> Path:
    return course.state / "templates" / f"{name}.jsonl"


def _seal(course: Course, digest: str, notebooks: list[str], content: bytes) -> bytes:
    """A hash of the templates and of all that they were made from."""
    # The formgrader brings settings from other files. Asking for a section makes an empty one.
    settings = sorted((name, repr(section)) for name, section in course.config.items() if section)
    autotests = course.root / "autotests.yml"
    shared = autotests.read_bytes() if autotests.is_file() else b""
    origin = ascii((digest, notebooks, settings, shared, version("nbgrader")))
    return hashlib.sha256(origin.encode() + content).hexdigest().encode()


def cached_templates(
    course: Course, name: str, digest: str, notebooks: list[str]
) -> list[Template]:
    """Empty on a miss."""
    with suppress(OSError):
        seal, _, content = _file(course, name).read_bytes().partition(b"\n")
        if seal.strip(b'"') == _seal(course, digest, notebooks, content):
            return msgspec.json.decode(content, type=list[Template])
    return []


def keep_templates(course: Course, assignment: Assignment) -> None:
    with suppress(OSError, UnicodeError):
        content = msgspec.json.encode(assignment.templates)
        seal = _seal(course, assignment.digest, [t.name for t in assignment.templates], content)
        write_whole(_file(course, assignment.name), b'"%s"\n%s' % (seal, content))
