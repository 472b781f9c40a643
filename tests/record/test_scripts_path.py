"""nbgrader finds `alembic` however regcourse was installed."""

import os
import sys
import sysconfig
from pathlib import Path

from regcourse.course import Course


def test_the_environments_scripts_come_first_and_the_users_last(tmp_path, monkeypatch):
    (tmp_path / "source").mkdir()
    monkeypatch.setenv("PATH", "elsewhere")
    for _ in range(2):
        Course(tmp_path)
    path = os.environ["PATH"].split(os.pathsep)
    users = sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))
    assert (path[0], path[-2:]) == (str(Path(sys.executable).parent), ["elsewhere", users])
    assert len(path) == len(set(path))
