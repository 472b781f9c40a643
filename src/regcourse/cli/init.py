"""`regcourse init`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from regcourse.terminal import out


def init(folder: Annotated[Path, Argument(help="A new or empty folder.")]) -> None:
    """Write a fresh copy of the course, with no students."""
    from regcourse.scaffold import init_course

    init_course(folder)
    out.print(f"The course is in {folder}. It holds the solutions, so keep it from students.")
    out.print("Next, in that folder: regcourse build")
