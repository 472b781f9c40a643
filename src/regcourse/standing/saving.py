"""Saves graded work, in an order that a kill at any moment cannot harm.

A finding's digest is cleared before its notebooks are replaced, and is set in the transaction that
stores the new finding. So half-saved work is graded again.
"""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from regcourse.assignment.model import Assignment
from regcourse.files import write_whole
from regcourse.findings.result import Graded
from regcourse.reasons.deciding import EarlierResultStands
from regcourse.record.access import writing
from regcourse.record.answer_text import text_hashes, unchanged_keys
from regcourse.record.database import Database
from regcourse.record.decisions import last_id, rename_answers
from regcourse.record.findings import Finding, answer_hashes, load_findings, store_findings
from regcourse.record.hand_in import copy_bookkeeping, with_hand_in
from regcourse.record.outline import outline_of
from regcourse.standing.ledger import Ledger
from regcourse.standing.work import Work


@dataclass
class Saver:
    ledger: Ledger
    assignment: Assignment
    work: Mapping[str, Work]
    confined: bool
    notes: list[str]  # about the tests

    def __post_init__(self) -> None:
        self.course, self.name = self.ledger.course, self.assignment.name
        self.outline = outline_of(self.assignment)

    def save(self, batch: Sequence[Graded]) -> None:
        students = [graded.result.student for graded in batch]
        with writing(self.course) as db:
            earlier = load_findings(db, self.course, self.name, self.outline, students)
            for graded in batch:
                if graded.notebooks and (before := earlier.get(graded.result.student)):
                    self._unsettle(db, before)
        findings = [self._finding(graded, earlier.get(graded.result.student)) for graded in batch]
        for graded in batch:
            if graded.notebooks:
                self._write(graded.result.student, self.assignment.support)
                copy_bookkeeping(self.course, self.name, graded.result.student)
        with writing(self.course) as db:
            # Inside the transaction, so that no marker is handed the old text as the new answer.
            for graded, finding in zip(batch, findings, strict=True):
                student = graded.result.student
                self._write(student, {f"{n}.ipynb": data for n, data in graded.notebooks.items()})
                if student in earlier:
                    self._carry_decisions(db, earlier[student], finding, graded)
            store_findings(db, self.name, findings)
            self.ledger.show_in_nbgrader(db, students)

    def _unsettle(self, db: Database, finding: Finding) -> None:
        """Its notebooks are about to be replaced, and may be the only trace of what was marked."""
        student = finding.result.student
        if not finding.answers:
            paths = (self.course.autograded / student / self.name).glob("*.ipynb")
            finding.answers = text_hashes(self.outline, {p.stem: p.read_bytes() for p in paths})
            rename_answers(db, self.name, student, {}, finding.answers)
        finding.result.digest = ""
        store_findings(db, self.name, [finding])

    def _finding(self, graded: Graded, before: Finding | None) -> Finding:
        result, work = graded.result, self.work[graded.result.student]
        result.digest = "" if result.our_fault else work.digest
        if result.refusal and before and not before.result.refusal:
            why = EarlierResultStands(result.refusal.for_instructor(), result.refusal.for_student())
            doubts = [d for d in before.result.doubts if not isinstance(d, EarlierResultStands)]
            kept = replace(before.result, doubts=[*doubts, why], digest=result.digest)
            finding = replace(before, result=kept)
        else:
            answers = answer_hashes(self.outline, result, work.files)
            finding = Finding(result, answers=answers, files=work.files, notes=self.notes)
        finding.latest, finding.stamp = work.files, work.stamp
        finding.graded_at, finding.confined = time.time(), self.confined
        return with_hand_in(self.course, self.name, self.ledger.settings.timezone, finding)

    def _carry_decisions(self, db: Database, old: Finding, new: Finding, graded: Graded) -> None:
        """A hash can change while the answer does not, as when the grader is upgraded."""
        same_attempt = old.latest == new.latest if old.latest else bool(graded.notebooks)
        new.earlier_decisions = old.earlier_decisions if same_attempt else last_id(db)
        if old.files and old.files != new.files:
            return
        same = set(new.answers)
        if not old.files:
            same &= unchanged_keys(self.outline, old, new.result, graded.notebooks)
        hashes = {key: new.answers[key] for key in same}
        rename_answers(db, self.name, new.result.student, old.answers, hashes)

    def _write(self, student: str, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            write_whole(self.course.autograded / student / self.name / name, data)
