"""The one zip that students get."""

import io
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from regcourse.course import Course
from regcourse.release.pins import ENVIRONMENT, pinned_environment, requirements

BUNDLE = Path("dist/student-bundle.zip")
TOP = "course"
ASSIGNMENTS = "assignments"


def lecture_files(course: Course) -> dict[str, bytes]:
    paths = sorted(course.lectures.glob("[!.]*.ipynb"))
    return {f"notebooks/{path.name}": path.read_bytes() for path in paths}


def _set_up_files(course: Course) -> dict[str, bytes]:
    guide, conda = course.root / "docs/students.md", course.root / ENVIRONMENT
    environment = conda.read_text("utf-8-sig", errors="replace") if conda.exists() else ""
    files = {"requirements.txt": requirements(environment).encode()}
    if environment:
        files["environment.yml"] = pinned_environment(environment).encode()
    if guide.exists():
        files["README.md"] = guide.read_bytes()
    return files


def bundle_content(course: Course, releases: Mapping[str, Mapping[str, bytes]]) -> bytes:
    """Only named things go in, so nothing that lies about in the course can leak."""
    files = lecture_files(course) | _set_up_files(course)
    for assignment, release in releases.items():
        files |= {f"{ASSIGNMENTS}/{assignment}/{name}": data for name, data in release.items()}
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in sorted(files.items()):
            entry = ZipInfo(f"{TOP}/{name}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return content.getvalue()
