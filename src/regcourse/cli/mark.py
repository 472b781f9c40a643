"""`regcourse mark`."""

from pathlib import Path
from threading import Thread
from typing import Annotated

from typer import Option

from regcourse.cli.arguments import Assignment
from regcourse.course import Course
from regcourse.terminal import out, show_notes


def mark(
    assignment: Assignment,
    port: Annotated[
        int | None,
        Option(min=0, max=65535, help="By default the last one used, or else 8750. 0 takes any."),
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the link.")] = False,
) -> None:
    """Serve the page for marking written answers, and for work that needs a decision."""
    course = Course(Path.cwd())
    name = course.assignment(assignment)

    import webbrowser

    from regcourse.marking.address import Address
    from regcourse.marking.server import run

    def announce(address: Address) -> None:
        out.print(address.link)
        if not no_browser:  # some browsers keep their caller waiting
            opening = Thread(target=webbrowser.open, args=[address.for_browser()], daemon=True)
            opening.start()
            opening.join(timeout=1)

    run(course, name, port, announce, show_notes)
