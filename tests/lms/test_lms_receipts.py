"""Receipts, and the times in them."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from babel.dates import format_datetime
from hypothesis import given, settings
from hypothesis import strategies as st
from lms_samples import PS1, PS2, make_course, receipt_of, write_tree, write_zip

from regcourse.collect.collect import collect
from regcourse.collect.receipt import RECEIPT_FILE, read_receipt
from regcourse.collect.times import parse_local_time
from regcourse.reasons.collecting import StoredProblem, UnreadableTime

# As version 0.1.0 wrote it, for the download in the test below.
FORMAT_1 = """{"submitted_at": null, "wall_clock": false, "late_flag": true, "name": "ann",
"lms": "Canvas", "lms_id": "11", "problem": "", "refusal": "", "order": 9007199254740993,
"dated": 1706788800.0, "origin": "", "fingerprint": "beea61b9a9522a31", "files": ["x.ipynb"]}"""


def test_the_same_download_completes_a_receipt_of_format_1(tmp_path):
    course = make_course(tmp_path / "course")
    folder = course.submitted / "ann_11" / PS1
    write_tree(folder, {RECEIPT_FILE: FORMAT_1, "x.ipynb": "mended by hand"})
    assert (read_receipt(folder).late_flag, read_receipt(folder).reply_to) == (True, "")
    files = {"ann_LATE_11_9007199254740993_x.ipynb": "a"}
    assert collect(course, PS1, write_zip(tmp_path / "a.zip", files)) == []
    assert receipt_of(course, "ann_11").reply_to == "9007199254740993"
    assert (folder / "x.ipynb").read_text() == "mended by hand"


def test_a_group_that_format_1_misread_keeps_its_id(tmp_path):
    course = make_course(tmp_path / "course")
    text = FORMAT_1.replace("ann", "team").replace("9007199254740993", "4501")
    write_tree(course.submitted / "team_11" / PS1, {RECEIPT_FILE: text})
    assert (
        collect(course, PS1, write_zip(tmp_path / "a.zip", {"team_11_4501_901_x.ipynb": ""})) == []
    )
    assert [folder.name for folder in course.submitted.iterdir()] == ["team_11"]
    assert receipt_of(course, "team_11").lms_id == "4501"


def test_blackboard_work_that_format_1_split_keeps_its_marked_id(tmp_path):
    course = make_course(tmp_path / "course")
    first, last, other = (
        f"TP_{user}_Tentative_2024-01-0{day}-10-00-00_x"
        for user, day in (("lee", 1), ("lee", 2), ("a_lee", 3))
    )
    for name in (first, last, other):
        text = FORMAT_1.replace("ann", name).replace('"Canvas"', '""').replace('"11"', '""')
        write_tree(course.submitted / name / PS1, {RECEIPT_FILE: text, "x.ipynb": "a"})
    files = {f"{name}.ipynb": "a" for name in (first, last, other)}
    for _ in range(2):
        [note] = collect(course, PS1, write_zip(tmp_path / "a.zip", files))
        assert first in note and last not in note and other not in note
        users = {f.name: receipt_of(course, f.name).lms_id for f in course.submitted.iterdir()}
        assert users == {first: "", last: "lee", other: "a_lee"}
    files = {f"T2_{user}_Tentative_2024-01-09-10-00-00_x.ipynb": "a" for user in ("lee", "kim")}
    collect(course, PS2, write_zip(tmp_path / "b.zip", files))
    assert receipt_of(course, "lee", PS2).lms_id == "lee"


def test_format_1_keeps_its_time_problem_and_name(tmp_path):
    text = FORMAT_1.replace("null", '"2027-02-14 21:30:05+00:00"').replace("ann", r"Jos\udc82")
    text = text.replace('"problem": ""', '"problem": "Look."')
    receipt = read_receipt(write_tree(tmp_path, {RECEIPT_FILE: text}))
    assert receipt.submitted_at == datetime(2027, 2, 14, 21, 30, 5, tzinfo=UTC)
    assert (receipt.name, receipt.doubts) == ("José", (StoredProblem("Look."),))


@pytest.mark.parametrize(
    ("text", "course_zone", "utc"),
    [
        ("2027-02-05 21:30:00.123456 UTC", "Asia/Tokyo", "02-05 21:30"),
        ("2027-02-05 21:30:00\n", "Asia/Tokyo", "02-05 21:30"),
        ("2027-02-05T21:30:00-06:00", "UTC", "02-06 03:30"),
        ("2027-02-05 21:30:00.123456 +03", "UTC", "02-05 18:30"),
        ("2027-02-05 21:30:00 UTC+2", "UTC", "02-05 19:30"),
        ("2027-02-05 21:30:00.123456 America/Los_Angeles", "UTC", "02-06 05:30"),
        ("2027-07-05 21:30:00.123456 America/Los_Angeles", "UTC", "07-06 04:30"),
        ("2027-02-05 21:30:00.123456 EST", "Europe/Berlin", "02-06 02:30"),
        ("2027-02-05 21:30:00 CST", "America/New_York", "02-06 03:30"),
        ("2027-02-05 21:30:00 CST", "Asia/Shanghai", "02-05 13:30"),
        ("2027-11-07 01:30:00 CST", "America/Chicago", "11-07 07:30"),  # the repeated hour
        ("2027-11-07 01:30:00 CDT", "America/Chicago", "11-07 06:30"),
    ],
)
def test_nbgraders_timestamp(tmp_path, text, course_zone, utc):
    receipt = read_receipt(write_tree(tmp_path, {"timestamp.txt": text}))
    assert f"{receipt.received(ZoneInfo(course_zone)).astimezone(UTC):%m-%d %H:%M}" == utc
    assert not receipt.doubts


@pytest.mark.parametrize("text", ["yesterday", "21:30", "", "2027-02-05 21:30:00 Mars/Olympus"])
def test_an_unreadable_timestamp_is_a_doubt(tmp_path, text):
    receipt = read_receipt(write_tree(tmp_path, {"timestamp.txt": text}))
    assert receipt.submitted_at is None
    assert receipt.doubts == (UnreadableTime(text, "timestamp.txt"),)


@pytest.mark.parametrize(
    ("language", "pattern"),
    [
        ("en", "EEEE, d MMMM y, h:mm a"),
        ("en", "EEEE, MMMM d, y, h:mm a"),
        ("en", "MMM d, y hmm a"),
        ("en", "y-MM-dd HH:mm:ss"),
        ("de", "EEEE, d. MMMM y, HH:mm"),
        ("fr", "EEE d MMM y HHmm"),
        ("fr", "EEEE d MMMM y, HH 'h' mm"),
        ("es", "EEEE, d 'de' MMMM 'de' y, HH:mm"),
        ("pt", "EEEE, d MMM y, HH:mm"),
        ("nl", "EEEE d MMMM y, HH:mm"),
        ("ru", "EEEE, d MMMM y, HH:mm"),
        ("ja", "y年 MM月 d日(EEEE) HH:mm"),
    ],
)
@settings(max_examples=25)
@given(st.datetimes(datetime(2020, 1, 1), datetime(2040, 1, 1), timezones=st.just(UTC)))
def test_a_time_in_the_downloaders_language(language, pattern, time):
    text = format_datetime(time, pattern, locale=language)
    assert parse_local_time(text) == time.replace(second=0, microsecond=0)


@pytest.mark.parametrize("text", ["02/03/2027 21:30", "5 February 2027", "-", "3 mins late"])
def test_an_unclear_time_is_not_guessed(text):
    assert parse_local_time(text) is None
