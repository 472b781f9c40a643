"""The plain CSV, and the LMSs' sheets."""

import csv
import io
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lms_samples import PS1, PS2, mark, read_rows, standing

from regcourse.checks.failure import Cause, Failure
from regcourse.collect.sheets import read_sheet
from regcourse.errors import CourseError
from regcourse.export import export
from regcourse.export.table import as_text
from regcourse.points import points
from regcourse.reasons.collecting import Draft
from regcourse.standing.late import Lateness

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
SHEETS = {"Canvas": (CANVAS, "PS1"), "Moodle": (MOODLE, "Gra")}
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


def upload(folder, text, standings, **options):
    """The rows of the file to upload, and the notes."""
    sheet, output = folder / "sheet.csv", folder / "filled.csv"
    content = text if isinstance(text, bytes) else text.encode()
    sheet.write_bytes(content)
    standings = standings if isinstance(standings, dict) else {PS1: standings}
    notes = export(standings, output, read_sheet(sheet), **options).notes
    assert sheet.read_bytes() == content
    header = output.read_bytes().decode(errors="replace").splitlines()[0]
    return read_rows(output, max(",;\t", key=header.count)), "\n".join(notes)


def filled(folder, text, standings, **options):
    """The grades to upload to Canvas or Moodle, as {(the row's id, the title's start): text}."""
    (header, *rows), notes = upload(folder, text, standings, **options)
    grades = {}
    for row in rows:
        number = re.search(r"\d+$", row[header.index("ID") if "ID" in header else 0])
        for title, grade in zip(header, row, strict=True):
            if number and grade and re.fullmatch(r"Grade|Bewertung|.*\(\d+\)", title):
                grades[int(number[0]), title[:3]] = grade
    return grades, notes


def test_the_plain_csv(tmp_path):
    other = standing("007", name="=1+1")
    other.marks = {"knn": mark("knn", 1 / 3, 1, by_person=True), "score": mark("score", 0, 1)}
    notes = export({PS1: graded("Canvas")[:4], PS2: [other]}, tmp_path / "out/grades.csv").notes
    assert (tmp_path / "out/grades.csv").read_text("utf-8").splitlines() == [
        "\ufeffstudent,name,assignment,status,reason,score,max_score,late_penalty,ungraded,"
        "rmse,essay,knn,score (question),set_by_hand",
        "s1,Ann Lee,ps1_metrics,graded,,9.5,10,0,,8,1.5,,,",
        "s2,Ann Lee,ps1_metrics,review,Two copies.,4.95,10,0.55,,4,1.5,,,",
        "s3,José Peña,ps1_metrics,provisional,,8,10,0,essay,8,,,,",
        "s4,Bo Kim,ps1_metrics,refused,Not a notebook.,,10,,,,,,,",
        "'007,'=1+1,ps2_knn,graded,,0.33,2,0,,,,0.33,0,knn",
    ]
    assert len(notes) == 1 and "1 score(s) are provisional" in notes[0]


