"""The real commands, from a download to the sheet that is uploaded."""

import json

from lms_samples import read_rows, snapshot, write_tree, write_zip
from support import BIN, MSE, PS1, encoded, run, solved

from regcourse.points import rounded

SHEET = """\
Student,ID,SIS Login ID,Section,PS1 Metrics (71)
    Points Possible,,,,{}
"Lee, Ann",1,alee,A,
"Lee, Ann",2,alee2,A,
"Peña, José",3,jpena,A,
"Roy, Cy",4,croy,A,
"""


def regcourse(course, *arguments):
    return run(course.root, BIN / "regcourse", *arguments)


def grade(course, *arguments):
    records = json.loads(regcourse(course, "grade", PS1, *arguments, "--json").stdout)
    return {record["student"]: record for record in records}


def exported(course):
    regcourse(course, "export")
    header, *rows = read_rows(course.root / "grades.csv")
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


def test_from_a_canvas_zip_to_the_filled_sheet(course, tmp_path):
    from nbgrader.api import Gradebook

    (course.root / "course.toml").write_text("[late]\npercent_per_day = 25\ndays_if_flagged = 1\n")
    files = {
        f"leeann_1_901_{PS1} (1).ipynb": encoded(solved()),
        f"leeann_LATE_2_902_{PS1}.ipynb": encoded(solved(rmse=MSE)),
        f"peñajosé_3_903_{PS1}.ipynb": encoded(solved())[:500],
    }
    records = grade(course, write_zip(tmp_path / "submissions.zip", files))
    statuses = {student: record["status"] for student, record in records.items()}
    assert statuses == {"leeann_1": "graded", "leeann_2": "graded", "peñajosé_3": "refused"}
    full, partly = records["leeann_1"]["score"], records["leeann_2"]["score"]
    assert 0 < partly < full == records["leeann_1"]["max_score"]

    rows = exported(course)
    assert [row["status"] for row in rows.values()] == ["provisional", "provisional", "refused"]
    assert rows["peñajosé_3"]["score"] == ""
    most = float(rows["leeann_1"]["max_score"])
    (course.root / "canvas.csv").write_text(SHEET.format(most), encoding="utf-8")

    def filled(*options):
        regcourse(course, "export", "--sheet", "canvas.csv", *options)
        return {r[1]: float(r[-1]) for r in read_rows(course.root / "canvas-filled.csv")[2:]}

    with Gradebook(course.db_url, course.course_id) as book:
        for mark in book.find_submission_notebook(PS1, PS1, "leeann_1").grades:
            if mark.needs_manual_grade:
                mark.manual_score, mark.needs_manual_grade = mark.max_score, False
        book.db.commit()
    assert filled() == {"1": most}
    assert filled("--partial") == {"1": most, "2": rounded(partly * 0.75)}
    assert "Re-Upload Submissions" in regcourse(course, "feedback", PS1).stdout
    shown = regcourse(course, "status").stdout
    assert "1 to review\n  1 to mark" in shown and f"Next: regcourse mark {PS1}" in shown


def test_awkward_ids_from_plain_files_to_the_csv(course, tmp_path):
    ids = ["007", "=1+1", "Ann [2]", "José", "Lee, Ann"]
    files = {f"{student}.ipynb": encoded(solved()) for student in ids}
    records = grade(course, write_tree(tmp_path / "class", files))
    assert list(records) == ids
    assert all(record["score"] == record["max_score"] > 0 for record in records.values())
    assert list(exported(course)) == ["'007", "'=1+1", *ids[2:]]
    before = snapshot(course.autograded)
    assert grade(course, write_zip(tmp_path / "the same.zip", files)) == records
    assert snapshot(course.autograded) == before
