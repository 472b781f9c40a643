"""`regcourse demo`."""

import shlex
import shutil
import sys
from pathlib import Path

from rich.table import Table

from regcourse.course import Course
from regcourse.points import points
from regcourse.scaffold import init_course
from regcourse.terminal import out, progress, show_summary

CLASS_SIZE = 16


def _spoil_two(course: Course, name: str) -> None:
    """Real classes hand in such files too."""
    *_, copied, cut = sorted(course.submitted.glob(f"*/{name}/*.ipynb"))
    other = next(course.submitted.glob(f"*01/{name}/*.ipynb"))
    copied.with_name(f"{name} (1).ipynb").write_bytes(other.read_bytes())
    cut.write_bytes(cut.read_bytes()[:5000])


def run_demo(folder: Path) -> None:
    init_course(folder)
    from regcourse import commands, grading
    from regcourse.assignment.prepare import load_assignment
    from regcourse.demo.synthetic import hand_in, student_ids
    from regcourse.pages.report import write_report
    from regcourse.release.build import build_course
    from regcourse.returning import give_feedback
    from regcourse.returning.grades import export_grades

    course = Course(folder)
    names = course.assignments()
    build_course(course, names)
    standings = {}
    for name in names:
        out.print(f"Grading {CLASS_SIZE} synthetic submissions of {name}")
        hand_in(course, load_assignment(course, name), CLASS_SIZE)
        if name == names[0]:
            _spoil_two(course, name)
        # We wrote these submissions, so they are safe on systems that cannot confine them.
        outcome = grading.grade(course, name, grading.Options(confined=False, progress=progress))
        show_summary(out, outcome.standings, outcome.graded_now)
        assignment, standings[name], _ = commands.recorded(course, name)
        give_feedback(course, name)
        write_report(course, assignment, standings[name])
    export_grades(course, names, course.root / "grades.csv")

    table = Table("student", *names, title="Automatic points")
    for row, student in enumerate(student_ids(CLASS_SIZE)):
        results = [standings[name][row].result for name in names]
        scores = [
            "" if r.score is None else f"{points(r.score)}/{points(r.max_score)} " for r in results
        ]
        flags = [r.status.removeprefix("graded") for r in results]
        table.add_row(student, *map(str.__add__, scores, flags))
    out.print(table)
    first = names[0]
    out.print(f"Look next, in {course.root}:")
    for label, path in {
        "The class report": f"reports/{first}.html",
        "A student's feedback": f"feedback/{next(student_ids(CLASS_SIZE))}/{first}/{first}.html",
        "The grades": "grades.csv",
        "What students get": "dist/student-bundle.zip",
    }.items():
        out.print(f"  {label:22}{path}")
    out.print("To mark the written answers, open the marking page:")
    out.print(f"  cd {shlex.quote(str(course.root))}")
    out.print(f"  {_program()} mark {first}")


def _program() -> str:
    """`make demo` runs from an environment that the user's shell has not activated."""
    program = shutil.which("regcourse", path=Path(sys.executable).parent)
    return shlex.quote(program or "regcourse")
