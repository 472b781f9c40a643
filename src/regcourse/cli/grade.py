"""`regcourse grade`."""

import json
from pathlib import Path
from typing import Annotated

from filelock import Timeout
from typer import Argument, Option

from regcourse.cli.arguments import Assignment
from regcourse.course import Course
from regcourse.terminal import err, out, progress, show_notes, show_summary


def grade(
    assignment: Assignment,
    download: Annotated[
        Path | None,
        Argument(
            metavar="[ZIP_OR_FOLDER]",
            help="An LMS download or a folder of notebooks. By default, what is in submitted/.",
        ),
    ] = None,
    student: Annotated[
        str | None, Option(metavar="ID", help="Whose work a single notebook or folder is.")
    ] = None,
    jobs: Annotated[
        int | None, Option(min=1, help="Students at once. By default, the cores plus one.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print a record for each student.")] = False,
    force: Annotated[bool, Option("--force", help="Grade unchanged work again too.")] = False,
    unconfined: Annotated[
        bool, Option("--unconfined", help="Let student code do all that you can do.")
    ] = False,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Grade on this Dask scheduler's workers.")
    ] = None,
) -> None:
    """Grade what was handed in. Work that has not changed is not run again."""
    from regcourse import grading
    from regcourse.record.access import has_record
    from regcourse.standing.public import public

    course = Course(Path.cwd())
    name = course.assignment(assignment)
    try:
        course.lock.acquire(timeout=0)
    except Timeout:
        err.print("Waiting for another regcourse command in this course to finish.")
        course.lock.acquire()
    try:
        has_record(course)  # an old record is upgraded while submitted/ is still as it was
        if download:
            from regcourse.collect.collect import collect

            show_notes(collect(course, name, download, student))
        options = grading.Options(jobs, not unconfined, scheduler, force, progress=progress)
        if student and not download:
            options.students = student
        outcome = grading.grade(course, name, options)
    finally:
        course.lock.release()
    show_notes(outcome.notes)
    show_summary(err if as_json else out, outcome.standings, outcome.graded_now)
    if as_json:
        print(json.dumps([public(standing) for standing in outcome.standings]))
