"""Brings the record, and nbgrader's view of it, up to date with what needs no regrade."""

from msgspec.structs import replace

from regcourse.collect.folder import folder_digest, folder_stamp
from regcourse.collect.receipt import read_receipt
from regcourse.course import Course
from regcourse.files import write_whole
from regcourse.record.access import has_record, reading, writing
from regcourse.record.findings import Finding, load_findings, store_findings
from regcourse.record.hand_in import copy_bookkeeping, with_hand_in
from regcourse.record.outline import load_outline
from regcourse.standing.ledger import Ledger

STUDENTS_AT_ONCE = 100  # so that a marker's save never waits long


def findings_of(course: Course, name: str) -> dict[str, Finding]:
    if not has_record(course):
        return {}
    with reading(course) as db:
        return load_findings(db, course, name, load_outline(db, name))


def refresh_receipts(course: Course, name: str) -> None:
    """For work whose files are still those that were graded."""
    ledger = Ledger(course, name)
    with course.lock:
        changed = {}
        for student, old in findings_of(course, name).items():
            if (new := _refreshed(ledger, old)) != old:
                changed[student] = new
                if new.files == new.latest and not new.result.refusal:
                    copy_bookkeeping(course, name, student)
        if changed:
            with writing(course) as db:
                store_findings(db, name, changed.values())
                ledger.show_in_nbgrader(db, changed)


def _refreshed(ledger: Ledger, finding: Finding) -> Finding:
    folder = ledger.course.submitted / finding.result.student / ledger.assignment
    if not folder.is_dir():
        return finding
    if not finding.latest:  # of format 1
        attempt = finding.receipt.fingerprint
        if not attempt or attempt != read_receipt(folder).fingerprint:
            return finding
    elif (stamp := folder_stamp(folder)) != finding.stamp:
        if folder_digest(folder) != finding.latest:
            return finding
        finding = replace(finding, stamp=stamp)
    return with_hand_in(ledger.course, ledger.assignment, ledger.settings.timezone, finding)


def refresh_nbgrader(ledger: Ledger, students: list[str]) -> None:
    """Late penalties there follow course.toml and people's points only when we write them."""
    state, shown = ledger.state(), ledger.course.state / "cache" / f"{ledger.assignment}.shown"
    if shown.exists() and shown.read_text() == state:
        return
    for start in range(0, len(students), STUDENTS_AT_ONCE):
        with writing(ledger.course) as db:
            ledger.show_in_nbgrader(db, students[start : start + STUDENTS_AT_ONCE])
    write_whole(shown, state)
