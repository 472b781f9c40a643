"""Due dates, extensions and penalties that are set through nbgrader."""

import pytest
from recording import formgrader_gives, grade, nbgrader, report, root  # noqa: F401
from tiny import HW, submit, write

from regcourse.errors import CourseError

# ruff: noqa: F811

TEN_PERCENT = 'timezone = "UTC"\n[late]\npercent_per_day = 10\n'
DUE = f'[assignments.{HW}]\ndue = "2027-02-01"\n'
ZERO = 'c.LateSubmissionPlugin.penalty_method = "zero"'
PLUGIN = """
from nbgrader.plugins import BasePlugin

class PointADay(BasePlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return total_seconds_late // 86400

c.AssignLatePenalties.plugin_class = PointADay
"""


def set_due(root, due="2027-02-01 23:59:00 UTC"):
    with nbgrader(root) as book:
        book.update_or_create_assignment(HW, duedate=due)


def extend(root, days):
    with nbgrader(root) as book:
        book.grant_extension(HW, "bo", days=days)


def charge(root, penalty):
    with nbgrader(root) as book:
        book.find_submission_notebook(HW, HW, "bo").late_submission_penalty = penalty


def penalty(root):
    """bo has 5 points, and is a day and a half late. nbgrader must show the same as we do."""
    ours = report(root)["bo"].penalty
    with nbgrader(root) as book:
        assert book.find_submission(HW, "bo").late_submission_penalty == pytest.approx(ours)
    return ours


def test_nbgraders_due_date_extension_and_penalty_are_honoured_and_last(root):
    write(root / "course.toml", TEN_PERCENT)
    set_due(root)
    assert penalty(root) == 1
    extend(root, 1)
    assert penalty(root) == 0.5
    extend(root, 2)
    charge(root, 3)
    grade(root, force=True)
    assert penalty(root) == 3
    charge(root, None)
    assert penalty(root) == 0


def test_course_toml_can_change_what_it_set_itself(root):
    write(root / "course.toml", TEN_PERCENT + DUE)
    assert penalty(root) == 1
    formgrader_gives(root, "bo", "why", 2)
    assert penalty(root) == pytest.approx(1.4)
    write(root / "course.toml", TEN_PERCENT + DUE + "extensions = { bo = 1 }")
    assert (grade(root).graded_now, penalty(root)) == (0, pytest.approx(0.7))
    write(root / "course.toml", TEN_PERCENT)
    assert penalty(root) == 0
    with nbgrader(root) as book:
        assert book.find_assignment(HW).duedate is None


@pytest.mark.parametrize(("config", "expected"), [("", 0), (ZERO, 5), (PLUGIN, 1)])
def test_nbgraders_own_policies(root, config, expected):
    write(root / "nbgrader_config.py", config)
    set_due(root)
    assert (penalty(root), report(root)["ann"].penalty) == (expected, 0)


@pytest.mark.parametrize(
    ("conflict", "both"),
    [
        (lambda root: set_due(root, "2027-02-09 10:00:00 UTC"), "02-01 23:59 .* 2027-02-09 10:00"),
        (lambda root: extend(root, 3), r"1 day\(s\) in course.toml, and 3 in nbgrader"),
        (lambda root: charge(root, 2), r"0.5 \(10%\) from course.toml, and 2 in nbgrader"),
        (lambda root: write(root / "nbgrader_config.py", ZERO), "percent_per_day.*penalty_method"),
    ],
)
def test_a_conflict_stops_and_names_both(root, conflict, both):
    write(root / "course.toml", TEN_PERCENT + DUE + "extensions = { bo = 1 }")
    report(root)
    conflict(root)
    for command in (report, grade, report):
        with pytest.raises(CourseError, match=both):
            command(root)


def test_a_new_time_on_the_same_files_needs_no_regrade(root):
    write(root / "course.toml", TEN_PERCENT + DUE)
    submit(root, "bo", "2027-02-02 12:00:00 UTC")
    assert (grade(root).graded_now, penalty(root)) == (0, 0.5)


def test_an_extension_that_was_granted_before_handing_in(root):
    write(root / "course.toml", TEN_PERCENT + DUE)
    with nbgrader(root) as book:
        book.add_student("ed")
        book.add_submission(HW, "ed")
        book.grant_extension(HW, "ed", days=2)
    assert "ed" not in report(root)
    submit(root, "ed", "2027-02-04 12:00:00 UTC")
    assert grade(root).standings[-1].lateness.days == 1


def test_an_extension_with_no_due_date_does_not_break_nbgrader(root):
    write(root / "course.toml", f"[assignments.{HW}.extensions]\nbo = 1")
    report(root)
    with nbgrader(root) as book:
        assert book.find_submission(HW, "bo").total_seconds_late == 0
