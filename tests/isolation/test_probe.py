"""A back end that does not hold stops the grading, and says what to do."""

import os
from pathlib import Path

import pytest
from confined import printed, problem

from regcourse.errors import CourseError
from regcourse.isolation.libraries import PACKAGE


def test_a_course_inside_a_library_folder_is_unreadable():
    package = Path(pytest.__file__).resolve().parent
    assert not problem(f"open({pytest.__file__!r})")
    assert "PermissionError" in problem(f"open({pytest.__file__!r})", package)
    assert not problem("import psutil, wave", package)


def test_landlock_stops_when_a_library_is_out_of_reach():
    with pytest.raises(CourseError, match="could not use .*__init__.py") as stop:
        problem("pass", PACKAGE)
    assert "--unconfined" in str(stop.value)


@pytest.mark.parametrize("mode", [0o755, 0o711, 0o744])
def test_separate_users_stop_until_the_course_is_closed(separate_users, container, mode):
    course = container / f"my course {mode}"
    (course / "source").mkdir(parents=True)
    (course / "source/answers").write_text("42")
    course.chmod(mode)
    with pytest.raises(CourseError, match=f"chmod o-rwx '{course}'\n"):
        problem("pass", course, course / "source")
    course.chmod(mode & 0o770)
    source = f"open({str(course / 'source/answers')!r})"
    assert "PermissionError" in problem(source, course, course / "source")


def test_separate_users_stop_when_python_is_closed_to_them(separate_users, container):
    if not printed("print(os.__file__)").startswith(str(container)):
        pytest.skip("this Python keeps to its own standard library, which is not ours to close")
    (container / "lib").chmod(0o700)
    try:
        with pytest.raises(CourseError, match="(?s)could not use .*json.*not in /root"):
            problem("pass", container / "never probed before")
    finally:
        (container / "lib").chmod(0o755)


def test_each_run_is_another_user_with_no_group(separate_users):
    runs = [printed("print(os.getuid(), os.geteuid(), os.getgid())").split() for _ in range(2)]
    assert runs[0] != runs[1]
    assert all(len(set(ids)) == 1 and int(ids[0]) != os.getuid() for ids in runs)


def test_what_a_user_writes_in_a_shared_folder_is_counted_and_removed(separate_users, container):
    shared = container / "tmp"
    (shared / "someone else's").touch()
    source = f"""
        os.mkdir("{shared}/mine")
        for i in range(99): open(f"{shared}/mine/{{i}}", "wb").truncate(2**24)
        while True: pass
    """
    assert "MB of files" in problem(source)
    assert not (shared / "mine").exists()
    assert (shared / "someone else's").exists()


def test_without_fork_a_run_is_refused_unless_it_is_unconfined(monkeypatch):
    monkeypatch.delattr(os, "fork")
    with pytest.raises(CourseError, match="not Linux"):
        problem("pass")
    assert "ZeroDivisionError" in problem("1 / 0", confined=False)


def test_a_user_without_rights_or_landlock_is_refused(separate_users, container, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(CourseError, match="(?s)Landlock: .*not available.*--unconfined") as stop:
        problem("pass", container / "probed as a user")
    assert "separate user" not in str(stop.value)
    assert not problem("pass", container / "probed as a user", confined=False)
