"""`regcourse gradescope`."""

from pathlib import Path

from regcourse.cli.arguments import Assignment, shown
from regcourse.course import Course
from regcourse.points import points
from regcourse.terminal import out, show_notes


def gradescope(assignment: Assignment) -> None:
    """Write the zip that makes Gradescope grade this assignment."""
    from regcourse.run.launch import prepare

    course = Course(Path.cwd())
    name = course.assignment(assignment)
    prepare()
    from regcourse.gradescope.package import make_job, write_zip
    from regcourse.record.outline import outline_of

    job = make_job(course, name)
    path = shown(course, write_zip(course, job))
    show_notes(job.held.values())
    out.print(f"Wrote {path}. It holds the solutions, so keep it from students.")
    out.print(
        f"In Gradescope, make a programming assignment with {points(job.assignment.max_score)} "
        "autograder points, and upload the zip under Configure Autograder."
    )
    written = [
        f"{name} ({points(sum(cell.points for cell in question.cells))})"
        for name, question in outline_of(job.assignment).items()
        if question.written
    ]
    if written:
        out.print(f"Enable manual grading, and add these to its outline: {', '.join(written)}.")
