"""`regcourse build`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from regcourse.cli.arguments import shown
from regcourse.course import Course
from regcourse.terminal import out, show_notes

HandOut = Annotated[
    list[str] | None,
    Argument(
        help="The folders in source/ to hand out from now on. With none, every assignment is "
        "built, and the bundle keeps the last choice."
    ),
]


def build(assignments: HandOut = None) -> None:
    """Write release/ and the student bundle, unless they would leak or would not work."""
    from regcourse.release.build import build_course
    from regcourse.release.handed_out import FILE, last_choice
    from regcourse.release.notes import build_notes

    course = Course(Path.cwd())
    every = course.assignments()
    names = [course.assignment(name) for name in assignments or []]
    bundle = build_course(course, names)
    choice = last_choice(course)
    handed_out = every if choice is None else choice
    show_notes(note for name in names or every for note in build_notes(course, name))
    out.print(f"Built {', '.join(names or every)} in {shown(course, course.release)}/.")
    out.print(f"Handed out: {', '.join(handed_out) or 'no assignment'}.")
    if choice is None:
        out.print("That is every assignment. To hand out only some: regcourse build NAME...")
    elif held_back := [name for name in every if name not in choice]:
        out.print(f"Held back: {', '.join(held_back)}. {FILE} keeps this choice.")
        out.print(f"To add the next: regcourse build {' '.join([*choice, held_back[0]])}")
    out.print(f"Hand this to students: {shown(course, bundle)}")
