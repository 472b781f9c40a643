"""Grades the one submission in Gradescope's container. What it prints, only instructors see."""

import json
import pickle
import re
from pathlib import Path

import msgspec

from regcourse.assignment.model import Assignment
from regcourse.collect.folder import read_submission
from regcourse.errors import Refusal
from regcourse.files import write_whole
from regcourse.gradescope.job import JOB_FILE, Job
from regcourse.gradescope.results import Results, no_score, results_of
from regcourse.isolation.sandbox import Sandbox
from regcourse.judge.visible import as_released
from regcourse.record.outline import outline_of
from regcourse.standing.derive import bare_standing
from regcourse.worker import grade_submission, prove_solution, suites_of

UNFINISHED = "The autograder did not finish, so this is not your score. Tell your instructor."
_LINE_OF_CODE = re.compile(r"(?m)^\s*[^#\s]")


def prove(root: Path) -> None:
    """Run while the image is built, so that a broken one never reaches a student."""
    job = _read_job(root)
    prove_solution(job.assignment, Sandbox(job.limits, confined=False, secrets=()))
    print(f"The model solution of {job.assignment.name} passes.")


def autograde(root: Path) -> None:
    _write(root, no_score(UNFINISHED))  # stays if anything below fails
    _write(root, _results(root, _read_job(root)))


def _results(root: Path, job: Job) -> Results:
    try:
        files = read_submission(root / "submission")
    except Refusal as refusal:
        return no_score(f"Your file could not be graded. {refusal}")
    sandbox = Sandbox(job.limits, confined=True, secrets=(str(root.resolve()),))
    arguments = job.assignment, sandbox, "student", files, job.held
    visible = grade_submission(*arguments, visible_only=True).result
    full = visible if visible.refusal else grade_submission(*arguments).result
    print(f"{full.status}: {full.reason}" if full.reason else full.status)
    if full.our_fault:
        return no_score(UNFINISHED)
    standing = bare_standing(full, outline_of(job.assignment))
    return results_of(visible, _with_visible_checks(job.assignment), standing)


def _with_visible_checks(assignment: Assignment) -> set[str]:
    suites = suites_of(assignment)
    return {
        test.question
        for template in as_released(assignment).templates
        for test in template.tests.values()
        if (suites[test.question].examples if test.parts else _LINE_OF_CODE.search(test.inline))
    }


def _read_job(root: Path) -> Job:
    job: Job = pickle.loads((root / "source" / JOB_FILE).read_bytes())
    return job


def _write(root: Path, results: Results) -> None:
    # Not msgspec's own JSON, which refuses the lone surrogates that a student's text may hold.
    text = json.dumps(msgspec.to_builtins(results), indent=1, ensure_ascii=False)
    write_whole(root / "results" / "results.json", text)
