"""`regcourse grade`: decides what needs grading, has it graded, and records the results."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from regcourse.assignment.inputs import Inputs, read_inputs
from regcourse.collect.folder import read_submission
from regcourse.course import Course
from regcourse.errors import CourseError, Refusal
from regcourse.findings.result import Graded, Result
from regcourse.isolation.sandbox import course_sandbox
from regcourse.pool import as_finished, open_pool
from regcourse.reasons.collecting import NothingToGrade
from regcourse.record.backups import back_up
from regcourse.record.findings import Finding
from regcourse.record.missing import missing_notes
from regcourse.record.source import take_up_source
from regcourse.run.launch import prepare
from regcourse.standing.ledger import Ledger
from regcourse.standing.model import Standing
from regcourse.standing.notes import class_notes, stray_notes
from regcourse.standing.refresh import findings_of, refresh_nbgrader, refresh_receipts
from regcourse.standing.saving import Saver
from regcourse.standing.work import Work, handed_in

SAVE_SECONDS = 2
SAVE_COUNT = 50
Progress = Callable[[Iterable[Any], int], Iterable[Any]]


@dataclass
class Options:
    jobs: int | None = None
    confined: bool = True
    scheduler: str | None = None  # by default, course.toml's
    force: bool = False
    students: str = "*"
    excluded: Collection[str] = ()
    progress: Progress = lambda items, total: items

    def includes(self, student: str) -> bool:
        chosen = student == self.students or fnmatchcase(student, self.students)
        return chosen and student not in self.excluded


@dataclass
class Outcome:
    standings: list[Standing]
    graded_now: int
    notes: list[str] = field(default_factory=list)

    @property
    def results(self) -> list[Result]:
        return [standing.result for standing in self.standings]


def grade(course: Course, name: str, options: Options) -> Outcome:
    ledger = Ledger(course, name)
    with course.lock:
        notes = missing_notes(course) + stray_notes(course, name)
        back_up(course)
        ledger.require_one_policy()
        inputs = read_inputs(course, name)
        everyone = handed_in(course, name, inputs)
        work = {student: everyone[student] for student in filter(options.includes, everyone)}
        if not work:
            advice = (
                f"There is nothing in {course.submitted.name}/<student>/{name}/. Give the LMS "
                f"download or a folder of notebooks: `regcourse grade {name} submissions.zip`."
            )
            raise CourseError("\n".join([*notes, advice]))
        findings = findings_of(course, name)
        current = {
            student
            for student, finding in findings.items()
            if student in work
            and (finding.result.digest, finding.confined)
            == (work[student].digest, options.confined)
            and _has_notebooks(course, name, inputs, finding)
        }
        todo = {s: work[s] for s in work if options.force or s not in current}
        if todo:
            _grade_and_record(ledger, inputs, options, todo)
        refresh_receipts(course, name)
        refresh_nbgrader(ledger, sorted(findings.keys() - todo.keys()))
        standings = ledger.standings()
    notes += class_notes(ledger, standings)
    return Outcome([s for s in standings if s.student in work], len(todo), notes)


def _has_notebooks(course: Course, name: str, inputs: Inputs, finding: Finding) -> bool:
    folder = course.autograded / finding.result.student / name
    notebooks = (folder / f"{notebook}.ipynb" for notebook in inputs.notebooks)
    return bool(finding.result.refusal) or all(path.exists() for path in notebooks)


def _grade_and_record(
    ledger: Ledger, inputs: Inputs, options: Options, todo: dict[str, Work]
) -> None:
    course, name = ledger.course, ledger.assignment
    scheduler = options.scheduler or ledger.settings.scheduler
    if not scheduler:
        prepare(data.decode(errors="replace") for data in inputs.notebooks.values())
    # These are slow to import, which a run with nothing to do must not pay.
    from regcourse.assignment.prepare import load_assignment
    from regcourse.worker import grade_submission, prove_solution

    assignment = load_assignment(course, name, inputs)
    sandbox = course_sandbox(course, options.confined)
    with open_pool(options.jobs, scheduler) as (pool, width):
        proof = pool.submit(prove_solution, assignment, sandbox)
        take_up_source(course, assignment)
        # Only an inline test can be held. With none, students need not wait for the proof.
        tests = [test for template in assignment.templates for test in template.tests.values()]
        held = {} if all(test.parts for test in tests) else proof.result()

        def start(student: str) -> Future[Graded]:
            try:
                files = read_submission(course.submitted / student / name)
            except Refusal as refusal:
                refused: Future[Graded] = Future()
                result = Result(student, assignment.max_score, refusal=NothingToGrade(str(refusal)))
                refused.set_result(Graded(result))
                return refused
            return pool.submit(grade_submission, assignment, sandbox, student, files, list(held))

        saver = Saver(ledger, assignment, todo, options.confined, list(held.values()))
        finished = as_finished(map(start, todo), 2 * width)
        for batch in _batches(options.progress(finished, len(todo))):
            proof.result()
            saver.save(batch)


def _batches(finished: Iterable[Graded]) -> Iterator[list[Graded]]:
    batch, started = [], time.monotonic()
    for graded in finished:
        batch.append(graded)
        if len(batch) == SAVE_COUNT or time.monotonic() - started > SAVE_SECONDS:
            yield batch
            batch, started = [], time.monotonic()
    yield batch
