"""`regcourse init`: a fresh copy of the course that came with this package."""

import shutil
import tomllib
from importlib.metadata import files
from pathlib import Path

from regcourse.errors import CourseError

SHARE = "share/regcourse/"


def _course_files() -> dict[str, Path]:
    """By their place in a course. In a checkout they are the live files, not an installed copy."""
    checkout = Path(__file__).resolve().parents[2]
    if (checkout / "pyproject.toml").exists() and (checkout / "grader_tests").is_dir():
        project = tomllib.loads((checkout / "pyproject.toml").read_text("utf-8"))
        shared = project["tool"]["hatch"]["build"]["targets"]["wheel"]["shared-data"]
        found = {
            (Path(target) / path.relative_to(checkout / source)).as_posix(): path
            for source, target in shared.items()
            for path in [checkout / source, *(checkout / source).rglob("*")]
        }
    else:
        found = {file.as_posix(): Path(file.locate()) for file in files("regcourse") or ()}
    return {
        name.partition(SHARE)[2]: path
        for name, path in found.items()
        if SHARE in name and path.is_file()
        if not {"__pycache__", ".ipynb_checkpoints"} & set(name.split("/"))
    }


def init_course(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(p.name != ".git" for p in folder.iterdir())):
        raise CourseError(
            f"{folder} is not an empty folder. Name a new one, so that nothing is lost."
        )
    if not (course_files := _course_files()):
        raise CourseError("This installation has no copy of the course. Install regcourse again.")
    for name, path in course_files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)
