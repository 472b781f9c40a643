"""What the instructor is told after grading, besides each student's status."""

from regcourse.course import SETTINGS_FILE, Course
from regcourse.record.access import reading
from regcourse.record.database import storable
from regcourse.standing.ledger import Ledger
from regcourse.standing.model import Standing

MOST_NAMED = 10


def stray_notes(course: Course, name: str) -> list[str]:
    known, top = set(course.assignments()), course.submitted
    strays = [
        f"{path.parent.name}/{path.name}"
        for path in top.glob("[!.]*/[!.]*")
        if path.name.removesuffix(".earlier") not in known and not (path.parent / name).exists()
    ] + [path.name for path in top.glob("[!.]*") if path.is_file()]
    unreadable = [path.name for path in top.glob("*") if path.name != storable(path.name)]
    causes = {
        f"it is not in {top.name}/<student>/<assignment>/": strays,
        "its folder's name is not valid text, and needs renaming": unreadable,
    }
    return [
        f"Not graded, as {cause}: {', '.join(sorted(names)[:MOST_NAMED])}"
        for cause, names in causes.items()
        if names
    ]


def class_notes(ledger: Ledger, standings: list[Standing]) -> list[str]:
    newest = [standing.student for standing in standings if not standing.result.refusal][:1]
    with reading(ledger.course) as db:
        snapshot = ledger.snapshot(db, newest)
    notes = [note for finding in snapshot.findings.values() for note in finding.notes]
    if unknown := snapshot.deadlines.unknown_students({s.student: s.receipt for s in standings}):
        notes.append(f"{SETTINGS_FILE} names students who handed in nothing: {', '.join(unknown)}")
    if unchecked := sum(standing.lateness.unchecked for standing in standings):
        notes.append(f"{unchecked} submissions came with no time, so they count as on time.")
    again = [
        f"  {standing.student}: {cell.outdated.for_instructor()}"
        for standing in standings
        for cell in standing.cells
        if cell.outdated and cell.pending
    ]
    if again:
        command = f"regcourse mark {ledger.assignment}"
        notes += [f"{len(again)} mark(s) need another look: `{command}`.", *again[:MOST_NAMED]]
    return notes