def test_doubts_reach_the_instructor(tmp_path):
    late = Lateness(unchecked=True)
    student = standing("s1", essay=None, status="review", reason="Marked late.", late=late)
    notes = export({PS1: [student]}, tmp_path / "a.csv").notes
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
        export(
            {PS1: [standing(text, name=text, status="review", reason=text)]}, Path(scratch, "a.csv")
        )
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
    comma=st.sampled_from(".,"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    empty_rows=st.lists(st.tuples(st.integers(0, 9), st.sampled_from([0, 8])), max_size=3),
)
def test_a_sheet_saved_again_gives_the_same(
    lms, delimiter, comma, encoding, ending, quoting, empty_rows
):
    text, column = SHEETS[lms]
    rows = [
        [re.sub(r"^(\d+)\.(\d+)$", rf"\1{comma}\2", cell.strip()) for cell in row]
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
        changes, _ = filled(Path(scratch), saved, graded(lms), partial=True)
        assert Path(scratch, "filled.csv").read_bytes().startswith(b"\xef") == ("sig" in encoding)
    assert changes == {(1, column): f"9{comma}5", (2, column): f"4{comma}95", (3, column): "8"}


def test_moodle_in_another_language(tmp_path):
    text = (
        "ID;Vollständiger Name;Matrikelnummer;Status;Bewertung;Bestwertung;Änderbar;Geändert\n"
        "Teilnehmer/in1;Ann Lee;123;Abgegeben;;100,00;Ja;-\n"
    )
    changes, notes = filled(tmp_path, text, graded("Moodle")[:2])
    assert changes == {(1, "Bew"): "95"}
    assert "scaled from 10 points to the sheet's 100" in notes and "separated by ';'" in notes


def test_canvas_with_two_name_columns(tmp_path):
    text = "LastName,FirstName,ID,Section,PS1 (7)\nPoints Possible,,,,20\nLee,Ann,1,A,\n"
    assert filled(tmp_path, text, [standing("Ann Lee")])[0] == {(1, "PS1"): "19"}


def test_the_maximum_is_found_in_a_rearranged_sheet(tmp_path):
    canvas = "ID,PS1 (7),Student\n,20,Points Possible\n1,,Ann\n"
    assert filled(tmp_path, canvas, graded("Canvas"))[0] == {(1, "PS1"): "19"}
    unlabelled = canvas.replace("20,Points Possible", "2.000E+01,")
    assert filled(tmp_path, unlabelled, graded("Canvas"))[0] == {(1, "PS1"): "19"}
    moodle = MOODLE.replace("10.00", "", 1).replace("10.00", "20")
    assert filled(tmp_path, moodle, graded("Moodle")[:1])[0] == {(1, "Gra"): "19"}


def test_every_assignment_finds_its_canvas_column(tmp_path):
    ann = graded("Canvas")[:1]
    changes, notes = filled(tmp_path, CANVAS, {PS1: ann, PS2: ann, "ps3_splitting": ann})
    assert changes == {(1, "PS1"): "9.5", (1, "ps2"): "9.5"}
    assert "s1 (was 3.50)" in notes and "ps3_splitting: not filled in" in notes


def test_a_partly_filled_row_puts_no_old_grade_back(tmp_path):
    ann, other = graded("Canvas")[:2]
    jose = standing("s3", lms="Canvas", lms_id="3")
    changes, notes = filled(tmp_path, CANVAS, {PS1: [ann, other, jose], PS2: [jose]})
    assert changes == {(3, "PS1"): "9.5", (3, "ps2"): "9.5"} and "Upload every file" in notes
    [rest] = tmp_path.glob("filled-*")
    header, _, *rows = read_rows(rest)
    assert header[5:] == ["PS1: Metrics (71)"]
    assert [(row[1], *row[5:]) for row in rows] == [("1", "9.5"), ("2", "4.95")]
    filled(tmp_path, CANVAS, {PS1: [ann], PS2: [ann]})
    assert not rest.exists()


def test_a_partly_filled_brightspace_row_keeps_no_old_grade(tmp_path):
    text = "Username,PS1 Points Grade,PS2 Points Grade\nann,,3\nbo,,\ncy,,4\n"
    ann, bo, cy = map(standing, ["ann", "bo", "cy"])
    rows, _ = upload(tmp_path, text, {PS1: [ann, bo, cy], PS2: [cy]})
    assert rows[1:] == [["bo", "9.5", "", "#"], ["cy", "9.5", "9.5", "#"]]
    assert read_rows(tmp_path / f"filled-rest-of-{PS1}.csv")[1:] == [["ann", "9.5", "#"]]


def test_refused_work_leaves_a_grade_that_is_there(tmp_path):
    ann = standing("s1", status="refused", lms="Canvas", lms_id="1")
    changes, notes = filled(tmp_path, CANVAS, {PS2: [ann]})
    assert changes == {} and "refused: s1 (still 3.50)" in notes


def test_a_moodle_worksheet_finds_its_assignment(tmp_path):
    elsewhere = standing("s7", code=1, name="Ann Lee", lms="Moodle", lms_id="7")
    changes, _ = filled(tmp_path, MOODLE, {PS1: [elsewhere], PS2: graded("Moodle")[:1]})
    assert changes == {(1, "Gra"): "9.5"}


def test_a_moodle_group_is_not_the_participant_with_its_number(tmp_path):
    team = standing("Team Red_2", name="Team Red", lms="Moodle", lms_id="2")
    blind = standing("Participant_1", name="Participant", lms="Moodle", lms_id="1")
    assert filled(tmp_path, MOODLE, [team, blind])[0] == {(1, "Gra"): "9.5"}


@pytest.mark.parametrize("title", ["ps2_knn", "PS2_KNN (72)", " ps2_knn "])
def test_a_column_by_name(tmp_path, title):
    assert filled(tmp_path, CANVAS, graded("Canvas")[:1], column=title)[0] == {(1, "ps2"): "9.5"}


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
        (CANVAS.replace(": Metrics", "").replace("ps2_knn", "PS1 Metrics Quiz"), {}, "--column"),
        (CANVAS.replace("PS1: Metrics", "PS2: Metrics, part 1"), {}, "--column"),
        ("Student,ID,Section,PS2: KNN (7)\nAnn,1,A,\n", {}, "--column"),
        (CANVAS.replace("ps2_knn", "PS1 metrics redo").replace("PS1:", "My PS1"), {}, "--column"),
        (CANVAS.replace(",10.00,10", ',"1,000",10'), {}, "'1,000' as the most points"),
        (CANVAS + '"Roy, Cy,7', {}, "damaged in row 10"),
        (b"PK\x03\x04\x14\x00\xff", {}, "CSV UTF-8"),
        (MOODLE, {}, "No graded student"),
        ("", {}, "not a grade sheet"),
        ("Last Name,First Name,Username\nLee,Ann,alee\n", {}, "not a grade sheet"),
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
    with pytest.raises(CourseError, match="Cannot read"):
        read_sheet(tmp_path / "missing.csv")
    for arguments, message in (
        (({PS1: []}, output), "Nothing has been graded"),
        (({PS1: ann}, output, read_sheet(output)), "would replace"),
        (({PS1: ann}, output, None, "PS1"), "--sheet"),
        (({PS1: ann}, tmp_path), "is a folder"),
        (({PS1: ann}, output / "a.csv"), "Cannot write"),
    ):
        with pytest.raises(CourseError, match=message):
            export(*arguments)


def test_canvas_gets_only_what_was_filled_in_and_in_its_own_form(tmp_path):
    text = "Grades of May\n\n" + CANVAS.replace("Lee, ", "Lee ").replace(",", "\t")
    upload(tmp_path, text, graded("Canvas"))
    assert (tmp_path / "filled.csv").read_text().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,PS1: Metrics (71)",
        "    Points Possible,,,,,10.00",
        "Lee Ann,1,007,alee,A,9.5",
        "Lee Ann,2,008,alee2@example.edu,A,4.95",
    ]
    rearranged = "PS1 (7),SIS User ID,ID,Student\n,007,1,Ann\n"
    rows, _ = upload(tmp_path, rearranged, graded("Canvas"))
    assert rows == [["Student", "ID", "Section", "PS1 (7)"], ["Ann", "1", "", "9.5"]]


