"""Names in the feedback zip, read back by the rules that the LMSs' sources give."""

import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lms_samples import PS1, make_course, write_zip

from regcourse.collect.collect import collect
from regcourse.collect.receipt import Receipt, read_receipt
from regcourse.returning.addresses import NoAddress, address

BIG = "9007199254740993"  # a float would lose its last digit


def reply_to(*names):
    with tempfile.TemporaryDirectory() as scratch:
        course = make_course(Path(scratch, "course"))
        collect(course, PS1, write_zip(Path(scratch, "a.zip"), dict.fromkeys(names, "")))
        [receipt] = map(read_receipt, course.submitted.glob(f"*/{PS1}"))
    return address(receipt, PS1, receipt.lms)


def as_canvas_reads(name):
    pieces = [piece for piece in name.split("_") if piece != "LATE"]
    return pieces[1:3] if pieces[0] == "anon" else [p for p in pieces if p.isdigit()][:2]


@pytest.mark.parametrize("start", ["leeann_", "leeann_LATE_", "team_1_", "de_la_peña_", "42_"])
def test_canvas_answers_the_notebook_among_the_uploads(start):
    name = reply_to(f"{start}4501_{BIG}_ps1.ipynb", f"{start}4501_{BIG[:-1]}9_plot.png")
    assert as_canvas_reads(name) == ["4501", BIG] and name.endswith(".ipynb")


def test_canvas_gets_the_kind_of_file_that_the_student_uploaded():
    assert reply_to("anon_x7Kq2_901_work.zip") == "anon_x7Kq2_901_feedback.zip"
    for name in ("ann_11_901_work.pdf", "ann_11_link.html"):
        with pytest.raises(NoAddress):
            reply_to(name)


@settings(max_examples=40)
@given(st.text("a1_ ./é", max_size=6) | st.just("anon"))
def test_no_name_can_send_feedback_to_someone_else(name):
    canvas = Receipt(name=name, lms="Canvas", lms_id="7", reply_to="8", reply_name="x.ipynb")
    assert as_canvas_reads(address(canvas, PS1, "Canvas")) == ["7", "8"]
    folder, _ = address(Receipt(name=name, lms="Moodle", lms_id="7"), PS1, "Moodle").split("/")
    assert folder.split("_")[1:4] == ["7", "assignsubmission", "file"]


def as_older_moodle_reads(name):
    """The participant who gets the file. It knows no groups."""
    pieces = name.split("_", 4)
    return pieces[1] if len(pieces) == 5 and pieces[2:4] == ["assignsubmission", "file"] else None


@pytest.mark.parametrize("end", ["/ps1.ipynb", "_ps1.ipynb", "/_ps1.ipynb"])
def test_older_moodle_gives_no_participant_a_groups_feedback(end):
    name = reply_to(f"Team Red_7_assignsubmission_file{end}")
    assert name.startswith("Team Red_7_assignsubmission_file/")
    assert as_older_moodle_reads(name) is None


def test_older_moodle_is_answered_in_its_own_form():
    name = reply_to("Team Red-Ann Lee_56_assignsubmission_file_/ps1.ipynb")
    assert as_older_moodle_reads(name) == "56"


def test_brightspace_has_a_folder_for_each_student():
    name = reply_to("11-500 - Ann Lee - Sep 24, 2024 926 PM/ps1.ipynb")
    assert re.fullmatch(r"11-500 - Ann Lee/[^/]+\.html", name)
