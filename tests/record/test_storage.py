"""Lost files, renamed folders, odd paths, kills and large classes."""

import json
import re
import shutil
import sqlite3
import subprocess
import time

import pytest
from msgspec.structs import replace
from recording import (
    formgrader_gives,
    formgrader_shows,
    give,
    grade,
    ledger,
    report,
    root,  # noqa: F401
    standing,
)
from support import cell_scores, environment, run
from tiny import HALF, HW, STUB, submit, write

from regcourse import grading
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.grading import SAVE_COUNT
from regcourse.pool import open_pool
from regcourse.record.access import writing
from regcourse.record.backups import back_up
from regcourse.record.decisions import Decision, add_decisions
from regcourse.record.findings import store_findings
from regcourse.record.missing import missing_notes
from regcourse.standing import saving
from regcourse.standing.refresh import findings_of

# ruff: noqa: F811


@pytest.mark.parametrize("replacement", [None, b""])
def test_a_lost_gradebook_stops_every_command_until_its_marks_are_restored(root, replacement):
    formgrader_gives(root, "bo", "why", 2)
    report(root)
    (root / "gradebook.db").unlink()
    if replacement is not None:
        write(root / "gradebook.db", replacement)
    for command in (report, grade):
        with pytest.raises(CourseError, match=r"had entered \(1 in hw\)") as error:
            command(root)
    run(root, *re.search(r"cp \S+ \S+", str(error.value))[0].split())
    assert report(root)["bo"].score == 7


def test_a_lost_gradebook_with_no_backup_is_mentioned(root):
    (root / "gradebook.db").unlink()
    with pytest.raises(CourseError, match="marks and comments that people gave, are missing"):
        report(root)


def test_a_damaged_gradebook_points_to_the_backups(root):
    write(root / "gradebook.db", b"Not a database. " * 100)
    with pytest.raises(CourseError, match="copy the newest file in .*backups"):
        report(root)


def test_backups_rotate_and_keep_earlier_days(root):
    course, seen = Course(root), []
    for number in range(6):
        give(root, "bo", "why", score=number / 4)
        back_up(course)
        back_up(course)
        newest = max(course.backups.glob("*.db"))
        seen.append(
            newest.rename(newest.with_name("1" + newest.name[1:])) if number == 0 else newest
        )
    assert sorted(course.backups.glob("*.db")) == [seen[0], *seen[-3:]]


def test_a_renamed_assignment_is_named(root):
    give(root, "bo", "why", score=2)
    assert missing_notes(Course(root)) == []
    (root / "source" / HW).rename(root / "source/homework")
    [note] = missing_notes(Course(root))
    assert "hw is missing from source/" in note
    assert "4 student(s), 1 mark(s)" in note


def test_another_kind_of_database_is_refused(root):
    write(root / "nbgrader_config.py", 'c.CourseDirectory.db_url = "postgresql://localhost/x"')
    with pytest.raises(CourseError, match="SQLite"):
        Course(root)


def test_text_that_utf_8_cannot_hold_is_stored(root):
    submit(root, "ann", half="def half(x):\n    raise ValueError(chr(0xD800))", why="\ud800")
    assert "ValueError" in grade(root).standings[0].result.questions["half"].message


@pytest.mark.parametrize("step", ["copy_bookkeeping", "write_whole", "store_findings"])
def test_a_failure_while_saving_is_mended_by_the_next_run(root, monkeypatch, step):
    give(root, "bo", "half", score=1)
    graded = root / "autograded/bo" / HW / f"{HW}.ipynb"
    before, real, calls = graded.read_bytes(), getattr(saving, step), []

    def then_die(*arguments):
        real(*arguments)
        calls.append(step)
        if step != "store_findings" or len(calls) == 2:
            raise KeyboardInterrupt

    submit(root, "bo", half=STUB)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(saving, step, then_die)
        grade(root)
    submit(root, "bo")
    assert grade(root).graded_now == 1
    assert (graded.read_bytes(), formgrader_shows(root, "bo", "test_half")) == (before, (1, False))


def test_a_save_does_no_more_work_in_a_larger_class(root, tmp_path, monkeypatch):
    large = Course(shutil.copytree(root, tmp_path / "large"))
    bo, students = findings_of(large, HW)["bo"], [f"s{number}" for number in range(300)]
    with writing(large) as db:
        store_findings(
            db, HW, [replace(bo, result=replace(bo.result, student=s)) for s in students]
        )
        add_decisions(db, HW, "tam", [Decision(s, "comment", "hw/why", text="!") for s in students])
        ledger(large.root).show_in_nbgrader(db)
    steps = []

    def connect(*arguments, real=sqlite3.dbapi2.connect, **options):
        db = real(*arguments, **options)
        db.set_progress_handler(lambda: steps.append(1), 1)
        return db

    monkeypatch.setattr(sqlite3, "connect", connect)
    monkeypatch.setattr(sqlite3.dbapi2, "connect", connect)
    counts = []
    for folder in (root, large.root):
        steps.clear()
        ledger(folder).undo("tam", give(folder, "ann", "why", score=1))
        formgrader_gives(folder, "ann", "why", 2)
        assert standing(folder, "ann").marks["why"].score == 2
        counts.append(len(steps))
    assert 0 < counts[1] < counts[0] + len(students)


def test_a_kill_and_then_two_graders_at_once_give_the_unbroken_result(root):
    for number in range(SAVE_COUNT + 10):
        submit(root, f"s{number:02}", half=STUB if number % 2 else HALF)
    command = ["regcourse", "grade", HW, "--json"]
    options = {"cwd": root, "env": environment(), "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **options) as first:
        while not (root / "autograded/s00").exists() and first.poll() is None:
            time.sleep(0.005)
        first.kill()
    both = [subprocess.Popen(command, **options) for _ in range(2)]
    printed = [json.loads(process.communicate()[0]) for process in both]
    assert printed[0] == printed[1]
    expected = [3, 5, 2, None] + [5, 3] * (SAVE_COUNT // 2 + 5)
    assert [record["score"] for record in printed[0]] == expected
    shown = cell_scores(Course(root), HW)
    assert [shown[f"s{n:02}", HW][0]["test_half"][0] + 3 for n in range(60)] == expected[4:]


def test_course_toml_can_name_the_scheduler(root, monkeypatch):
    asked = []
    monkeypatch.setattr(grading, "open_pool", lambda *how: asked.append(how) or open_pool(1, None))
    write(root / "course.toml", 'scheduler = "tcp://127.0.0.1:8786"')
    grade(root, force=True, students="bo")
    assert asked == [(None, "tcp://127.0.0.1:8786")]
