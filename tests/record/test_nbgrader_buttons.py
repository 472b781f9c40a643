"""What the formgrader's buttons call, and nbgrader's exchange, with the course's own config."""

import json
import shutil
import sys
import zipfile
from contextlib import chdir

import pytest
from nbgrader.apps import NbGraderAPI
from nbgrader.coursedir import CourseDirectory
from recording import give, grade, root  # noqa: F401
from support import ROOT
from tiny import HW, WRONG_HALF, notebook, write, write_source
from traitlets.config.loader import PyFileConfigLoader

from regcourse.collect.collect import collect
from regcourse.course import Course

# ruff: noqa: F811


def formgrader(root, more=""):
    config_file = write(
        root / "nbgrader_config.py", (ROOT / "nbgrader_config.py").read_text() + more
    )
    config = PyFileConfigLoader(str(config_file)).load_config()
    return NbGraderAPI(CourseDirectory(root=str(root), config=config), config=config)


def pressed(result):
    assert result["success"], result


def test_generate_builds_a_graded_assignment_that_has_a_new_question(root):
    source = json.loads(write_source(root).read_bytes())
    extra = json.loads(json.dumps(source["cells"][-1]).replace('"why"', '"extra"'))
    write(
        root / "source" / HW / f"{HW}.ipynb",
        json.dumps(source | {"cells": [*source["cells"], extra]}),
    )
    pressed(formgrader(root).generate_assignment(HW))
    released = (root / "release" / HW / f"{HW}.ipynb").read_text()
    assert ('"extra"' in released, "The model answer" in released) == (True, False)
    assert grade(root).standings[1].max_score == 9


@pytest.mark.parametrize("folder", ["My%20Course", "Why? #1 é"])
def test_the_formgrader_opens_the_same_gradebook_whatever_the_path(root, folder):
    moved = shutil.move(root, root.with_name(folder))
    give(moved, "bo", "why", score=2)
    assert grade(moved, force=True).standings[1].score == 7
    assert formgrader(moved).get_submission(HW, "bo")["score"] == 7


@pytest.mark.parametrize(
    ("path", "name"),
    [
        (f"Homework_alee_attempt_2027-02-01-10-30-00_{HW}.ipynb", ("", "alee")),
        (f"1234-567 - Ann Lee - Feb 1, 2027 1030 AM/{HW}.ipynb", ("Ann", "Lee")),
    ],
)
def test_work_from_an_lms_shows_as_graded_and_named(root, tmp_path, path, name):
    write(root / "course.toml", 'timezone = "America/Chicago"')
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as download:
        download.writestr(path, notebook())
    collect(Course(root), HW, tmp_path / "download.zip")
    [student] = [each.student for each in grade(root).standings if each.receipt.lms]
    shown = formgrader(root).get_submission(HW, student)
    assert (shown["autograded"], shown["timestamp"]) == (True, "2027-02-01T16:30:00")
    assert (shown["first_name"], shown["last_name"]) == name


@pytest.mark.skipif(sys.platform == "win32", reason="nbgrader has no exchange on Windows")
@pytest.mark.parametrize("zone", ["UTC", "America/Chicago"])
def test_the_exchange_from_release_to_feedback(root, tmp_path, zone):
    for folder in ("exchange", "home"):
        (tmp_path / folder).mkdir()
    write(root / "course.toml", 'timezone = "America/Chicago"')
    api = formgrader(
        root,
        f"c.CourseDirectory.course_id = 'regression'\nc.Exchange.timezone = {zone!r}\n"
        f"c.Exchange.root = {str(tmp_path / 'exchange')!r}\n"
        f"c.Exchange.cache = {str(tmp_path / 'cache')!r}\n",
    )

    def student_runs(command):
        places = CourseDirectory(config=api.config, assignment_id=HW, student_id="ed")
        with chdir(tmp_path / "home"):
            command(coursedir=places, authenticator=api.authenticator, config=api.config).start()

    pressed(api.generate_assignment(HW))
    pressed(api.release_assignment(HW))
    student_runs(api.exchange.FetchAssignment)
    assert "YOUR CODE HERE" in (tmp_path / "home" / HW / f"{HW}.ipynb").read_text()
    write(tmp_path / "home" / HW / f"{HW}.ipynb", notebook(half=WRONG_HALF))
    student_runs(api.exchange.Submit)
    pressed(api.collect(HW))
    pressed(api.autograde(HW, "ed"))
    assert api.get_submission(HW, "ed")["autograded"]
    give(root, "ed", "why", score=0.2)
    pressed(api.generate_feedback(HW, "ed"))
    pressed(api.release_feedback(HW, "ed"))
    student_runs(api.exchange.FetchFeedback)
    [page] = (tmp_path / "home" / HW / "feedback").rglob("*.html")
    assert "3.2 / 7" in page.read_text()
