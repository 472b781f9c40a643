"""From a graded download back to the students, with what `status` says on the way."""

import json
from zipfile import ZipFile

import nbformat
from lms_samples import read_rows, write_tree, write_zip
from support import HOSTILE, MSE, PS1, assignment, encoded, grade_class, solved

from regcourse.assignment import cells
from regcourse.collect.collect import collect
from regcourse.course import Course
from regcourse.returning import give_feedback
from regcourse.returning.grades import export_grades
from regcourse.standing.changes import Accept, SetComments, SetPoints
from regcourse.standing.ledger import Ledger
from regcourse.status import progress_of

WORKSHEET = """\
Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 1,Ann Lee,Submitted for grading,,100.00,Yes,"Monday, 5 February 2024, 9:30 PM",-,
Participant 2,Bo Kim,Draft (not submitted),,100.00,Yes,"Friday, 2 February 2024, 8:00 AM",-,
"""


def mark_written(course, student):
    ledger = Ledger(course, PS1)
    written = [mark for mark in ledger.standing(student).marks.values() if mark.pending]
    ledger.decide("ta", [SetPoints(student, m.question, m.version, m.max_score) for m in written])


def feedback(course, **options):
    notes = give_feedback(course, PS1, **options)
    with ZipFile(course.root / "dist" / f"{PS1}-feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}, "\n".join(notes)


def next_steps(course):
    return [task.command.split()[1] for task in progress_of(course, PS1).tasks]


def secrets():
    """Lines of the source notebook that the release lacks, but for those of the code's answers."""
    [template] = assignment(PS1).templates
    public = json.dumps(template.released, ensure_ascii=False)
    hidden = [c for c in template.solved["cells"] if cells.is_test(c) or cells.is_manual(c)]
    lines = {line.strip() for cell in hidden for line in cell["source"].splitlines()}
    quoted = {json.dumps(line, ensure_ascii=False)[1:-1] for line in lines if len(line) > 15}
    return {line for line in quoted if line not in public}


def test_canvas(course, tmp_path):
    files = {
        "leeann_11_901_ps1.ipynb": encoded(solved(rmse=MSE, noise_floor=f"Mine. {HOSTILE}")),
        "kimbo_12_902_ps1.ipynb": encoded(solved()),
        "roycy_13_903_ps1.ipynb": b"{",
    }
    collect(course, PS1, write_zip(tmp_path / "a.zip", files))
    assert next_steps(course) == ["grade"]
    grade_class(course)
    assert next_steps(course) == ["mark", "mark", "feedback", "export"]
    mark_written(course, "leeann_11")
    sent, notes = feedback(course)
    assert list(sent) == ["leeann_11_901_feedback.ipynb"]
    assert "still to mark" in notes and "kimbo_12" in notes and "roycy_13" in notes

    [text] = map(bytes.decode, sent.values())
    nbformat.validate(notebook := nbformat.reads(text, 4))
    assert "mean squared error" in notebook.cells[0].source and "Mine." in text
    assert secrets() and not [line for line in secrets() if line in text]
    assert "hidden_test" not in text and "<script" not in text

    ledger = Ledger(course, PS1)
    mark_written(course, "kimbo_12")
    ledger.decide("ta", [Accept("roycy_13", ledger.standing("roycy_13").version)])
    assert next_steps(course) == ["feedback", "export"]
    assert [name[:5] for name in feedback(course, changed_only=True)[0]] == ["kimbo", "roycy"]
    assert feedback(course, changed_only=True)[0] == {}
    export_grades(course, [PS1], tmp_path / "grades.csv")
    assert next_steps(course) == []

    for change, value in ((SetPoints, {"score": 0.5}), (SetComments, {"text": "Is a<b*c*d?"})):
        version = ledger.standing("leeann_11").marks["mae"].version
        test = {"test": ledger.standing("leeann_11").marks["mae"].cells[0].name}
        extra = test if change is SetPoints else {}
        ledger.decide("ta", [change("leeann_11", "mae", version, **value, **extra)])
    give_feedback(course, PS1, students="leeann_11")  # the page alone
    assert next_steps(course) == ["feedback", "export"]
    [text] = map(bytes.decode, feedback(course, changed_only=True)[0].values())
    assert "A person set this score" in text and "Is a<b*c*d?" in text

    (course.submitted / "kimbo_12" / PS1 / "ps1.ipynb").write_bytes(encoded(solved(rmse=MSE)))
    sent, notes = feedback(course)
    assert len(sent) == 2 and "not graded as it now is" in notes
    assert next_steps(course)[0] == "grade"


def test_moodle(course, tmp_path):
    settings = f'[late]\npercent_per_day = 10\n[assignments.{PS1}]\ndue = "2024-02-03 23:59"\n'
    write_tree(course.root, {"course.toml": 'timezone = "UTC"\n' + settings, "w.csv": WORKSHEET})
    course = Course(course.root)
    names = [f"{name}_assignsubmission_file/ps1.ipynb" for name in ("Ann Lee_1", "Bo Kim_2")]
    collect(course, PS1, write_zip(tmp_path / "a.zip", dict.fromkeys(names, encoded(solved()))))
    grade_class(course)
    for student in ("Ann Lee_1", "Bo Kim_2"):
        mark_written(course, student)

    def grades():
        export_grades(course, [PS1], tmp_path / "filled.csv", course.root / "w.csv")
        return [row[3] for row in read_rows(tmp_path / "filled.csv")[1:]]

    assert grades() == ["80", ""]
    sent, notes = feedback(course)
    assert list(sent) == [f"Ann Lee_1_assignsubmission_file/{PS1}-feedback.html"]
    assert b"2 days late" in next(iter(sent.values())) and "Bo Kim_2" in notes
    ledger = Ledger(course, PS1)
    ledger.decide("ta", [Accept("Bo Kim_2", ledger.standing("Bo Kim_2").version)])
    assert "--sheet" in progress_of(course, PS1).tasks[-1].command
    assert grades() == ["80", "100"]
