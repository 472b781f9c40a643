"""Where a course keeps things, and its settings."""

import os
import sys
import tomllib
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock
from traitlets.config.loader import Config, PyFileConfigLoader

from regcourse.errors import CourseError

SETTINGS_FILE = "course.toml"
TESTS_FOLDER = "grader_tests"


class Course:
    """A course folder. Folder names and the database come from its nbgrader_config.py."""

    def __init__(self, root: Path, config: Config | None = None) -> None:
        self.root = root.resolve()
        if config is None:
            file = self.root / "nbgrader_config.py"
            config = PyFileConfigLoader(str(file)).load_config() if file.exists() else Config()
        self.config = config
        # Not nbgrader's CourseDirectory: importing nbgrader takes longer than a whole rerun.
        places = config.CourseDirectory
        self.source: Path = self.root / places.get("source_directory", "source")
        self.release: Path = self.root / places.get("release_directory", "release")
        self.submitted: Path = self.root / places.get("submitted_directory", "submitted")
        self.autograded: Path = self.root / places.get("autograded_directory", "autograded")
        self.feedback: Path = self.root / places.get("feedback_directory", "feedback")
        self.db_url: str = places.get("db_url", f"sqlite:///{self.root / 'gradebook.db'}")
        self.course_id: str = places.get("course_id") or "default_course"
        self.lectures = self.root / "notebooks"
        self.state = self.root / ".regcourse"
        if not self.source.is_dir():
            raise CourseError(
                f"{self.root} is not a course: it has no {self.source.name}/ folder. "
                "Change to a course folder, or make one with `regcourse init DIR`."
            )
        # nbgrader runs `alembic` to make a gradebook, and the environment may not be activated.
        scripts = str(Path(sys.executable).parent)
        if scripts not in os.environ.get("PATH", "").split(os.pathsep):
            os.environ["PATH"] = scripts + os.pathsep + os.environ.get("PATH", "")

    def assignments(self) -> list[str]:
        found = {path.parent.name for path in self.source.glob("*/*.ipynb")}
        return sorted(name for name in found if not name.startswith("."))

    def assignment(self, name: str) -> str:
        """The assignment that the user means, also when tab completion added a folder."""
        if Path(name).name not in self.assignments():
            raise CourseError(
                f"There is no assignment called {name!r}. "
                f"This course has: {', '.join(self.assignments()) or 'none yet'}."
            )
        return Path(name).name

    @cached_property
    def settings(self) -> dict[str, Any]:
        file = self.root / SETTINGS_FILE
        try:
            return tomllib.loads(file.read_text("utf-8-sig")) if file.exists() else {}
        except ValueError as error:
            raise CourseError(f"{SETTINGS_FILE} is not valid TOML in UTF-8: {error}.") from error

    @cached_property
    def lock(self) -> BaseFileLock:
        """Held by whatever changes submissions, results or the gradebook. It is re-entrant."""
        return FileLock(self.state / "lock")
