"""What grading found for each student. The gradebook has no place for statuses and hints."""

import json
from pathlib import Path
from typing import Any

import msgspec

from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.files import write_whole
from regcourse.findings.result import Result

FORMAT = 2


def public(result: Result) -> dict[str, Any]:
    """The record that `grade --json` prints."""
    return {
        "student": result.student,
        "status": result.status,
        "reason": result.reason,
        "score": result.score,
        "max_score": result.max_score,
        "questions": {
            name: {"score": q.score, "max_score": q.max_score, "hint": q.hint}
            for name, q in result.questions.items()
        },
    }


def _folder(course: Course, assignment: str) -> Path:
    return course.state / "results" / assignment


def save_result(course: Course, assignment: str, result: Result) -> None:
    text = json.dumps({"format": FORMAT, **msgspec.to_builtins(result)})
    write_whole(_folder(course, assignment) / f"{result.student}.json", text)


def load_results(course: Course, assignment: str) -> dict[str, Result]:
    results = {}
    for path in sorted(_folder(course, assignment).glob("*.json")):
        try:
            fields = json.loads(path.read_bytes())
        except ValueError:
            continue  # cut short by a power failure; the next run grades this student again
        if fields.pop("format") != FORMAT:
            raise CourseError(f"{path} was written by a newer regcourse. Upgrade regcourse.")
        results[fields["student"]] = msgspec.convert(fields, Result)
    return results
