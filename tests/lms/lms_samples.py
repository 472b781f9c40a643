"""Synthetic courses, downloads and grades, small enough to need no kernel."""

import csv
import io
import json
import zipfile

from regcourse.collect.folder import read_submission
from regcourse.collect.receipt import Receipt, read_receipt
from regcourse.course import Course
from regcourse.errors import Refusal
from regcourse.findings.result import Result
from regcourse.reasons.collecting import NothingToGrade
from regcourse.standing.late import Lateness
from regcourse.standing.model import CellScore, Mark, Standing

PS1, PS2 = "ps1_metrics", "ps2_knn"


def notebook(assignment, answer=""):
    cell = {"cell_type": "code", "metadata": {}, "source": f"def only_in_{assignment}(): {answer}"}
    return json.dumps({"cells": [cell]})


def make_course(root, settings=""):
    write_tree(root, {f"source/{name}/{name}.ipynb": notebook(name) for name in (PS1, PS2)})
    (root / "course.toml").write_text(settings, encoding="utf-8")
    return Course(root)


def write_tree(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def zipped(files, day=1, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, (2024, 2, day, 12, 0, 0)), content, method)
    return buffer.getvalue()


def write_zip(path, files, day=1, method=zipfile.ZIP_DEFLATED):
    path.write_bytes(zipped(files, day, method))
    return path


def collected(course, assignment=PS1):
    """Each student's file contents as grading would read them, or the reason for refusing."""
    found = {}
    for folder in course.submitted.glob(f"*/{assignment}"):
        try:
            found[folder.parent.name] = sorted(map(bytes.decode, read_submission(folder).values()))
        except Refusal as refusal:
            found[folder.parent.name] = str(refusal)
    return found


def receipt_of(course, student, assignment=PS1):
    return read_receipt(course.submitted / student / assignment)


def snapshot(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def mark(question, score, most, written=False, **facts):
    """`score=None` is a written answer that nobody has graded."""
    automatic = None if written else facts.pop("automatic", score)
    cell = CellScore(question, PS1, question, most, automatic, score=score or 0, **facts)
    cell.pending = score is None
    return Mark(question, written, [cell])


def standing(student, code=8.0, essay=1.5, status="graded", reason="", late=None, **receipt):
    """Out of 8 + 2 points."""
    marks = {"rmse": mark("rmse", code, 8), "essay": mark("essay", essay, 2, written=True)}
    found = Standing(Result(student), Receipt(**receipt), late or Lateness(), marks)
    found.reasons = [] if status == "graded" else [NothingToGrade(reason)]
    found.refusal = found.reasons[0] if status == "refused" else None
    return found


def read_rows(path, delimiter=","):
    with path.open(encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))
