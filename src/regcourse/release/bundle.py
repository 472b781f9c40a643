"""The one zip that students get."""

import io
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from regcourse.course import Course
from regcourse.files import write_whole

BUNDLE = Path("dist/student-bundle.zip")
TOP = "course"


def write_bundle(course: Course, releases: Mapping[str, Mapping[str, bytes]]) -> Path:
    """Only named things go in, so nothing that lies about in the course can leak."""
    files = {
        f"notebooks/{path.name}": path.read_bytes() for path in course.lectures.glob("*.ipynb")
    }
    for name, source in {
        "README.md": "docs/students.md",
        "environment.yml": "docs/students-environment.yml",
    }.items():
        if (course.root / source).exists():
            files[name] = (course.root / source).read_bytes()
    for assignment, release in releases.items():
        for name, data in release.items():
            files[f"assignments/{assignment}/{name}"] = data
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in sorted(files.items()):
            entry = ZipInfo(f"{TOP}/{name}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    write_whole(course.root / BUNDLE, content.getvalue())
    return course.root / BUNDLE
