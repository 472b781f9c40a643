"""Due dates, extensions and penalties, from course.toml as people type it."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lms_samples import PS1, PS2, make_course

from regcourse.collect.receipt import Receipt
from regcourse.errors import CourseError
from regcourse.settings.clock import parse_deadline
from regcourse.settings.read import read_settings
from regcourse.standing.late import Deadlines, Lateness

ROOT = Path(__file__).parents[2]
CHICAGO = ZoneInfo("America/Chicago")
DUE = datetime(2027, 2, 15, 23, 59, tzinfo=CHICAGO)
SETTINGS = """\
timezone = "America/Chicago"
[late]
percent_per_day = 10
grace_minutes = 15
max_percent = 50
[assignments.ps1_metrics]
due = "2027-02-15 23:59"
[assignments.ps1_metrics.extensions]
"josé" = 2
"bo" = "2027-02-22 17:00"
"1234" = "36 hours"
[assignments.ps1_metrics.days_late]
"cy" = 3
"di" = 0
"""


class SettingsAlone(Deadlines):
    """Nothing has been set through nbgrader."""

    def lateness(self, student, receipt):
        return super().lateness(student, receipt, {}, {})


def deadlines(root, text=SETTINGS, assignment=PS1):
    course = make_course(root, text)
    return SettingsAlone(course, read_settings(course), assignment, {})


def at(text, **facts):
    time = datetime.fromisoformat(text).replace(tzinfo=CHICAGO)
    return Receipt(submitted_at=time.astimezone(UTC), **facts)


@pytest.mark.parametrize(
    ("student", "time", "days", "percent"),
    [
        ("ann", "2027-02-15 23:59:59", 0, 0),
        ("ann", "2027-02-16 00:14:59", 0, 0),
        ("ann", "2027-02-16 00:15", 1, 10),
        ("ann", "2027-02-16 23:59:59", 1, 10),
        ("ann", "2027-02-17 00:00", 2, 20),
        ("ann", "2027-02-25 12:00", 10, 50),
        ("JOSE\u0301", "2027-02-18 00:10", 0, 0),
        ("josé", "2027-02-18 00:20", 1, 10),
        ("bo", "2027-02-22 17:00", 0, 0),
        ("bo", "2027-02-23 17:01", 2, 20),
        ("cy", "2027-02-01 12:00", 3, 30),
        ("di", "2027-03-01 12:00", 0, 0),
    ],
)
def test_days_late(tmp_path, student, time, days, percent):
    lateness = deadlines(tmp_path).lateness(student, at(time))
    assert (lateness.days, lateness.percent, bool(lateness.note)) == (days, percent, days > 0)
    assert lateness.penalty(20) == percent / 5


def test_an_extension_by_lms_id(tmp_path):
    receipt = at("2027-02-17 11:59", lms_id="1234")
    assert deadlines(tmp_path).lateness("ed_1234", receipt) == Lateness()
    assert deadlines(tmp_path).extension("ed_1234", receipt, {}) == timedelta(hours=36)
    assert deadlines(tmp_path).extension("ann", Receipt(), {}) is None


def test_the_later_of_moodles_extension_and_ours_counts(tmp_path):
    until = datetime(2027, 2, 17, 12, tzinfo=UTC)  # a clock's reading
    receipt = at("2027-02-17 18:00", extended_to=until)
    assert [deadlines(tmp_path).lateness(s, receipt).days for s in ("ann", "josé")] == [1, 0]


def test_a_time_with_no_zone_is_the_courses(tmp_path):
    time = datetime(2027, 2, 16, 1, tzinfo=UTC)
    days = [
        deadlines(tmp_path).lateness("ann", Receipt(submitted_at=time, wall_clock=clock)).days
        for clock in (0, 1)
    ]
    assert days == [0, 1]


@pytest.mark.parametrize(("due", "hours"), [("2027-03-13", 23), ("2027-11-06", 25)])
def test_a_day_is_on_the_clock_when_the_clocks_change(tmp_path, due, hours):
    policy = deadlines(tmp_path, SETTINGS.replace("2027-02-15", due).replace("02-22", "12-22"))
    end = policy.due.astimezone(UTC) + timedelta(hours=hours)
    times = (end, end + timedelta(minutes=1))
    assert [policy.lateness("ann", Receipt(submitted_at=time)).days for time in times] == [1, 2]


def test_work_with_no_time(tmp_path):
    flagged = Receipt(lms="Canvas", late_flag=True)
    policy = deadlines(tmp_path)
    assert 'add "ann" = 1' in policy.lateness("ann", flagged).doubts[0].for_instructor()
    assert policy.lateness("ann", Receipt(lms="Canvas")) == Lateness()
    assert policy.lateness("ann", Receipt(lms="Moodle")) == Lateness(unchecked=True)
    policy = deadlines(tmp_path, SETTINGS.replace("[late]", "[late]\ndays_if_flagged = 3"))
    assert [policy.lateness(s, flagged).days for s in ("ann", "josé", "bo")] == [3, 1, 0]
    assert deadlines(tmp_path, "").lateness("ann", flagged) == Lateness()


def test_an_assignment_overrides_the_shared_rules(tmp_path):
    text = SETTINGS + f'[assignments.{PS2}]\ndue = 2027-02-15\npercent_per_day = "25%"\n'
    assert deadlines(tmp_path, text, PS2).lateness("josé", at("2027-02-16 12:00")).percent == 25


def test_ids_that_mean_nobody(tmp_path):
    receipts = {"José": Receipt(), "ed_1234": Receipt(lms="Canvas", lms_id="1234"), "cy": Receipt()}
    assert deadlines(tmp_path).unknown_students(receipts) == ["bo", "di"]


@pytest.mark.parametrize(
    "text",
    [
        "2027-02-15",
        "2027-02-15T23:59:00-06:00",
        "2027-02-16 05:59 UTC",
        "2027-02-16 07:59 UTC+2",
        "Feb 15, 2027 11:59 pm CST",
        "15.02.2027 23:59",
        "2/15/2027",
        "Monday 15 February 2027",
    ],
)
def test_ways_to_write_one_deadline(text):
    assert parse_deadline(text, CHICAGO) == DUE


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2027-02-15 23:59", "02/03/2027", "the day or the month first"),
        ("2027-02-15 23:59", "Feb 15", "four-digit year"),
        ("2027-02-15 23:59", "soon", "not a date"),
        ("2027-02-15 23:59", "2027-02-15 midnight", "not a date"),
        ("2027-02-15 23:59", "2027-02-15 23:59 EST", "not the time in America/Chicago"),
        ("2027-02-15 23:59", "2027-03-14 02:30", "clocks change"),
        ("2027-02-22", "2026-02-22", "before the due date"),
        ("America/Chicago", "Chicago", "not a time zone"),
        ('timezone = "America/Chicago"', "", "needs a time zone"),
        ("per_day = 10", "per_day = 0.1", "fraction or a percentage"),
        ("per_day = 10", "per_day = -10", "from 0 to 100"),
        ("percent_per_day", "percent_a_day", "Did you mean percent_per_day"),
        ("[assignments.ps1_metrics]", "[assignments.ps1_metric]", "Did you mean ps1_metrics"),
        ('"cy" = 3', "cy.roy = 3", "in quotes"),
        ('"cy" = 3', '"cy" = 1.5', "whole number"),
        ('"cy" = 3', '"DI" = 3', "given twice"),
        ('"cy" = 3', "grace_minutes = 3", "Move it up"),
        ('"cy" = 3', "cy: 3", "not valid TOML"),
        ("[late]", "[limits]\nmemory_mb = 0\n[late]", "memory_mb = 0 must be a positive number"),
        ("[late]", "[limits]\ncall_second = 1\n[late]", "Did you mean call_seconds"),
        ("[late]", "scheduler = 8786\n[late]", "must be an address in quotes"),
        ("[late]", '[late]\nscheduler = "tcp://127.0.0.1:8786"', "Move it to the top"),
        ("per_day = 10", "per_day = true", "from 0 to 100"),
        ("per_day = 10", "per_day = nan", "from 0 to 100"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, message):
    with pytest.raises(CourseError, match=message):
        deadlines(tmp_path, SETTINGS.replace(old, new))


def test_the_courses_own_file_works_with_its_examples_switched_on(tmp_path):
    text = (ROOT / "course.toml").read_text()
    assert deadlines(tmp_path, text).due is None
    assert deadlines(tmp_path, re.sub(r'(?m)^# (?=\[|["\w-]+ = )', "", text)).due == DUE


@pytest.fixture(scope="module")
def policy(tmp_path_factory):
    return deadlines(tmp_path_factory.mktemp("course"))


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.lists(st.integers(-3000, 60_000), min_size=2, max_size=2).map(sorted), st.timezones())
def test_later_never_costs_less_and_an_extension_never_more(policy, minutes, zone):
    early, late = (
        Receipt(submitted_at=(DUE + timedelta(minutes=n)).astimezone(zone)) for n in minutes
    )
    assert policy.lateness("ann", early).days <= policy.lateness("ann", late).days
    assert policy.lateness("josé", late).percent <= policy.lateness("ann", late).percent <= 50
    assert (policy.lateness("ann", late).days == 0) == (minutes[1] <= 15)
