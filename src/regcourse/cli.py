"""The `regcourse` command. Each command imports what it needs, so that the others start fast."""

import json
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Annotated

import typer
from filelock import Timeout
from typer import Argument, Option

from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.terminal import err, out, progress, show_notes, show_summary

app = typer.Typer(
    help="Release, grade and give feedback on the course in the current folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
Assignment = Annotated[str, Argument(help="A folder in source/, such as ps1_metrics.")]
Assignments = Annotated[list[str] | None, Argument(help="Folders in source/. By default, all.")]


def _names(course: Course, chosen: list[str] | None) -> list[str]:
    return [course.assignment(name) for name in chosen or course.assignments()]


def _shown(course: Course, path: Path) -> Path:
    return path.relative_to(course.root) if path.is_relative_to(course.root) else path


@app.command()
def init(folder: Annotated[Path, Argument(help="A new or empty folder.")]) -> None:
    """Write a fresh copy of the course, with no students."""
    from regcourse.scaffold import init_course

    init_course(folder)
    out.print(f"The course is in {folder}. It holds the solutions, so keep it from students.")
    out.print("Next, in that folder: regcourse build")


@app.command()
def demo(
    folder: Annotated[
        Path | None, Argument(help="A new folder. By default, a temporary one.")
    ] = None,
) -> None:
    """Grade a synthetic class in a scratch course, with feedback, grades and reports."""
    from regcourse.demo.tour import run_demo

    run_demo(folder or Path(tempfile.mkdtemp(prefix="regcourse-demo-")))


@app.command()
def build(assignments: Assignments = None) -> None:
    """Write release/ from source/, and the student bundle with these assignments."""
    from regcourse import commands

    course = Course(Path.cwd())
    names = _names(course, assignments)
    bundle = commands.build(course, names)
    out.print(f"Built {', '.join(names)} in {_shown(course, course.release)}/.")
    out.print(f"Hand this to students: {_shown(course, bundle)}")


@app.command()
def verify(
    assignments: Assignments = None,
    seeds: Annotated[int, Option(min=0, help="Also try this many other draws of the cases.")] = 0,
) -> None:
    """Prove the tests: right answers pass, blanks and mistakes fail, nothing leaks."""
    from regcourse.run.launch import prepare

    course = Course(Path.cwd())
    names = _names(course, assignments)
    prepare()
    from regcourse import verify as verifier

    failed = False
    for name in names:
        proof = verifier.verify(course, name, seeds)
        out.print(
            f"{'✗' if proof.problems else '✓'} {name}: {proof.questions} questions, "
            f"{proof.variants} right variants, {proof.mistakes} mistakes"
        )
        for problem in proof.problems:
            out.print(f"  {problem}")
        failed |= bool(proof.problems)
    raise typer.Exit(failed)


@app.command()
def grade(
    assignment: Assignment,
    download: Annotated[
        Path | None,
        Argument(
            metavar="[ZIP_OR_FOLDER]",
            help="An LMS download or a folder of notebooks. By default, what is in submitted/.",
        ),
    ] = None,
    jobs: Annotated[
        int | None, Option(min=1, help="Students at once. By default, one a core.")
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

    course = Course(Path.cwd())
    name = course.assignment(assignment)
    try:
        course.lock.acquire(timeout=0)
    except Timeout:
        err.print("Waiting for another regcourse command in this course to finish.")
        course.lock.acquire()
    try:
        if download:
            from regcourse.intake.collect import collect

            show_notes(collect(course, name, download))
        options = grading.Options(jobs, not unconfined, scheduler, force, progress=progress)
        outcome = grading.grade(course, name, options)
    finally:
        course.lock.release()
    show_notes(outcome.notes)
    show_summary(err if as_json else out, outcome.results, outcome.graded_now)
    if as_json:
        print(json.dumps([result.public() for result in outcome.results]))


@app.command()
def feedback(assignment: Assignment) -> None:
    """Write a page for each student in feedback/."""
    from regcourse.commands import recorded
    from regcourse.pages.feedback import write_feedback

    course = Course(Path.cwd())
    found, standings, notes = recorded(course, course.assignment(assignment))
    for standing in progress(standings, len(standings)):
        write_feedback(course, found, standing)
    show_notes(notes)
    folder = _shown(course, course.feedback)
    out.print(f"Wrote {folder}/<student>/{found.name}/{found.name}.html, {len(standings)} in all")


@app.command()
def report(assignment: Assignment) -> None:
    """Write the class report: what to reteach, and who needs help."""
    from regcourse.commands import recorded
    from regcourse.pages.report import write_report

    course = Course(Path.cwd())
    found, standings, notes = recorded(course, course.assignment(assignment))
    show_notes(notes)
    out.print(f"Wrote {_shown(course, write_report(course, found, standings))}")


@app.command()
def export(
    assignments: Annotated[list[str] | None, Argument(help="By default, all graded ones.")] = None,
    sheet: Annotated[
        Path | None, Option(help="Fill in a copy of this Canvas or Moodle grade sheet.")
    ] = None,
    column: Annotated[str | None, Option(help="The title of the Canvas column to fill.")] = None,
    partial: Annotated[
        bool, Option("--partial", help="In a sheet, also give scores that lack written points.")
    ] = False,
    output: Annotated[
        Path | None, Option(help="By default, grades.csv, or <sheet>-filled.csv.")
    ] = None,
) -> None:
    """Write the grades as CSV, or fill in the LMS's own sheet."""
    from regcourse.commands import graded_assignments, recorded
    from regcourse.export import export as write_grades

    course = Course(Path.cwd())
    standings = {}
    for name in _names(course, assignments) if assignments else graded_assignments(course):
        _, standings[name], notes = recorded(course, name)
        show_notes(notes)
    if not standings:
        raise CourseError("Nothing has been graded yet. Run `regcourse grade ASSIGNMENT` first.")
    output = output or Path(f"{sheet.stem}-filled.csv" if sheet else "grades.csv")
    show_notes(write_grades(standings, output, sheet, column, partial))
    out.print(f"Wrote {output}")


def main() -> None:
    # jsonschema spends over a second loading this, for a format that notebooks do not use.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    for from_students_work in (RuntimeWarning, SyntaxWarning):
        warnings.simplefilter("ignore", from_students_work)
    try:
        app()
    except (CourseError, OSError) as error:
        err.print(f"Error: {error}", style="red")
        sys.exit(1)
