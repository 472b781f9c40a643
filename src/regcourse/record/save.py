"""Saves graded work in an order that a kill at any moment cannot harm.

A result's digest is cleared first and written last, so half-saved work is graded again.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from regcourse.assignment.model import Assignment
from regcourse.collect.receipt import BOOKKEEPING
from regcourse.course import Course
from regcourse.files import write_whole
from regcourse.findings.result import Graded, Result
from regcourse.reasons.deciding import StoredWording
from regcourse.record.gradebook import ScoreWriter
from regcourse.record.results import save_result

KEPT = "The earlier result stands, because the latest hand-in could not be graded: "


def _write_files(course: Course, assignment: Assignment, graded: Graded) -> None:
    place = f"{graded.result.student}/{assignment.name}"
    folder = course.autograded / place
    notebooks = {f"{name}.ipynb": data for name, data in graded.notebooks.items()}
    for name, data in (assignment.support | notebooks).items():
        write_whole(folder / name, data)
    # The time of the attempt that was graded. nbgrader's exchange needs these files too.
    for name in BOOKKEEPING:
        if (path := course.submitted / place / name).is_file() and not path.is_symlink():
            write_whole(folder / name, path.read_bytes())
        else:
            (folder / name).unlink(missing_ok=True)


def save_batch(
    course: Course,
    assignment: Assignment,
    writer: ScoreWriter,
    batch: Sequence[Graded],
    earlier: Mapping[str, Result],
) -> list[Result]:
    scored = [graded for graded in batch if graded.notebooks]
    for graded in scored:
        result = graded.result
        if before := earlier.get(result.student):
            save_result(course, assignment.name, replace(before, digest=""))
        _write_files(course, assignment, graded)
    if scored:
        writer.write(scored)
    results = []
    for graded in batch:
        result, before = graded.result, earlier.get(graded.result.student)
        if (
            result.refusal
            and before
            and before.status != "refused"
            and result.student in writer.submissions
        ):
            result = replace(
                before, doubts=[StoredWording(KEPT + result.reason)], digest=result.digest
            )
        save_result(course, assignment.name, result)
        results.append(result)
    return results
