"""Work that may have run for the student goes to review. An ordinary slip does not."""

import errno
import sys
from pathlib import Path

import numpy as np
import pytest
from support import MSE, RMSE, cell, grade_files, grade_one, insert, solved

ROOT_OF = "def rmse(a, b):\n    value = np.mean((a - b) ** 2) ** 0.5\n"
NEW_NUMPY = pytest.mark.skipif(hasattr(np, "in1d"), reason="works on this NumPy")
NESTED_QUOTES = 'print(f"{ {"a": 1}["a"] }")\nprint(f"{" ".join([])}")\n'


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        pytest.param(
            ROOT_OF + "    return float(np.array([value]))", "one number", marks=NEW_NUMPY
        ),
        pytest.param(
            ROOT_OF + "    out = np.zeros(2)\n    out[0] = np.array([value])\n    return out[0]",
            "one number",
            marks=NEW_NUMPY,
        ),
        pytest.param(ROOT_OF + "    np.in1d(a, b)\n    return value", "in1d", marks=NEW_NUMPY),
        (
            "from sklearn.metrics import mean_squared_error\n"
            f"{ROOT_OF}    print(mean_squared_error(a, b, squared=False))\n    return value",
            "`squared`",
        ),
        pytest.param(
            f"{RMSE}\n{NESTED_QUOTES}",
            "Python 3.12",
            marks=pytest.mark.skipif(sys.version_info >= (3, 12), reason="works on this Python"),
        ),
    ],
)
def test_code_for_other_versions_is_for_review(answer, cause):
    result = grade_one(solved(rmse=answer)).result
    assert result.status == "review"
    assert [doubt.question for doubt in result.doubts] == ["rmse"]
    assert cause in result.reason


@pytest.mark.parametrize(
    "last_line", ["return float(a - b)", "return np.meen(a)", 'print(f"{value")', "a.append(1)"]
)
def test_an_ordinary_error_is_not(last_line):
    assert grade_one(solved(rmse=f"{ROOT_OF}    {last_line}")).result.status == "graded"


@pytest.mark.parametrize(
    ("answer", "status"), [(ROOT_OF + "    return deleted(value)", "review"), (MSE, "graded")]
)
def test_saved_check_results_are_evidence_for_an_error_alone(answer, status):
    notebook = solved(rmse=answer)
    passed = {"output_type": "stream", "text": ["✓ rmse passes the visible checks.\n"]}
    cell(notebook, "test_rmse")["outputs"] = [passed]
    assert grade_one(notebook).result.status == status


def test_a_full_disk_is_our_fault(monkeypatch):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    files = {"a.ipynb": solved(rmse="from mine import rmse"), "mine.py": RMSE.encode()}
    monkeypatch.setattr(Path, "write_bytes", full)
    result = grade_files(files).result
    assert (result.our_fault, result.score) == (True, None)


def test_a_name_that_the_disk_refuses_costs_nothing():
    result = grade_files({"a.ipynb": solved(), "x" * 300: b""}).result
    assert result.score == result.max_score


def test_an_answers_hash_follows_its_code_and_helpers_and_nothing_else():
    def hash_of(helper="def root(x):\n    return x**0.5", comment="", **others):
        answer = f"def rmse(a, b):\n    return root(np.mean((a - b) ** 2))  {comment}"
        notebook = insert(solved(rmse=answer, **others), "rmse", helper)
        return grade_one(notebook).result.questions["rmse"].answer

    assert hash_of() == hash_of(comment="# tidied", mae=None) != hash_of("def root(x): return x")
