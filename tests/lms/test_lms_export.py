"""The plain CSV, and Canvas's and Moodle's sheets."""

import csv
import io
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lms_samples import PS1, PS2, read_rows, standing

from regcourse.errors import CourseError
from regcourse.export import export
from regcourse.export.table import as_text, points
from regcourse.standing.late import Lateness
from regcourse.standing.model import Mark

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,PS1: Metrics (71),ps2_knn (72),Current Score (2027)
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,10.00,(read only)
"Lee, Ann",1,007,alee,A,,3.50,35.00
"Lee, Ann",2,008,alee2@example.edu,A,,,
"Peña, José",3,009,jpena,A,,,
"Kim, Bo",4,010,bkim,A,,,
"Wei, Li",5,011,lwei,A,EX,N/A,
"=""=1+1"\"",6,012,eq,A,,,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (grade),Feedback comments
Participant 1,Ann Lee,alee@example.edu,Submitted,,10.00,Yes,-,"One line,
and ""another""."
Participant 2,Ann Lee,alee2@example.edu,Submitted,,10.00,Yes,-,
Participant 3,José Peña,jpena@example.edu,Submitted,,10.00,Yes,-,
Participant 4,Bo Kim,bkim@example.edu,Submitted,,10.00,Yes,-,
Participant 5,Li Wei,lwei@example.edu,Submitted,,10.00,No,-,
Participant 6,Cy Roy,croy@example.edu,No submission,,10.00,Yes,-,
"""
SHEETS = {"Canvas": (CANVAS, 5), "Moodle": (MOODLE, 4)}
QUICK = settings(max_examples=60, deadline=None, derandomize=True, database=None)


def graded(lms):
    def student(number, name, **facts):
        return standing(f"s{number}", name=name, lms=lms, lms_id=f"{number}", **facts)

    return [
        student(1, "Ann Lee"),
        student(2, "Ann Lee", code=4, late=Lateness(1, 10), status="review", reason="Two copies."),
        student(3, "José Peña", essay=None),
        student(4, "Bo Kim", code=0, essay=None, status="refused", reason="Not a notebook."),
        student(5, "Li Wei"),
        student(99, "Gone Away"),
    ]


def filled(folder, text, standings, delimiter=",", **options):
    """The cells that changed, top to bottom, as {(the row's id, column): text}."""
    sheet, output = folder / "sheet.csv", folder / "filled.csv"
    content = text if isinstance(text, bytes) else text.encode()
    sheet.write_bytes(content)
    standings = standings if isinstance(standings, dict) else {PS1: standings}
    notes = export(standings, output, sheet, **options)
    assert sheet.read_bytes() == content
    changes = {}
    for old, new in zip(read_rows(sheet, delimiter), read_rows(output, delimiter), strict=True):
        for column, (was, now) in enumerate(zip(old, new, strict=True)):
            if was != now:
                number = next(filter(None, (re.fullmatch(r"\D*(\d+)", cell) for cell in old)))
                changes[int(number[1]), column] = now
    return changes, "\n".join(notes)


def test_the_plain_csv(tmp_path):
    other = standing("007", name="=1+1")
    other.marks = {"knn": Mark(1 / 3, 1), "score": Mark(0, 1)}
    notes = export({PS1: graded("Canvas")[:4], PS2: [other]}, tmp_path / "out/grades.csv")
    assert (tmp_path / "out/grades.csv").read_text("utf-8").splitlines() == [
        "\ufeffstudent,name,assignment,status,reason,score,max_score,late_penalty,ungraded,"
        "rmse,essay,knn,score (question)",
        "s1,Ann Lee,ps1_metrics,graded,,9.5,10,0,,8,1.5,,",
        "s2,Ann Lee,ps1_metrics,review,Two copies.,4.95,10,0.55,,4,1.5,,",
        "s3,José Peña,ps1_metrics,provisional,,8,10,0,essay,8,,,",
        "s4,Bo Kim,ps1_metrics,refused,Not a notebook.,,10,,,,,,",
        "'007,'=1+1,ps2_knn,graded,,0.33,2,0,,,,0.33,0",
    ]
    assert len(notes) == 1 and "1 score(s) are provisional" in notes[0]


def test_doubts_about_lateness_reach_the_instructor(tmp_path):
    late = [Lateness(doubt="Marked late."), Lateness(unchecked=True)]
    students = [standing(f"s{n}", essay=None, late=lateness) for n, lateness in enumerate(late)]
    notes = export({PS1: students}, tmp_path / "a.csv")
    assert read_rows(tmp_path / "a.csv")[1][3:5] == ["review, provisional", "Marked late."]
    assert "no late penalty could be worked out for 1" in notes[-1]


@pytest.mark.parametrize(
    "text", ["007", "=1+1", " @x", "\t=1", "-2", "+1", "1e5", "1-2", "mar1", "TRUE", "1" * 16, "'a"]
)
def test_what_a_spreadsheet_would_change_is_marked_as_text(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["José", "Lee, Ann", "Ann [2]", "12345", "s01", "mark1", ""])
def test_other_text_is_left_alone(text):
    assert as_text(text) == text


@QUICK
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0") | st.sampled_from('=,"\r\n')))
def test_any_text_comes_back_in_its_own_cell(text):
    with tempfile.TemporaryDirectory() as scratch:
        export({PS1: [standing(text, name=text, reason=text)]}, Path(scratch, "a.csv"))
        _, row = read_rows(Path(scratch, "a.csv"))
    assert [row[n].removeprefix("'") for n in (0, 1, 4, 5)] == [text, text, text, "9.5"]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)


def test_points_round_halves_up():
    assert [points(n) for n in (2.675, 0.125, 100.0, 0.0, 0.1 + 0.2)] == [
        *("2.68", "0.13", "100", "0", "0.3")
    ]


@pytest.mark.parametrize("lms", SHEETS)
def test_only_final_grades_are_filled_in(tmp_path, lms):
    text, column = SHEETS[lms]
    changes, notes = filled(tmp_path, text, graded(lms))
    assert changes == {(1, column): "9.5", (2, column): "4.95"}
    for note in (
        "filled in 2 of 6",
        "marked for review: s2",
        "points so far): s3",
        "refused: s4",
        "excused or not assigned: s5" if lms == "Canvas" else "locked: s5",
        "has their id and name: s99",
        "no work matched: " + ("=1+1" if lms == "Canvas" else "Cy Roy"),
    ):
        assert note in notes
    changes, notes = filled(tmp_path, text, graded(lms), partial=True)
    assert changes == {(1, column): "9.5", (2, column): "4.95", (3, column): "8"}
    assert "not final, written answers are still ungraded: s3" in notes


@pytest.mark.parametrize("lms", SHEETS)
@QUICK
@given(
    delimiter=st.sampled_from(",;\t"),
    mark=st.sampled_from(".,"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    empty_rows=st.lists(st.tuples(st.integers(0, 9), st.sampled_from([0, 8])), max_size=3),
)
def test_a_sheet_saved_again_gives_the_same(
    lms, delimiter, mark, encoding, ending, quoting, empty_rows
):
    text, column = SHEETS[lms]
    rows = [
        [re.sub(r"^(\d+)\.(\d+)$", rf"\1{mark}\2", cell.strip()) for cell in row]
        for row in csv.reader(io.StringIO(text))
    ]
    for place, width in empty_rows:
        rows.insert(place, [""] * width)
    lines = []
    for row in rows:
        csv.writer(line := io.StringIO(), delimiter=delimiter, quoting=quoting).writerow(row)
        lines.append(line.getvalue()[:-2] + ending)
    saved = "".join(lines).encode(encoding)
    with tempfile.TemporaryDirectory() as scratch:
        changes, _ = filled(Path(scratch), saved, graded(lms), delimiter, partial=True)
        assert Path(scratch, "filled.csv").read_bytes().startswith(b"\xef") == ("sig" in encoding)
    assert changes == {(1, column): f"9{mark}5", (2, column): f"4{mark}95", (3, column): "8"}


def test_moodle_in_another_language(tmp_path):
    text = (
        "ID;Vollständiger Name;Matrikelnummer;Status;Bewertung;Bestwertung;Änderbar;Geändert\n"
        "Teilnehmer/in1;Ann Lee;123;Abgegeben;;100,00;Ja;-\n"
    )
    changes, notes = filled(tmp_path, text, graded("Moodle")[:2], ";")
    assert changes == {(1, 4): "95"}
    assert "scaled from 10 points to the sheet's 100" in notes and "separated by ';'" in notes


def test_canvas_with_two_name_columns(tmp_path):
    text = "LastName,FirstName,ID,Section,PS1 (7)\nPoints Possible,,,,20\nLee,Ann,1,A,\n"
    assert filled(tmp_path, text, [standing("Ann Lee")])[0] == {(1, 4): "19"}


def test_the_maximum_is_found_in_a_rearranged_sheet(tmp_path):
    canvas = "ID,PS1 (7),Student\n,20,Points Possible\n1,,Ann\n"
    assert filled(tmp_path, canvas, graded("Canvas"))[0] == {(1, 1): "19"}
    moodle = MOODLE.replace("10.00", "", 1).replace("10.00", "20")
    assert filled(tmp_path, moodle, graded("Moodle")[:1])[0] == {(1, 4): "19"}


def test_every_assignment_finds_its_canvas_column(tmp_path):
    ann = graded("Canvas")[:1]
    changes, notes = filled(tmp_path, CANVAS, {PS1: ann, PS2: ann, "ps3_splitting": ann})
    assert changes == {(1, 5): "9.5", (1, 6): "9.5"}
    assert "s1 (was 3.50)" in notes and "ps3_splitting: not filled in" in notes


def test_refused_work_leaves_a_grade_that_is_there(tmp_path):
    ann = standing("s1", status="refused", lms="Canvas", lms_id="1")
    changes, notes = filled(tmp_path, CANVAS, {PS2: [ann]})
    assert changes == {} and "refused: s1 (still 3.50)" in notes


def test_a_moodle_worksheet_finds_its_assignment(tmp_path):
    elsewhere = standing("s7", code=1, name="Ann Lee", lms="Moodle", lms_id="7")
    changes, _ = filled(tmp_path, MOODLE, {PS1: [elsewhere], PS2: graded("Moodle")[:1]})
    assert changes == {(1, 4): "9.5"}


def test_a_moodle_group_is_not_the_participant_with_its_number(tmp_path):
    team = standing("Team Red_2", name="Team Red", lms="Moodle", lms_id="2")
    blind = standing("Participant_1", name="Participant", lms="Moodle", lms_id="1")
    assert filled(tmp_path, MOODLE, [team, blind])[0] == {(1, 4): "9.5"}


@pytest.mark.parametrize("title", ["ps2_knn", "PS2_KNN (72)", " ps2_knn "])
def test_a_column_by_name(tmp_path, title):
    assert filled(tmp_path, CANVAS, graded("Canvas")[:1], column=title)[0] == {(1, 6): "9.5"}


@pytest.mark.parametrize(
    ("students", "rows"),
    [
        (["alee", "ALEE2", "009"], [1, 2, 3]),
        (["josé_peña", "Kim, Bo", "6"], [3, 4, 6]),
        (["Ann Lee", "Lee, Ann", "bkim"], [4]),  # two rows have that name
        (["alee", "007", "bkim"], [4]),  # two students fit one row
        (["001", "bkim"], [4]),
    ],
)
def test_students_from_plain_files_are_matched_only_when_sure(tmp_path, students, rows):
    for text in (CANVAS, re.sub(r",0+(\d+),", r",\1,", CANVAS)):  # Excel drops leading zeros
        changes, _ = filled(tmp_path, text, [standing(student) for student in students])
        assert [row for row, _ in changes] == rows


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CANVAS, {"column": "PS9"}, r"The sheet has: PS1: Metrics \(71\); ps2_knn \(72\)\.$"),
        (CANVAS, {"column": "ID"}, "no single grade column"),
        (CANVAS.replace("PS1: Metrics", "Quiz"), {}, "--column"),
        (CANVAS.replace("ps2_knn", "PS1 metrics redo").replace("PS1:", "My PS1"), {}, "--column"),
        (CANVAS.replace(",10.00,10", ',"1,000",10'), {}, "'1,000' as the most points"),
        (CANVAS + '"Roy, Cy,7', {}, "damaged in row 10"),
        (CANVAS.encode("utf-16"), {}, "CSV UTF-8"),
        (MOODLE, {}, "No graded student"),
        ("", {}, "not a Canvas gradebook"),
        ("Last Name,First Name,Username\nLee,Ann,alee\n", {}, "not a Canvas gradebook"),
    ],
)
def test_a_sheet_that_cannot_be_filled_says_why(tmp_path, text, options, message):
    students = [standing("s1", lms="Canvas", lms_id="1")]
    with pytest.raises(CourseError, match=message):
        filled(tmp_path, text, students, **options)
    assert not (tmp_path / "filled.csv").exists()


def test_mistaken_requests(tmp_path):
    ann, output = [standing("alee")], tmp_path / "sheet.csv"
    for text, options in ((MOODLE, {}), (CANVAS, {"column": "ps2_knn"})):
        with pytest.raises(CourseError, match="one assignment"):
            filled(tmp_path, text, {PS1: ann, PS2: ann}, **options)
    with pytest.raises(CourseError, match="on a scale"):
        filled(tmp_path, MOODLE.replace("Maximum Grade", "Scale"), ann)
    for arguments, message in (
        (({PS1: []}, output), "Nothing is graded"),
        (({PS1: ann}, output, output), "would replace"),
        (({PS1: ann}, output, tmp_path / "missing.csv"), "Cannot read"),
        (({PS1: ann}, output, None, "PS1"), "--sheet"),
        (({PS1: ann}, tmp_path), "is a folder"),
        (({PS1: ann}, output / "a.csv"), "Cannot write"),
    ):
        with pytest.raises(CourseError, match=message):
            export(*arguments)
