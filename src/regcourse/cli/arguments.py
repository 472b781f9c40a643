"""What several commands take and show."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from regcourse.course import Course

Assignment = Annotated[str, Argument(help="A folder in source/, such as ps1_metrics.")]
Assignments = Annotated[list[str] | None, Argument(help="Folders in source/. By default, all.")]


def chosen_names(course: Course, chosen: list[str] | None) -> list[str]:
    return [course.assignment(name) for name in chosen or course.assignments()]


def shown(course: Course, path: Path) -> Path:
    return path.relative_to(course.root) if path.is_relative_to(course.root) else path
