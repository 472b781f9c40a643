"""One assignment's standings, and the way to add a person's decisions to them."""

import math
from collections.abc import Collection, Sequence
from pathlib import Path

from regcourse.course import NBGRADER_CONFIG, Course
from regcourse.errors import CourseError
from regcourse.points import points as written
from regcourse.record import decisions, rubric
from regcourse.record.access import has_record, reading, writing
from regcourse.record.database import Database, short_hash
from regcourse.record.decisions import Decided, Decision
from regcourse.record.findings import Students
from regcourse.record.outline import load_outline
from regcourse.record.rubric import BankComment, RubricItem
from regcourse.settings.read import read_settings
from regcourse.standing.changes import Change, Clash
from regcourse.standing.checking import decisions_for
from regcourse.standing.late import Deadlines
from regcourse.standing.mirror import mirror
from regcourse.standing.model import Standing
from regcourse.standing.snapshot import Snapshot


class Ledger:
    """Each call has a connection of its own and takes no course lock, so threads can share it."""

    def __init__(self, course: Course, assignment: str) -> None:
        self.course, self.assignment = course, assignment
        self.settings = read_settings(course)

    def snapshot(self, db: Database, students: Students = None) -> Snapshot:
        return Snapshot(db, self.course, self.settings, self.assignment, students)

    def standings(self, students: Students = None) -> list[Standing]:
        """It stops if course.toml and nbgrader disagree about lateness."""
        if not has_record(self.course):
            return []
        with reading(self.course) as db:
            snapshot = self.snapshot(db, students)
        standings = [s for s in snapshot.standings() if not self.is_withdrawn(s.student, s.status)]
        if conflicts := dict.fromkeys(filter(None, (s.lateness.conflict for s in standings))):
            raise CourseError("\n".join(conflicts))
        return standings

    def require_one_policy(self) -> None:
        """Stops on a conflict that concerns the whole class, even if nobody is graded yet."""
        for_class: Decided = {}
        if has_record(self.course):
            with reading(self.course) as db:
                for_class = decisions.load_decided(db, self.assignment, [])[""]
        if conflict := Deadlines(self.course, self.settings, self.assignment, for_class).conflict:
            raise CourseError(conflict)

    def is_withdrawn(self, student: str, status: str) -> bool:
        """Refused work leaves the class when its folder is removed."""
        return (
            status == "refused" and not (self.course.submitted / student / self.assignment).exists()
        )

    def standing(self, student: str) -> Standing:
        with reading(self.course) as db:
            return self.snapshot(db, [student]).standing(student)

    def revision(self) -> str:
        """Changes with anything in the record that this assignment's standings depend on."""
        if not has_record(self.course):
            return ""
        query = """SELECT id,
            (SELECT max(serial) || ':' || count(*) FROM regcourse_finding WHERE assignment = :name),
            (SELECT max(id) || ':' || at FROM regcourse_decision WHERE assignment = :name),
            (SELECT outline FROM regcourse_outline WHERE assignment = :name),
            (SELECT count(*) FROM submitted_assignment
             WHERE assignment_id = (SELECT id FROM assignment WHERE name = :name))
            FROM regcourse_record"""
        with reading(self.course) as db:
            return short_hash(db.execute(query, {"name": self.assignment}).fetchone())

    def state(self) -> str:
        """Like `revision`, and it also changes with the settings and with this package's rules."""
        if not (revision := self.revision()):
            return ""
        files = [self.course.root / NBGRADER_CONFIG, *sorted(Path(__file__).parent.glob("*.py"))]
        contents = [path.read_bytes() for path in files if path.exists()]
        return short_hash([revision, repr(self.course.settings), contents])

    def history(self, student: str) -> list[Decision]:
        with reading(self.course) as db:
            return decisions.history(db, self.assignment, student)

    def decide(self, who: str, changes: Sequence[Change]) -> int:
        """All of the changes, or none. It gives the action's number, or 0 if nothing was new."""
        students = {change.student for change in changes}
        with writing(self.course) as db:
            now = self.snapshot(db, students)
            new = [decision for change in changes for decision in decisions_for(change, who, now)]
            if not new:
                return 0
            action = decisions.add_decisions(db, self.assignment, who, new)
            self.show_in_nbgrader(db, students)
        return action

    def undo(self, who: str, action: int) -> None:
        with writing(self.course) as db:
            made = decisions.of_action(db, self.assignment, action)
            students = {decision.student for decision in made}
            now = self.snapshot(db, students)
            for decision in made:
                latest = now.decided[decision.student][decision.kind, decision.subject]
                if latest.action != action:
                    message = f"That cannot be undone, because {latest.who} has changed it since."
                    question = now.question_of(decision.subject)
                    raise Clash(message, now.standing(decision.student), question)
            if made:
                decisions.mark_undone(db, self.assignment, who, action)
                self.show_in_nbgrader(db, students)

    def show_in_nbgrader(self, db: Database, students: Students = None) -> None:
        mirror(db, self.snapshot(db, students))

    def rubric(self, question: str) -> list[RubricItem]:
        with reading(self.course) as db:
            return rubric.load_scheme(db, self.assignment).rubrics[self._key(db, question)]

    def set_rubric(self, question: str, items: Sequence[tuple[str, float]]) -> list[RubricItem]:
        with writing(self.course) as db:
            if rubric.store_rubric(db, self.assignment, self._key(db, question), items):
                marked = decisions.students_with(db, self.assignment, "items")
                self._edited(db, "source", f"the rubric of {question}", marked)
        return self.rubric(question)

    def edit_item(self, who: str, id: int, points: float) -> None:
        with writing(self.course) as db:
            if not math.isfinite(points):
                raise CourseError("An item's points are a number.")
            if not rubric.set_item_points(db, self.assignment, id, points):
                raise CourseError(f"{self.assignment} has no such rubric item.")
            users = decisions.students_with(db, self.assignment, "items", id)
            self._edited(db, who, f"item {id}: {written(points)}", users)

    def comments(self, question: str) -> list[BankComment]:
        with reading(self.course) as db:
            return rubric.bank_of(db, self.assignment, self._key(db, question))

    def add_comment(self, question: str, text: str) -> BankComment:
        with writing(self.course) as db:
            return rubric.add_to_bank(db, self.assignment, self._key(db, question), text)

    def edit_comment(self, who: str, id: int, text: str) -> None:
        with writing(self.course) as db:
            if not rubric.set_comment_text(db, self.assignment, id, text):
                raise CourseError(f"The bank of {self.assignment} has no such comment.")
            users = decisions.students_with(db, self.assignment, "bank", id)
            self._edited(db, who, f"comment {id}: {text}", users)

    def _edited(self, db: Database, who: str, what: str, students: Collection[str]) -> None:
        decisions.add_decisions(db, self.assignment, who, [Decision("", "edit", text=what)])
        self.show_in_nbgrader(db, students)

    def _key(self, db: Database, question: str) -> str:
        if found := load_outline(db, self.assignment).get(question):
            return found.key
        raise CourseError(f"{self.assignment} has no question called {question!r}.")
