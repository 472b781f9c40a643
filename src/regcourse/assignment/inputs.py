"""The files that decide an assignment's grades. Reading them needs no slow import."""

import hashlib
import site
import sys
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from regcourse.assignment.hidden_tests import read_test_sources
from regcourse.course import NBGRADER_CONFIG, Course

IGNORED = [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback", ".DS_Store"]


@dataclass(frozen=True)
class Inputs:
    notebooks: dict[str, bytes]
    support: dict[str, bytes]
    test_sources: dict[str, bytes]
    digest: str


def _environment() -> list[str]:
    """Python's version and each library's: installing one can change what an answer does."""
    folders = map(Path, site.getsitepackages())
    libraries = sorted(path.name for folder in folders for path in folder.glob("*.dist-info"))
    return [sys.version, *libraries]


def read_inputs(course: Course, assignment: str) -> Inputs:
    folder = course.source / assignment
    extra = course.config.CourseDirectory.get("ignore")
    ignored = IGNORED + (extra if isinstance(extra, list) else [])
    notebooks, support = {}, {}
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if path.is_file() and not any(fnmatch(p, pattern) for p in parts for pattern in ignored):
            if path.suffix != ".ipynb":
                support["/".join(parts)] = path.read_bytes()
            elif path.parent == folder:
                notebooks[path.stem] = path.read_bytes()
    sources = read_test_sources(course.root, assignment)
    around = [course.config.IncludeHeaderFooter.get(key, "") for key in ("header", "footer")]
    others = [course.root / name for name in [NBGRADER_CONFIG, "autotests.yml", *around]]
    # The grader is an input too: a fault fixed in it must not live on in old results.
    others += sorted(Path(__file__).parents[1].rglob("*.py"))
    digest = hashlib.sha256(ascii(_environment()).encode())
    for name, data in [*notebooks.items(), *support.items(), *sorted(sources.items())]:
        digest.update(ascii(name).encode() + hashlib.sha256(data).digest())
    for path in filter(Path.is_file, others):
        digest.update(path.read_bytes())
    return Inputs(notebooks, support, sources, digest.hexdigest())
