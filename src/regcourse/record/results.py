"""What grading found for each student. The gradebook has no place for statuses and hints."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.files import write_whole
from regcourse.findings.result import QuestionResult

FORMAT = 1
Status = Literal["graded", "review", "refused"]


@dataclass
class Result:
    student: str
    status: Status
    reason: str = ""
    max_score: float = 0.0
    questions: dict[str, QuestionResult] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)  # a hash of each hand-graded answer
    rewritten: list[str] = field(default_factory=list)  # those that a resubmission changed
    digest: str = ""  # of the work and the tests; empty means "grade again"

    @property
    def score(self) -> float | None:
        """The automatic points."""
        if self.status == "refused":
            return None
        return float(sum(question.score for question in self.questions.values()))

    def public(self) -> dict[str, Any]:
        """The record that `grade --json` prints."""
        return {
            "student": self.student,
            "status": self.status,
            "reason": self.reason,
            "score": self.score,
            "max_score": self.max_score,
            "questions": {
                name: {"score": q.score, "max_score": q.max_score, "hint": q.hint}
                for name, q in self.questions.items()
            },
        }


@dataclass
class Graded:
    """What a worker hands back. Cells are named by (notebook, grade_id)."""

    result: Result
    notebooks: dict[str, bytes] = field(default_factory=dict)
    scores: dict[tuple[str, str], float | None] = field(default_factory=dict)  # None: for a person
    blank: set[tuple[str, str]] = field(default_factory=set)
    our_fault: bool = False


def _folder(course: Course, assignment: str) -> Path:
    return course.state / "results" / assignment


def save_result(course: Course, assignment: str, result: Result) -> None:
    text = json.dumps({"format": FORMAT, **asdict(result)})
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
        fields["questions"] = {name: QuestionResult(**q) for name, q in fields["questions"].items()}
        results[fields["student"]] = Result(**fields)
    return results
