"""The few facts about each student that `regcourse status` needs, kept until the record changes."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.files import write_whole
from regcourse.findings.result import Status
from regcourse.record.access import reading
from regcourse.standing.ledger import Ledger


class Summary(Struct, array_like=True):
    student: str
    status: Status
    pending: int  # questions that wait for a person
    needs_decision: bool
    fingerprint: str
    digest: str
    graded_at: float
    latest: str  # these two are the finding's
    stamp: str
    conflict: str


def summaries(course: Course, name: str) -> list[Summary]:
    ledger = Ledger(course, name)
    if not (key := ledger.state()):
        return []
    path = course.state / "cache" / f"{name}.summary"
    found = _cached(path, key)
    if found is None:
        found = _summarise(ledger)
        with suppress(OSError):  # it is only a cache, and the course may be read-only
            write_whole(path, msgspec.msgpack.encode((key, found)))
    if conflicts := dict.fromkeys(summary.conflict for summary in found if summary.conflict):
        raise CourseError("\n".join(conflicts))
    return [s for s in found if not ledger.is_withdrawn(s.student, s.status)]


def _cached(path: Path, key: str) -> list[Summary] | None:
    try:
        stored_key, found = msgspec.msgpack.decode(
            path.read_bytes(), type=tuple[str, list[Summary]]
        )
    except (OSError, msgspec.DecodeError):
        return None
    return found if stored_key == key else None


def _summarise(ledger: Ledger) -> list[Summary]:
    with reading(ledger.course) as db:
        snapshot = ledger.snapshot(db)
    found = []
    for standing in snapshot.standings():
        finding = snapshot.findings[standing.student]
        found.append(
            Summary(
                student=standing.student,
                status=standing.status,
                pending=0 if standing.refusal else len(standing.pending),
                needs_decision=standing.needs_decision,
                fingerprint=standing.fingerprint,
                digest=finding.result.digest,
                graded_at=finding.graded_at,
                latest=finding.latest,
                stamp=finding.stamp,
                conflict=standing.lateness.conflict,
            )
        )
    return found
