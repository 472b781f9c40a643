"""Times, extensions and drafts from Moodle's grading worksheet."""

import os
from datetime import UTC, datetime

import pytest
from lms_samples import PS1, PS2, collected, make_course, receipt_of, write_tree, write_zip

from regcourse.collect.collect import collect
from regcourse.errors import CourseError
from regcourse.reasons.collecting import ChangedSinceDownload, Draft, UnreadableTime

FILES = {f"{name}_assignsubmission_file/x.ipynb": name for name in ("Ann_1", "Bo_2", "Cy_3")}
ENGLISH = """\
Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 1,Ann,Submitted for grading - 2 days late -  - ,,10.00,Yes,\
"Monday, 5 February 2024, 9:30 PM",-,
Participant 2,Bo,Draft (not submitted) -  - ,,10.00,Yes,"Friday, 2 February 2024, 8:00 AM",-,
Participant 3,Cy,"Submitted for grading - Extension granted until: Friday, 9 February 2024, \
5:00 PM",,10.00,Yes,"Friday, 9 February 2024, 12:05 AM",-,
"""
GERMAN = """\
ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;\
Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung);Feedback als Kommentar
Teilnehmer/in1;Ann;Zur Bewertung abgegeben - 2 Tage zu spät;;10,00;Ja;\
Montag, 5. Februar 2024, 21:30;-;
Teilnehmer/in2;Bo;Entwurf (nicht abgegeben);;10,00;Ja;Freitag, 2. Februar 2024, 08:00;-;
Teilnehmer/in3;Cy;Zur Bewertung abgegeben - Verlängert bis: Freitag, 9. Februar 2024, 17:00;;\
10,00;Ja;Freitag, 9. Februar 2024, 00:05;-;
"""


@pytest.fixture
def course(tmp_path):
    course = make_course(tmp_path / "course", 'timezone = "UTC"')
    collect(course, PS1, write_zip(tmp_path / "a.zip", FILES))
    return course


def take(course, text, assignment=PS1):
    return collect(course, assignment, write_tree(course.root, {"w.csv": text}) / "w.csv")


@pytest.mark.parametrize("text", [ENGLISH, GERMAN])
def test_times_extensions_and_drafts_last_until_the_work_changes(course, tmp_path, text):
    assert "never submitted: Bo_2" in take(course, text)[-1]
    collect(course, PS1, write_zip(tmp_path / "again.zip", FILES, 2))
    ann, bo, cy = (receipt_of(course, student) for student in ("Ann_1", "Bo_2", "Cy_3"))
    assert ann.received(UTC) == datetime(2024, 2, 5, 21, 30, tzinfo=UTC)
    assert cy.received(UTC) == datetime(2024, 2, 9, 0, 5, tzinfo=UTC)
    assert (ann.extended(UTC), cy.extended(UTC)) == (None, datetime(2024, 2, 9, 17, tzinfo=UTC))
    assert (ann.doubts, bo.doubts, cy.doubts) == ((), (Draft(),), ())
    collect(course, PS1, write_zip(tmp_path / "new.zip", dict.fromkeys(FILES, "new"), 3))
    assert receipt_of(course, "Ann_1").submitted_at is None


def test_a_draft_that_is_submitted_later(course):
    take(course, ENGLISH)
    take(course, ENGLISH.replace("Draft (not submitted)", "Submitted for grading"))
    assert receipt_of(course, "Bo_2").doubts == ()


def test_a_worksheet_beside_the_zip(tmp_path):
    course = make_course(tmp_path / "course")
    write_zip(write_tree(tmp_path / "in", {"Grades.csv": ENGLISH}) / "a.zip", FILES)
    collect(course, PS1, tmp_path / "in")
    assert len(collected(course)) == 3 and receipt_of(course, "Bo_2").doubts == (Draft(),)


def test_a_later_attempts_time_does_not_make_this_one_late(course, tmp_path):
    os.utime(tmp_path / "a.zip", (datetime(2024, 2, 4, tzinfo=UTC).timestamp(),) * 2)
    collect(course, PS1, tmp_path / "a.zip")
    take(course, ENGLISH)
    ann = receipt_of(course, "Ann_1")
    assert (ann.submitted_at, ann.doubts) == (None, (ChangedSinceDownload("2024-02-05 21:30"),))


def test_a_time_that_could_mean_two_days_is_a_doubt(course):
    take(course, ENGLISH.replace("Monday, 5 February 2024, 9:30 PM", "05/02/2024 21:30"))
    assert list(map(type, receipt_of(course, "Ann_1").doubts)) == [UnreadableTime]


def test_another_assignments_worksheet(course):
    with pytest.raises(CourseError, match="Grade the zip of submissions first"):
        take(course, ENGLISH, PS2)
