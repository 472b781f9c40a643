"""dist/<assignment>-feedback.zip, for the LMS's bulk upload."""

from collections import Counter, defaultdict
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from regcourse.assignment.model import Assignment
from regcourse.collect.names import some_of
from regcourse.course import Course
from regcourse.returning.addresses import UPLOAD, NoAddress, address
from regcourse.returning.notebook import feedback_notebook
from regcourse.returning.sent import last_sent, remember
from regcourse.standing.model import Standing
from regcourse.standing.work import ungraded


def write_bundle(
    course: Course, assignment: Assignment, standings: list[Standing], changed_only: bool
) -> list[str]:
    """Returns notes for the instructor."""
    name = assignment.name
    sources: Counter[str] = Counter(standing.receipt.lms for standing in standings)
    lms = max(UPLOAD, key=lambda each: sources[each])
    if not sources[lms]:
        return [_without_a_zip(name)] if sources["Blackboard"] else []
    sent, waiting = last_sent(course, name, "zip"), set(ungraded(course, name))
    left_out = defaultdict(list)
    chosen: dict[str, Standing] = {}
    unchanged, sent.owed = 0, set(waiting)
    for student in sorted(waiting):
        left_out[f"not graded as it now is (run `regcourse grade {name}`)"].append(student)
    for standing in (standing for standing in standings if standing.student not in waiting):
        why = _why_unfinished(standing, name)
        try:
            place = address(standing.receipt, name, lms)
        except NoAddress as error:
            left_out[why or str(error)].append(standing.student)
            continue
        sent.owed.add(standing.student)
        if why:
            left_out[why].append(standing.student)
        elif changed_only and sent.fingerprints.get(standing.student) == standing.fingerprint:
            unchanged += 1
        else:
            chosen[place] = standing
    path = course.root / "dist" / f"{name}-feedback.zip"
    _write_zip(course, assignment, chosen, path)
    sent.fingerprints |= {standing.student: standing.fingerprint for standing in chosen.values()}
    remember(course, name, "zip", sent)
    notes = [
        f"Left out of the zip, {why}: {some_of(students, len(students))}."
        for why, students in left_out.items()
    ]
    if unchanged:
        notes.append(f"Left out of the zip, unchanged since the last one: {unchanged} student(s).")
    shown = path.relative_to(course.root)
    if not chosen:
        return [*notes, f"Wrote {shown}, but it holds nobody. There is nothing to upload."]
    return [*notes, f"Wrote {shown}, for {len(chosen)} student(s). {UPLOAD[lms]}"]


def _without_a_zip(name: str) -> str:
    return (
        "Blackboard has no bulk upload of files. Download this one column with its comments, and "
        f"`regcourse export {name} --sheet FILE` puts a summary into each student's."
    )


def _why_unfinished(standing: Standing, name: str) -> str:
    if standing.refusal and standing.needs_decision:
        return f"refused (accept that, or mark it by hand, in `regcourse mark {name}`)"
    if standing.needs_decision:
        return f"waiting for review (run `regcourse mark {name}`)"
    if standing.pending and not standing.refusal:
        return f"written answers are still to mark (run `regcourse mark {name}`)"
    return ""


def _write_zip(
    course: Course, assignment: Assignment, chosen: dict[str, Standing], path: Path
) -> None:
    path.parent.mkdir(exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    with ZipFile(partial, "w", ZIP_DEFLATED) as archive:
        for place, standing in chosen.items():
            archive.writestr(place, _content(course, assignment, standing, place))
    partial.replace(path)


def _content(course: Course, assignment: Assignment, standing: Standing, place: str) -> bytes:
    name = assignment.name
    if place.endswith(".html"):
        return (course.feedback / standing.student / name / f"{name}.html").read_bytes()
    notebook = feedback_notebook(assignment, standing, course.autograded / standing.student / name)
    if place.endswith(".ipynb"):
        return notebook
    with ZipFile(wrapped := BytesIO(), "w") as archive:
        archive.writestr(f"{name}-feedback.ipynb", notebook)
    return wrapped.getvalue()
