"""Everything in the record that some students' standings depend on, read at one moment."""

from regcourse.course import Course
from regcourse.record.database import Database
from regcourse.record.decisions import load_decided
from regcourse.record.findings import Students, load_findings
from regcourse.record.outline import load_outline
from regcourse.record.rubric import load_scheme
from regcourse.settings.read import Settings
from regcourse.standing.derive import derive
from regcourse.standing.late import Deadlines
from regcourse.standing.model import Standing


class Snapshot:
    def __init__(
        self,
        db: Database,
        course: Course,
        settings: Settings,
        assignment: str,
        students: Students = None,
    ) -> None:
        self.assignment = assignment
        self.outline = load_outline(db, assignment)
        self.findings = load_findings(db, course, assignment, self.outline, students)
        self.decided = load_decided(db, assignment, students)
        self.scheme = load_scheme(db, assignment)
        self.deadlines = Deadlines(course, settings, assignment, self.decided[""])

    def standing(self, student: str) -> Standing:
        finding, decided = self.findings[student], self.decided[student]
        return derive(self.outline, finding, decided, self.scheme, self.deadlines)

    def standings(self) -> list[Standing]:
        return [self.standing(student) for student in sorted(self.findings)]

    def question_of(self, key: str) -> str:
        return next((name for name, question in self.outline.items() if key in question.keys), "")