def test_moodle_never_gets_a_grade_that_it_would_skip(tmp_path):
    ann, draft = graded("Moodle")[:2]
    ann.marks["essay"].cells[0].extra_credit = 3
    draft.reasons = [Draft()]
    changes, notes = filled(tmp_path, MOODLE, [ann, draft])
    assert changes == {(1, "Gra"): "10"}
    assert "above the maximum" in notes and "s1 (earned 12.5)" in notes
    assert "a draft that was never submitted" in notes


def test_every_member_of_a_moodle_group_gets_its_grade(tmp_path):
    text = "Identifier,Full name,Group,Grade,Maximum grade\n" + "".join(
        f"Participant {n},S {n},{group},,10\n"
        for n, group in enumerate(["Team 2", "Default group", "Team 2", "Team 3"])
    )
    teams = [
        standing("Team 2_3", name="Team 2", lms="Moodle", lms_id="3"),
        standing("Default group", code=1, name="Default group", lms="Moodle"),
    ]
    grades = {(0, "Gra"): "9.5", (1, "Gra"): "2.5", (2, "Gra"): "9.5"}
    assert filled(tmp_path, text, teams)[0] == grades


def test_the_comment_column_keeps_a_persons_words_and_replaces_ours(tmp_path):
    ann = graded("Moodle")[0]
    failure = Failure(Cause.WRONG, "returned <b>2</b>.", call="rmse(a, b)")
    ann.marks["rmse"] = mark("rmse", 5, 8, automatic=0, by_person=True, failure=failure)
    ann.marks["essay"].comments = ["=1 < 2\nGood."]
    rows, notes = upload(tmp_path, MOODLE, [ann])
    comment = rows[1][-1]
    assert comment.startswith('One line,\nand "another".<p>Summary of ps1_metrics:')
    assert "5 of 8. A person set this score. The tests gave 0." in comment
    assert "returned &lt;b&gt;2" in comment and "=1 &lt; 2 <br>Good." in comment
    assert comment.endswith("Total: 6.5 of 10.</p>") and rows[2][-1] == ""
    assert "a person set scores: s1 (rmse)" in notes
    again = (tmp_path / "filled.csv").read_text()
    for text in (again, re.sub("<[^>]*>", "", again)):
        assert upload(tmp_path, text, [ann])[0][1][-1] == comment


