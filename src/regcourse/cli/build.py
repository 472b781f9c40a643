"""`regcourse build`."""

from pathlib import Path

from regcourse.cli.arguments import Assignments, chosen_names, shown
from regcourse.course import Course
from regcourse.terminal import out


def build(assignments: Assignments = None) -> None:
    """Write release/ from source/, and the student bundle with these assignments."""
    from regcourse.release.build import build_course

    course = Course(Path.cwd())
    names = chosen_names(course, assignments)
    bundle = build_course(course, names)
    out.print(f"Built {', '.join(names)} in {shown(course, course.release)}/.")
    out.print(f"Hand this to students: {shown(course, bundle)}")
