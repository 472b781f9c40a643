"""Where a course keeps things, and its settings."""

import os
import sys
import sysconfig
import tomllib
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from filelock import BaseFileLock, FileLock
from traitlets.config.loader import Config, PyFileConfigLoader

from regcourse.errors import CourseError

SETTINGS_FILE = "course.toml"
NBGRADER_CONFIG = "nbgrader_config.py"
TESTS_FOLDER = "grader_tests"


def _gradebook_file(db_url: str | None) -> str:
    scheme, _, path = (db_url or "sqlite:///gradebook.db").partition(":///")
    if scheme.partition("+")[0] != "sqlite" or path in ("", ":memory:"):
        raise CourseError(
            f"regcourse keeps its record in an SQLite file, but db_url in {NBGRADER_CONFIG} names "
            'something else. Remove that line, or write it like "sqlite:///gradebook.db".'
        )
    return unquote(path.partition("?")[0])


def _put_scripts_on_path() -> None:
    """nbgrader runs `alembic` to make a gradebook, and the environment may not be activated."""
    path = os.environ.get("PATH", os.defpath).split(os.pathsep)
    own = dict.fromkeys([str(Path(sys.executable).parent), sysconfig.get_path("scripts")])
    # Where `pip install --user` puts it. Last, so that it never hides an environment's own.
    users = sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))
    path = [folder for folder in own if folder not in path] + path
    os.environ["PATH"] = os.pathsep.join(path if users in path else [*path, users])


class Course:
    """A course folder. Folder names and the database come from its nbgrader_config.py."""

    def __init__(self, root: Path, config: Config | None = None) -> None:
        self.root = root.resolve()
        if config is None:
            file = self.root / NBGRADER_CONFIG
            config = PyFileConfigLoader(str(file)).load_config() if file.exists() else Config()
        self.config = deepcopy(config)
        # The nbgrader commands that are sent to us. When we use nbgrader, they must not come back.
        self.routed = [
            command
            for command in ("Autograde", "GenerateAssignment", "GenerateFeedback")
            if "regcourse" in str(config[command].get("exporter_class"))
        ]
        for command in self.routed:
            del self.config[command]["exporter_class"]
        # Not nbgrader's CourseDirectory: importing nbgrader takes longer than a whole rerun.
        places = config.CourseDirectory
        self.source: Path = self.root / places.get("source_directory", "source")
        self.release: Path = self.root / places.get("release_directory", "release")
        self.submitted: Path = self.root / places.get("submitted_directory", "submitted")
        self.autograded: Path = self.root / places.get("autograded_directory", "autograded")
        self.feedback: Path = self.root / places.get("feedback_directory", "feedback")
        self.gradebook = self.root / _gradebook_file(places.get("db_url"))
        self.db_url = self.config.CourseDirectory.db_url = f"sqlite:///{quote(str(self.gradebook))}"
        self.course_id: str = places.get("course_id") or "default_course"
        self.lectures = self.root / "notebooks"
        self.state = self.root / ".regcourse"
        self.backups = self.state / "backups"
        if not self.source.is_dir():
            raise CourseError(
                f"{self.root} is not a course: it has no {self.source.name}/ folder. "
                "Change to a course folder, or make one with `regcourse init DIR`."
            )
        _put_scripts_on_path()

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
        """Held to change submissions or findings, but not to save a mark. It is re-entrant."""
        return FileLock(self.state / "lock")
