"""Writes the zip: two scripts, regcourse itself, the versions to install, and the assignment."""

import io
import pickle
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from regcourse.course import Course
from regcourse.files import write_whole
from regcourse.gradescope.job import JOB_FILE, Job, fitted
from regcourse.gradescope.requirements import constraints, requirements
from regcourse.isolation.sandbox import course_sandbox
from regcourse.release import pins
from regcourse.release.build import checked_release
from regcourse.worker import prove_solution

PACKAGE = Path(__file__).parents[1]
SCRIPTS = Path(__file__).with_name("scripts")
STUDENTS_ENVIRONMENT = "docs/students-environment.yml"


def make_job(course: Course, name: str) -> Job:
    assignment = checked_release(course, name).assignment
    # Only the instructor's own solution runs here, so any laptop will do.
    sandbox = course_sandbox(course, confined=False)
    return Job(assignment, fitted(sandbox.limits), prove_solution(assignment, sandbox))


def write_zip(course: Course, job: Job) -> Path:
    wanted = requirements(job.assignment, _students_packages(course))
    # Read as text, since bash cannot run a script that was checked out with CRLF.
    texts = {path.name: path.read_text("utf-8") for path in SCRIPTS.iterdir() if path.is_file()}
    texts["python-version"] = f"{sys.version_info.major}.{sys.version_info.minor}\n"
    texts["requirements.txt"] = "\n".join([*wanted, ""])
    texts["constraints.txt"] = "\n".join([*constraints(wanted), ""])
    files = {name: text.encode() for name, text in texts.items()}
    files[JOB_FILE] = pickle.dumps(job)
    for path in PACKAGE.rglob("*"):
        if path.is_file() and path.parent.name != "__pycache__":
            files[path.relative_to(PACKAGE.parent).as_posix()] = path.read_bytes()

    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in sorted(files.items()):
            entry = ZipInfo(name)
            entry.create_system = 3  # Unix, or unzip would ignore the mode
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    target = course.root / "dist" / f"{job.assignment.name}-gradescope.zip"
    write_whole(target, content.getvalue())
    return target


def _students_packages(course: Course) -> list[str]:
    file = course.root / STUDENTS_ENVIRONMENT
    environment = file.read_text("utf-8-sig") if file.exists() else ""
    return [line for line in pins.requirements(environment).splitlines() if "==" in line]
