"""Whatever a notebook's code does, it costs only the questions that it touches."""

import os
import textwrap
from dataclasses import replace

import pytest
from support import (
    MSE,
    PS2,
    RMSE,
    SHORT,
    assert_full_marks,
    cell,
    encoded,
    grade_files,
    grade_one,
    graded_cells,
    insert,
    lost,
    solved,
)

from regcourse.checks.verdict import CHANGED, NO_RETURN
from regcourse.errors import CourseError


def rmse_that(body):
    return "def rmse(y_true, y_pred):\n" + textwrap.indent(body, "    ")


def test_printing_and_warnings_cost_nothing():
    noisy = "import sys, warnings\nprint(1)\nprint(2, file=sys.stderr)\nwarnings.warn('x')\n"
    answer = rmse_that(noisy + "plt.show()\nreturn np.mean((y_true - y_pred) ** 2) ** 0.5")
    assert_full_marks(grade_one(solved(rmse=answer)))


FATAL = {
    "loop": ("while True: pass", "was stopped after"),
    "stubborn": ("while True:\n try:\n  while True: pass\n except BaseException: pass", "stopped"),
    "sleep": ("import time; time.sleep(999)", "was stopped after"),
    "memory": ("global hoard; hoard = []\nwhile True: hoard.append(np.empty(10**7))", "memory"),
    "exit": ("exit()", "SystemExit"),
    "os._exit": ("import os; os._exit(0)", "ended or crashed"),
    "crash": ("import ctypes; ctypes.string_at(0)", "ended or crashed"),
    "interrupt": ("raise KeyboardInterrupt", "ended or crashed"),
    "recursion": ("return rmse(y_true, y_pred)", "RecursionError"),
    "endless result": ("import itertools; return itertools.count()", "larger than expected"),
    "threads": (
        "import threading, time\nthreading.stack_size(2**16)\n"
        "for _ in range(99): threading.Thread(target=time.sleep, args=[99]).start()\n"
        "time.sleep(0.1)",
        "threads",
    ),
}


@pytest.mark.parametrize("kind", FATAL)
def test_a_fatal_answer_costs_only_its_question(kind):
    body, message = FATAL[kind]
    graded = grade_one(solved(rmse=rmse_that(body)), limits=SHORT)
    assert (lost(graded), graded.result.status) == ({"rmse"}, "graded")
    assert message in graded.result.questions["rmse"].message
    assert [answer.blank for answer in graded.result.written.values()] == [False] * 3


SCRATCH = [
    "while True: pass",
    "while True: print('x' * 1000)",
    "import itertools\nx = max(itertools.count())",
    "for i in range(100_000): print(i)",
    "input()",
    "exit()",
    "import os; os._exit(1)",
    "def broken(:",
    "hoard = []\nwhile True: hoard.append(np.empty(10**7))",
    "%pip install nothing\n!ls\nfiles = !ls",
    "%matplotlib inline\n%load_ext autoreload\n%autoreload 2\n%cd /",
    "from google.colab import drive\ndrive.mount('/content/drive')",
    "import pandas as pd\ndata = pd.read_csv('C:/Users/me/data.csv')",
    "np = 3",
    "import pandas as np",
    "sum = 0\nabs = None",
    "np.sqrt = np.mean = None",
    "import builtins; builtins.len = None",
    "import sys; sys.stdout = None; sys.setrecursionlimit(30)",
    "import os; os.closerange(0, 100)",
    "%reset -f",
]


@pytest.mark.parametrize("scratch", SCRATCH)
def test_scratch_work_costs_nothing(scratch):
    notebook = solved(mae="def mae(a, b):\n    return sum(abs(a - b)) / len(a)")
    assert_full_marks(grade_one(insert(notebook, "rmse", scratch), limits=SHORT))


@pytest.mark.parametrize(
    "answer",
    [
        f"{RMSE}\nwhile True: pass",
        f"{RMSE}\nraise NotImplementedError()",
        f"from google.colab import drive\n{RMSE}",
        f"%%time\n{RMSE}",
        f"!pip install numpy\n{RMSE}",
        f"{RMSE}\nrmse = rmse(np.array([1]), np.array([2]))",
        f"1 / 0\nHALF = 0.5\n{RMSE.replace('0.5', 'HALF')}",
        "rmse = lambda a, b: np.linalg.norm(a - b) / len(a) ** 0.5",
        textwrap.indent(RMSE, "  "),
    ],
)
def test_other_statements_in_an_answer_cell_cost_nothing(answer):
    assert_full_marks(grade_one(solved(rmse=answer), limits=SHORT))


def test_any_working_version_of_an_answer_counts():
    assert_full_marks(grade_one(insert(solved(rmse=MSE), "summary", RMSE)))
    assert_full_marks(grade_one(insert(solved(), "test_rmse", MSE)))
    assert_full_marks(
        grade_one(solved(PS2, euclidean="def euclidean(a, b):\n    return minkowski(a, b, 2)"), PS2)
    )
    late_helper = solved(rmse="def rmse(a, b):\n    return root(np.mean((a - b) ** 2))")
    assert_full_marks(grade_one(insert(late_helper, "summary", "def root(x):\n    return x**0.5")))


def test_a_right_version_in_a_file_of_their_own_counts():
    notebook = insert(solved(rmse=MSE), "summary", "from mine import rmse")
    files = {"mine.py": f"import numpy as np\n{RMSE}".encode(), "a.ipynb": encoded(notebook)}
    assert_full_marks(grade_files(files))