def test_a_sheet_that_excel_saved_in_another_encoding(tmp_path):
    upload(tmp_path, CANVAS.encode("cp1252"), graded("Canvas"), partial=True)
    assert '"Pe?a, Jos?",3' in (tmp_path / "filled.csv").read_text("utf-8")
    ann = graded("Moodle")[0]
    ann.marks["essay"].comments = ["R²"]
    _, notes = upload(tmp_path, MOODLE.replace("One line", "Très bien").encode("cp1252"), [ann])
    text = (tmp_path / "filled.csv").read_text("cp1252")
    assert "Très bien" in text and "R&#178;" in text and "CSV UTF-8" in notes


def test_a_moodle_number_needs_the_name_in_any_script(tmp_path):
    text = MOODLE.replace("José Peña", "李伟").replace("Bo Kim", "王芳")
    students = [standing(n, name="李伟", lms="Moodle", lms_id=n) for n in "34"]
    assert filled(tmp_path, text, students)[0] == {(3, "Gra"): "9.5"}


BLACKBOARD = [
    ["Last Name", "First Name", "Username", "Total [Total Pts: up to 120 Score] |1"]
    + ["PS1 [Total Pts: 20 Score] |1720428", "Exam [Total Pts: 100 Score] |1720429"],
    ["Lee", "Ann", "ALee", "", "Needs Grading", "80"],
    ["Lee", "Ann", "7", "", "", "70"],
    ["Kim", "Bo", "bkim", "", "3.00", ""],
]


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8-sig"), ("\t", "utf-16")])
def test_blackboard(tmp_path, delimiter, encoding):
    students = [standing(user, lms="Blackboard", lms_id=user) for user in ("alee", "007")]

    def saved(rows):
        lines = (delimiter.join(f'"{text}"' for text in row) for row in rows)
        return "\r\n".join(lines).encode(encoding)

    assert upload(tmp_path, saved(BLACKBOARD), students)[0] == [
        ["Last Name", "First Name", "Username", "PS1 [Total Pts: 20 Score] |1720428"],
        ["Lee", "Ann", "ALee", "19"],
        ["Lee", "Ann", "7", "19"],
    ]
    one_column = [[row[2], row[4], "", "SMART_TEXT"] for row in BLACKBOARD]
    one_column[0][2:] = ["Feedback to Learner", "Feedback Format"]
    for width in (3, 4):
        rows, _ = upload(tmp_path, saved(row[:width] for row in one_column), students)
        assert rows[0] == one_column[0]
        assert rows[1][2].endswith("Total: 9.5 of 10.</p>") and rows[1][3] == "HTML"


BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,\
PS 1 Points Grade <Numeric MaxPoints:30 Category:Sets>,Exam Points Grade <Numeric MaxPoints:9>,\
Calculated Final Grade Numerator,End-of-Line Indicator
#007,#jpena,Peña,José,,5,5,#
#008,#alee,Lee,Ann,,,,#
#009,#alee2,Lee,Ann,,,,#
"""


def test_brightspace(tmp_path):
    students = [
        standing(f"{name}_{number}", name=name, lms="Brightspace", lms_id=number)
        for name, number in (("José Peña", "8"), ("Ann Lee", "7"))
    ]
    (header, *rows), notes = upload(tmp_path, BRIGHTSPACE, students)
    assert header[4:] == [BRIGHTSPACE.split(",")[4], "End-of-Line Indicator"]
    assert rows[0] == ["#007", "#jpena", "Peña", "José", "28.5", "#"]
    assert [row[4] for row in rows[1:]] == ["", ""] and "Ann Lee_7 (28.5)" in notes
    assert upload(tmp_path, BRIGHTSPACE, [standing("alee2")])[0][3][4] == "28.5"
    with pytest.raises(CourseError, match="export it with Last Name and First Name"):
        upload(tmp_path, BRIGHTSPACE.replace(" Name", " Section"), students)
