"""A course that commit 79c51ff wrote (see make_format_1.py) opens whole."""

import csv
import os
import shutil
import sqlite3
from datetime import timedelta
from pathlib import Path

import pytest
from recording import formgrader_shows, grade, ledger, nbgrader, report
from support import run
from tiny import HALF, HW, WRONG_HALF, submit

from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.points import points
from regcourse.record.access import has_record


def unpacked(folder):
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"), folder)
    return folder


@pytest.fixture
def old(tmp_path):
    return unpacked(tmp_path)


def assert_whole(root, standings):
    """It agrees with the grades.csv that the old version exported, and has what people entered."""
    with (root / "grades.csv").open() as file:
        exported = {row["student"]: row for row in csv.DictReader(file)}
    now = {each.student: each for each in standings}
    assert now.keys() == exported.keys()
    for student, row in exported.items():
        each = now[student]
        assert each.status == row["status"].replace("provisional", "graded")
        if each.score is not None:
            numbers = points(each.score), points(each.penalty), " ".join(each.pending)
            assert numbers == (row["score"], row["late_penalty"], row["ungraded"])
    assert now["ann"].comments == {(HW, "half"): "Divide by two.", (HW, "why"): "Say *why*, José."}
    assert not any(mark.comment_is_old for mark in now["ann"].marks.values())
    assert "AssertionError" in now["ann"].result.questions["half"].message
    assert ("torch" in now["cy"].reason, "work.pdf" in now["ed"].reason) == (True, True)
    assert list(now["bo"].flags) == [""]


def test_it_opens_whole_and_a_regrade_changes_nothing(old):
    assert_whole(old, report(old).values())
    assert_whole(old, grade(old).standings)
    assert formgrader_shows(old, "di", "why") == (1, True)
    with nbgrader(old) as book:
        assert book.find_submission(HW, "di").extension == timedelta(days=3)
    assert Course(old).routed == ["Autograde", "GenerateAssignment", "GenerateFeedback"]


def test_what_course_toml_put_in_the_gradebook_is_not_taken_for_a_decision(old):
    report(old)
    settings = old / "course.toml"
    settings.write_text(settings.read_text().replace("02-01", "02-02").replace("= 1 ", "= 2 "))
    assert report(old)["bo"].penalty == 0


@pytest.mark.parametrize("regraded_first", [False, True])
@pytest.mark.parametrize(("half", "score"), [(WRONG_HALF, 0.5), (HALF, 2)])
def test_old_marks_are_tied_to_their_own_answers(old, regraded_first, half, score):
    if regraded_first:
        grade(old)
    submit(old, "ann", half=half, double="def double(x):\n    return x + x")
    ann = grade(old).standings[0]
    assert (ann.marks["half"].score, ann.marks["why"].score, ann.pending) == (score, 1.5, [])


KILLED = """
import os, sqlite3, sys
from pathlib import Path
from regcourse.course import Course
from regcourse.record.access import has_record

def connect(*arguments, real=sqlite3.connect, **options):
    db = real(*arguments, **options)
    db.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the file
    db.set_trace_callback(lambda sql: sql.strip().startswith(last) and os.kill(os.getpid(), 9))
    return db

sqlite3.connect = connect
for folder, last in zip(sys.argv[1::2], sys.argv[2::2]):
    if not os.fork():
        has_record(Course(Path(folder)))
        os._exit(0)
    assert os.wait()[1] == 9, last
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_kill_half_way_loses_nothing(tmp_path):
    moments = [
        "CREATE TABLE regcourse_finding",
        "REPLACE INTO regcourse_finding",
        "INSERT INTO regcourse_decision",
        "SELECT id, (SELECT max(id)",  # it has been committed, and the old files are still there
    ]
    folders = [unpacked(tmp_path / str(number)) for number in range(len(moments))]
    pairs = [part for pair in zip(folders, moments, strict=True) for part in pair]
    run(tmp_path, "python", "-c", KILLED, *pairs)
    for folder in folders:
        assert_whole(folder, ledger(folder).standings())
        assert (folder / "nbgrader_config.py").read_text().count("nbgrader_route.Build") == 1


def test_a_newer_format_is_refused(old):
    has_record(Course(old))
    with sqlite3.connect(old / "gradebook.db") as db:
        db.execute("UPDATE regcourse_record SET format = format + 1")
    with pytest.raises(CourseError, match="Upgrade regcourse"):
        ledger(old).standings()