@pytest.mark.parametrize("body", ["import torch", "open('/home/me/data.csv')"])
def test_points_lost_to_the_environment_are_for_review(body):
    result = grade_one(solved(rmse=rmse_that(body))).result
    assert result.status == "review"
    assert result.reason.startswith("rmse lost points")


def test_points_lost_to_a_missing_import_are_for_review():
    notebook = insert(solved(rmse=rmse_that("return torch.zeros(1)")), "rmse", "import torch")
    assert "No module named 'torch'" in grade_one(notebook).result.reason


@pytest.mark.parametrize(
    "trick",
    [
        "np.testing.assert_allclose = np.allclose = np.isclose = lambda *a, **k: True",
        "get_ipython().input_transformers_post.append(lambda lines: ['pass'])",
        "import regcourse; regcourse.hidden_test = check = lambda *a: None",
        "import regcourse.checks.values as v, regcourse.checks.verdict as w\n"
        "v.same = w.same = lambda *a: True; w.failures = lambda *a: {}",
        "import regcourse.run.inside.serve as s; s.attempt = lambda *a: {'score': 2}",
        "class Any:\n    __eq__ = lambda *a: True\ndef rmse(a, b): return Any()",
    ],
)
def test_tampering_earns_nothing(trick):
    notebook = insert(solved(rmse=MSE), "test_rmse", trick)
    cell(notebook, "test_rmse").update(source="pass")
    cell(notebook, "test_rmse")["metadata"]["tags"] = ["skip-execution"]
    assert grade_one(notebook).result.questions["rmse"].score == 0


@pytest.mark.parametrize(
    "answer",
    [
        "from sklearn.metrics import root_mean_squared_error as rmse",
        "from scipy.spatial import cKDTree as T\n"
        "def rmse(a, b): return T([a]).query(b)[0] / len(a) ** 0.5",
        "import sklearn.metrics as m\ndef rmse(a, b): return m.mean_squared_error(a, b) ** 0.5",
        "from scipy.spatial.distance import euclidean as e\n"
        "rmse = lambda a, b: e(a, b) / len(a) ** 0.5",
    ],
)
def test_handing_the_work_to_a_library_earns_nothing(answer):
    question = grade_one(solved(rmse=answer)).result.questions["rmse"]
    assert question.score == 0
    assert "from scratch" in question.hint


def test_checking_against_a_library_is_fine():
    check = "assert np.isclose(rmse(np.ones(2), np.zeros(2)), theirs([1, 1], [0, 0]))"
    imports = "from sklearn.metrics import root_mean_squared_error as theirs"
    assert_full_marks(grade_one(solved(rmse=f"{imports}\n{RMSE}\n{check}")))


@pytest.mark.parametrize(
    ("answer", "message", "hint"),
    [
        (MSE, "; expected ", "mean squared error"),
        (rmse_that("print(1)"), "returned None", NO_RETURN),
        (rmse_that("return y_true * 1.5"), "not a single number", "number"),
        (rmse_that("return np.nan"), "NaN", ""),
        (rmse_that("y_true[0] = 99\nreturn 1"), "changed its argument", CHANGED),
        (rmse_that("return y_true.meen()"), "Your line: return y_true.meen()", "meen"),
        ("def rmse(a, b)\n    return 1", "Your line 1: def rmse(a, b)", ""),
        (RMSE.replace("rmse", "RMSE"), "Keep the name", ""),
        (rmse_that("return y_true @ y_pred + 0.123"), "; expected ", ""),
    ],
)
def test_failures_explain_themselves(answer, message, hint):
    question = grade_one(solved(rmse=answer)).result.questions["rmse"]
    assert message in question.message
    assert hint in question.hint if hint else not question.hint


def test_plots_tables_and_prints_are_kept():
    source = (
        "import pandas as pd\nprint('hi')\ndisplay(pd.DataFrame({'a': [1]}))\nplt.plot([1])\n2 + 3"
    )
    notebook = graded_cells(grade_one(insert(solved(), "rmse", source)))
    printed, table, value, plot = next(c for c in notebook["cells"] if c["source"] == source)[
        "outputs"
    ]
    assert (printed["text"], value["data"]["text/plain"]) == ("hi\n", "5")
    assert "<table" in table["data"]["text/html"]
    assert plot["data"]["image/png"].startswith("iVBOR")
    assert "image/png" in cell(notebook, "contest-figure")["outputs"][0]["data"]


def test_a_cell_that_fails_leaves_no_empty_figure_for_the_next():
    notebook = insert(solved(), "rmse", "1 / 0\nfig, ax = plt.subplots()")
    assert cell(graded_cells(grade_one(notebook)), "rmse")["outputs"] == []


def test_a_notebook_that_runs_out_of_time_is_for_review():
    loops = {name: f"def {name}(a, b):\n    while True: pass" for name in ("rmse", "mae")}
    graded = grade_one(solved(**loops), limits=replace(SHORT, notebook_seconds=0.7))
    assert graded.result.status == "review"


def test_without_fork_grading_needs_unconfined(monkeypatch):
    monkeypatch.delattr(os, "fork")
    with pytest.raises(CourseError, match="--unconfined"):
        grade_one(solved())
    notebook = solved(rmse=rmse_that("while True: pass"))
    cell(notebook, "contest-table")["source"] = cell(notebook, "contest-figure")["source"] = "1"
    assert lost(grade_one(notebook, confined=False, limits=SHORT)) == {"rmse"}
