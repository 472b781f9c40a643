"""Synthetic notebooks, and short ways to grade them."""

import json
import os
import subprocess
import sys
from copy import deepcopy
from dataclasses import replace
from functools import cache
from pathlib import Path

from msgspec.structs import replace as replace_fields
from nbgrader.api import Gradebook

from regcourse import grading
from regcourse.assignment.cells import grade_id, is_answer
from regcourse.assignment.prepare import load_assignment
from regcourse.commands import recorded
from regcourse.course import Course
from regcourse.isolation.sandbox import course_sandbox
from regcourse.settings.limits import Limits
from regcourse.worker import grade_submission

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
ASSIGNMENTS = Course(ROOT).assignments()
PS1, PS2 = "ps1_metrics", "ps2_knn"
MSE = "def rmse(y_true, y_pred):\n    return np.mean((y_true - y_pred) ** 2)"
RMSE = "def rmse(y_true, y_pred):\n    return np.mean((y_true - y_pred) ** 2) ** 0.5"
HOSTILE = "<script>attacked=1</script><img src=x onerror=attacked=1>"
SHORT = Limits(call_seconds=0.6, cell_seconds=1.5, memory_mb=300)


@cache
def assignment(name):
    return load_assignment(Course(ROOT), name)


def blank(name=PS1):
    return deepcopy(assignment(name).templates[0].released)


def solved(name=PS1, **answers):
    """The release with every answer filled in: by the model solution, unless one is given."""
    notebook = blank(name)
    models = assignment(name).templates[0].solved["cells"]
    for released, model in zip(notebook["cells"], models, strict=True):
        if is_answer(released):
            lines = [line for line in model["source"].splitlines() if "###" not in line]
            own = "\n".join(lines) if model["cell_type"] == "code" else "A synthetic answer."
            given = answers.pop(grade_id(released), own)
            released["source"] = released["source"] if given is None else given
    assert not answers
    return notebook


def index(notebook, name):
    return next(i for i, c in enumerate(notebook["cells"]) if name in (grade_id(c), c.get("id")))


def cell(notebook, name):
    return notebook["cells"][index(notebook, name)]


def new_cell(source, kind="code"):
    extra = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": source, **extra}


def insert(notebook, before, source, kind="code"):
    notebook["cells"].insert(index(notebook, before), new_cell(source, kind))
    return notebook


def encoded(notebook):
    return notebook if isinstance(notebook, bytes) else json.dumps(notebook, indent=1).encode()


def grade_files(files, name=PS1, limits=None, confined=True):
    sandbox = course_sandbox(Course(ROOT), confined)
    sandbox = replace(sandbox, limits=limits or sandbox.limits)
    files = {path: encoded(content) for path, content in files.items()}
    return grade_submission(assignment(name), sandbox, "synthetic", files)


def grade_one(notebook, name=PS1, **options):
    return grade_files({f"{name}.ipynb": notebook}, name, **options)


def lost(graded):
    """The questions that lost points."""
    assert graded.result.status != "refused", graded.result.reason
    return {name for name, q in graded.result.questions.items() if q.score < q.max_score}


def assert_full_marks(graded):
    messages = {name: graded.result.questions[name].message for name in lost(graded)}
    assert not messages
    assert (graded.result.status, graded.result.reason) == ("graded", "")
    assert graded.result.score == graded.result.max_score > 0


def graded_cells(graded):
    return json.loads(next(iter(graded.notebooks.values())))


def hand_in(course, student, notebook, name=PS1):
    path = course.submitted / student / name / f"{name}.ipynb"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encoded(notebook))
    return path


def edit_json(path, change):
    content = json.loads(path.read_bytes())
    change(content)
    path.write_text(json.dumps(content))


def environment(**more):
    return os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", **more}


def run(folder, *command, check=True, **variables):
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        env=environment(**variables),
        capture_output=True,
        text=True,
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def grade_class(course, name=PS1, **options):
    """Each student's result, with the reasons that are open, and how many were graded now."""
    outcome = grading.grade(course, name, grading.Options(**options))
    results = {s.student: replace_fields(s.result, doubts=s.reasons) for s in outcome.standings}
    return results, outcome.graded_now


def standings(course, name=PS1):
    return {standing.student: standing for standing in recorded(Course(course.root), name)[1]}


def cell_scores(course, name=PS1):
    """Every automatic score and comment, read through nbgrader's own interface."""
    with Gradebook(course.db_url) as gradebook:
        return {
            (submission.student_id, notebook.name): (
                {g.name: (g.auto_score, g.needs_manual_grade) for g in notebook.grades},
                {comment.name: comment.auto_comment for comment in notebook.comments},
            )
            for submission in gradebook.assignment_submissions(name)
            for notebook in submission.notebooks
        }


def mark_by_hand(course, student, question, points, comment=None, name=PS1):
    with Gradebook(course.db_url) as gradebook:
        grade = gradebook.find_grade(question, name, name, student)
        grade.manual_score, grade.needs_manual_grade = points, False
        gradebook.find_comment(question, name, name, student).manual_comment = comment
        gradebook.db.commit()


def hostile_notebook():
    """Script wherever a student can put text. It would set `window.attacked`."""
    links = "[a](javascript:attacked=1) [b](jav&#97;script:attacked=1) [c] ![d](attachment:gone)"
    text = (
        f"{HOSTILE}\n\n{links} $\\href{{javascript:attacked=1}}{{e}}$\n\n[c]: javascript:attacked=1"
    )
    outputs = (
        f"from IPython.display import *\ntext = {text!r}\nprint(text)\n"
        "display(HTML(text), Markdown(text), Latex(text), Javascript('attacked=1'))\n"
        'display(SVG(\'<svg xmlns="http://www.w3.org/2000/svg" onload="attacked=1"/>\'))\n'
        "display({'image/png': '\" onerror=\"attacked=1'}, raw=True)"
    )
    notebook = solved(noise_floor=text, r2=f"def r2(a, b):\n    raise ValueError({HOSTILE!r})")
    cell(notebook, "contest-table")["source"] = "pass"
    insert(insert(notebook, "rmse", outputs), "rmse", HOSTILE, "raw")
    return notebook
