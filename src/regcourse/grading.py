"""`regcourse grade`: decides what needs grading, has it graded, and records the results."""

import hashlib
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from regcourse.assignment.inputs import Inputs, read_inputs
from regcourse.collect.folder import folder_digest, read_submission
from regcourse.collect.receipt import read_receipt
from regcourse.course import Course
from regcourse.errors import CourseError, Refusal
from regcourse.files import write_whole
from regcourse.findings.result import Graded, Result
from regcourse.pool import as_finished, open_pool
from regcourse.reasons.collecting import NothingToGrade
from regcourse.record.results import load_results
from regcourse.run.launch import prepare
from regcourse.run.limits import course_sandbox, read_limits
from regcourse.standing.late import Deadlines
from regcourse.standing.model import standing_of

SAVE_SECONDS = 2
SAVE_COUNT = 50
Progress = Callable[[Iterable[Any], int], Iterable[Any]]


@dataclass
class Options:
    jobs: int | None = None
    confined: bool = True
    scheduler: str | None = None
    force: bool = False
    students: str = "*"
    excluded: Collection[str] = ()
    progress: Progress = lambda items, total: items


@dataclass
class Outcome:
    results: list[Result]
    graded_now: int
    notes: list[str] = field(default_factory=list)


def submitters(course: Course, name: str) -> list[str]:
    folders = course.submitted.glob(f"[!.]*/{name}/")
    return sorted(folder.parent.name for folder in folders if folder.is_dir())


def work_digests(course: Course, name: str, inputs: Inputs) -> dict[str, str]:
    """For each student, a hash of everything that decides their result."""
    shared, digests = (inputs.digest, read_limits(course)), {}
    for student in submitters(course, name):
        folder = course.submitted / student / name
        parts = (shared, folder_digest(folder), read_receipt(folder))
        digests[student] = hashlib.sha256(ascii(parts).encode()).hexdigest()
    return digests


def _gradebook_stamp(course: Course) -> str:
    """Unchanged only if the gradebook still holds what we last put there."""
    file = Path(course.db_url.removeprefix("sqlite:///"))
    state = (file.stat().st_mtime_ns, file.stat().st_size) if file.is_file() else time.time()
    return ascii((state, course.settings))


def _strays(course: Course, name: str) -> list[str]:
    known = set(course.assignments())
    strays = [
        f"{path.parent.name}/{path.name}"
        for path in course.submitted.glob("[!.]*/[!.]*")
        if path.name.removesuffix(".earlier") not in known and not (path.parent / name).exists()
    ] + [path.name for path in course.submitted.glob("[!.]*") if path.is_file()]
    note = f"Not graded, as it is not in {course.submitted.name}/<student>/<assignment>/: "
    return [note + ", ".join(sorted(strays)[:10])] if strays else []


def grade(course: Course, name: str, options: Options) -> Outcome:
    deadlines = Deadlines(course, name)
    with course.lock:
        inputs = read_inputs(course, name)
        everyone = work_digests(course, name, inputs)
        wanted = options.students
        chosen = (
            student for student in everyone if student == wanted or fnmatchcase(student, wanted)
        )
        digests = {s: everyone[s] for s in chosen if s not in options.excluded}
        if not digests:
            raise CourseError(
                f"There is nothing in {course.submitted.name}/<student>/{name}/. Give the LMS "
                f"download or a folder of notebooks: `regcourse grade {name} submissions.zip`."
            )
        results = load_results(course, name)

        def is_current(student: str) -> bool:
            result, folder = results.get(student), course.autograded / student / name
            if options.force or not result or result.digest != digests[student]:
                return False
            files = (folder / f"{notebook}.ipynb" for notebook in inputs.notebooks)
            return result.status == "refused" or all(file.exists() for file in files)

        todo = {student for student in digests if not is_current(student)}
        stamp = course.state / "results" / name / "gradebook.stamp"
        if todo or not stamp.exists() or stamp.read_text() != _gradebook_stamp(course):
            todo = _grade_and_record(course, name, inputs, options, digests, results, todo)
            if digests == everyone:
                write_whole(stamp, _gradebook_stamp(course))
    standings = [standing_of(course, name, results[student], deadlines) for student in digests]
    notes = _strays(course, name)
    if unknown := deadlines.unknown_students(everyone):
        notes.append(f"course.toml names students who handed in nothing: {', '.join(unknown)}")
    if unchecked := sum(standing.lateness.unchecked for standing in standings):
        notes.append(f"{unchecked} submissions came with no time, so they count as on time.")
    return Outcome([standing.result for standing in standings], len(todo), notes)


def _grade_and_record(
    course: Course,
    name: str,
    inputs: Inputs,
    options: Options,
    digests: dict[str, str],
    results: dict[str, Result],
    todo: set[str],
) -> set[str]:
    if todo and not options.scheduler:
        prepare()
    # These take seconds to import, which a run with nothing to do must not pay.
    from regcourse.assignment.prepare import load_assignment
    from regcourse.record.cell_rows import sync_cells
    from regcourse.record.gradebook import ScoreWriter, open_gradebook
    from regcourse.record.save import save_batch
    from regcourse.standing.class_standings import read_standings
    from regcourse.worker import grade_submission, prove_solution

    assignment = load_assignment(course, name, inputs)
    sandbox = course_sandbox(course, options.confined)
    with open_pool(options.jobs, options.scheduler) as (pool, width):
        proof = pool.submit(prove_solution, assignment, sandbox) if todo else None

        def start(student: str) -> Future[Graded]:
            try:
                files = read_submission(course.submitted / student / name)
            except Refusal as refusal:
                refused: Future[Graded] = Future()
                result = Result(student, assignment.max_score, refusal=NothingToGrade(str(refusal)))
                refused.set_result(Graded(result))
                return refused
            return pool.submit(grade_submission, assignment, sandbox, student, files)

        with open_gradebook(course) as gradebook:
            if proof:
                proof.result()
            sync_cells(gradebook, assignment)
            writer = ScoreWriter(gradebook, assignment)
            scored = {s for s in digests if s in results and results[s].status != "refused"}
            todo |= scored - writer.submissions.keys()
            finished = as_finished(map(start, sorted(todo)), 2 * width)
            for batch in _batches(options.progress(finished, len(todo))):
                for graded in batch:
                    graded.result.digest = (
                        "" if graded.result.our_fault else digests[graded.result.student]
                    )
                saved = save_batch(course, assignment, writer, batch, results)
                results |= {result.student: result for result in saved}
            read_standings(course, gradebook, assignment)
    return todo


def _batches(finished: Iterable[Graded]) -> Iterator[list[Graded]]:
    batch, started = [], time.monotonic()
    for graded in finished:
        batch.append(graded)
        if len(batch) == SAVE_COUNT or time.monotonic() - started > SAVE_SECONDS:
            yield batch
            batch, started = [], time.monotonic()
    yield batch
