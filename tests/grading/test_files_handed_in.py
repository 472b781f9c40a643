"""Whatever an editor or a student does to the file, a working answer gets its marks."""

import io
import json
import zipfile
from copy import deepcopy

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import (
    MSE,
    PS1,
    PS2,
    RMSE,
    ROOT,
    assert_full_marks,
    blank,
    cell,
    encoded,
    grade_files,
    grade_one,
    graded_cells,
    index,
    insert,
    lost,
    new_cell,
    solved,
)

from regcourse.assignment.cells import grade_id, is_answer
from regcourse.collect.folder import read_submission
from regcourse.recover import notebooks


@pytest.mark.parametrize(
    "name", ["ps1 (1).ipynb", "PS1_METRICS.IPYNB", "a-Copy1.ipynb", "a.ipynb.json", "x/a.txt", "a"]
)
def test_a_notebook_is_known_by_its_content(name):
    assert_full_marks(grade_files({name: solved(), "notes.json": b'{"a": 1}'}))


def test_a_zip_with_junk(tmp_path):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("work/ps1.ipynb", encoded(solved()))
        archive.writestr("__MACOSX/work/._ps1.ipynb", b"\0\5\26\7")
        archive.writestr("work/.ipynb_checkpoints/ps1-checkpoint.ipynb", encoded(solved(rmse=MSE)))
    (tmp_path / "work.zip").write_bytes(content.getvalue())
    assert_full_marks(grade_files(read_submission(tmp_path)))


def test_blank_equal_and_unrelated_notebooks_beside_the_solved_one():
    lecture = next((ROOT / "notebooks").glob("01*.ipynb")).read_bytes()
    files = {f"{PS1}.ipynb": blank(), "a.ipynb": solved(), "b.ipynb": solved()}
    assert_full_marks(grade_files(files | {"c.ipynb": solved(PS2), "d.ipynb": lecture}))


@pytest.mark.parametrize("other", [solved(rmse=MSE), encoded(solved())[:900]], ids=["other", "cut"])
def test_a_second_copy_is_for_review(other):
    result = grade_files({f"{PS1}.ipynb": solved(), "b.ipynb": other}).result
    assert (result.status, result.score) == ("review", result.max_score)
    assert "b.ipynb" in result.reason


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encodings(encoding):
    assert_full_marks(grade_one(json.dumps(solved(), ensure_ascii=False).encode(encoding)))


UNUSABLE = {
    "cut short": encoded(solved())[:3000],
    "empty": b"",
    "merge conflict": b'{\n<<<<<<< HEAD\n "cells": []\n=======\n>>>>>>> main\n}',
    "web page": b"<!DOCTYPE html><html></html>",
    "PDF": b"%PDF-1.7 \xff\xfe",
    "not a notebook": b"[1, 2]",
    "nested too deeply": b'{"cells": ' + b"[" * 100_000,
    "is ps2_knn": encoded(solved(PS2)),
    "none of the questions": encoded({"cells": [new_cell("print(1)")]}),
    "more than 2,000 cells": encoded({"cells": [new_cell("1")] * 2001}),
    "MB of code": encoded({"cells": [new_cell("#" * 6 * 2**20)]}),
    "past the limit": b'{"cells": [' + b"[]," * (notebooks.MAX_VALUES + 1) + b"[]]}",
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_refusals_name_their_cause(cause):
    result = grade_one(UNUSABLE[cause]).result
    assert (result.status, result.score) == ("refused", None)
    assert cause in result.reason


def test_a_damaged_copy_beside_the_blank_is_not_a_zero():
    assert grade_files({"a.ipynb": blank(), "b.ipynb": b'{"cells": ['}).result.status == "refused"


def test_the_blank_scores_zero_with_no_hints():
    result = grade_one(blank()).result
    assert (result.status, result.score) == ("graded", 0)
    assert all(q.blank and not q.hint for q in result.questions.values())


def paste(notebook, at):
    notebook["cells"].insert(at, deepcopy(notebook["cells"][at]))


def split(notebook, at, line=-1):
    paste(notebook, at)
    first, second = notebook["cells"][at : at + 2]
    lines = first["source"].splitlines()
    if not is_answer(first) or first["cell_type"] != "code" or len(lines) < 2:
        return
    first["source"], second["source"] = "\n".join(lines[:line]), "\n".join(lines[line:])


def delete(notebook, at):
    chosen = notebook["cells"][at]
    if grade_id(chosen).startswith("test_") or grade_id(chosen) in ("setup", "checks", "summary"):
        del notebook["cells"][at]


def move_to_top(notebook, at):
    if grade_id(notebook["cells"][at]).startswith("test_"):
        notebook["cells"].insert(0, notebook["cells"].pop(at))


def edit_locked(notebook, at):
    if notebook["cells"][at]["metadata"].get("nbgrader", {}).get("locked"):
        notebook["cells"][at]["source"] = "x = 1 / 0"


def strip_metadata(notebook, at):
    for each in notebook["cells"]:
        each["metadata"] = {}


def strip_ids(notebook, at):
    for each in notebook["cells"]:
        each.pop("id", None)


def old_schema(notebook, at):
    for each in notebook["cells"]:
        each["metadata"].get("nbgrader", {}).update(schema_version=1, checksum=None, points=99)


def windows_lines(notebook, at):
    for each in notebook["cells"]:
        each["source"] = each["source"].replace("\r", "").replace("\n", "\r\n")


def other_kernel(notebook, at):
    notebook["metadata"] = {"kernelspec": {"name": "conda-base-py"}, "colab": {}}


def add_scratch(notebook, at):
    if not notebook["cells"][at]["source"].startswith(" "):
        notebook["cells"].insert(
            at, new_cell(["print(1)", "oops(", "1 / 0", "", "%time 1"][at % 5])
        )


EDITS = [paste, delete, move_to_top, edit_locked, strip_metadata, strip_ids, old_schema]
EDITS += [windows_lines, other_kernel, add_scratch]


@pytest.mark.parametrize("edit", [*EDITS, split])
@pytest.mark.parametrize("target", ["setup", "rmse", "test_rmse"])
def test_each_edit_keeps_the_score(edit, target):
    notebook = solved(mae="def mae(a, b):\n    return 0")
    edit(notebook, index(notebook, target))
    graded = grade_one(notebook)
    assert (lost(graded), graded.result.status) == ({"mae"}, "graded")
    nbformat.validate(nbformat.from_dict(graded_cells(graded)))


@settings(max_examples=40)
@given(
    st.sampled_from([PS1, PS2]),
    st.tuples(st.integers(0, 999), st.integers(1, 4)),
    st.lists(st.tuples(st.sampled_from(EDITS), st.integers(0, 999)), max_size=8),
)
def test_random_harmless_edits_keep_the_score(name, cut, edits):
    notebook = solved(name)
    split(notebook, cut[0] % len(notebook["cells"]), -cut[1])
    for edit, at in edits:
        edit(notebook, at % len(notebook["cells"]))
    graded = grade_one(notebook, name)
    assert_full_marks(graded)
    assert [answer.blank for answer in graded.result.written.values()] == [False] * 3


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["nbgrader", "grade_id", "id", "image/png"]), inner)
    ),
    max_leaves=6,
)


@settings(max_examples=20)
@given(
    st.dictionaries(st.sampled_from(["cell_type", "metadata", "source", "id", "attachments"]), JSON)
)
def test_a_malformed_extra_cell_costs_nothing(extra):
    notebook = solved()
    notebook["cells"].append(extra)
    assert_full_marks(grade_one(notebook))


def test_fifty_megabytes_of_outputs():
    notebook = solved()
    text = ["0.123456789 " * 8 + "\n"] * 520_000
    cell(notebook, "rmse")["outputs"] = [{"output_type": "stream", "name": "stdout", "text": text}]
    graded = grade_one(notebook)
    assert_full_marks(graded)
    assert len(graded.notebooks[PS1]) < 10**6


@pytest.mark.parametrize("before", ["title", "rmse", "test_rmse", "mae", "summary"])
def test_an_answer_typed_in_a_new_cell(before):
    assert_full_marks(grade_one(insert(solved(rmse=None), before, RMSE)))


@pytest.mark.parametrize("inside", ["setup", "checks", "test_rmse", "mae", "contest", "summary"])
def test_an_answer_typed_in_another_cell(inside):
    notebook = solved(rmse=None)
    cell(notebook, inside)["source"] += f"\n\n{RMSE}"
    assert_full_marks(grade_one(notebook))


def test_an_import_added_to_the_locked_setup():
    notebook = solved(mae="def mae(a, b):\n    return math.fsum(abs(a - b)) / len(a)")
    cell(notebook, "setup")["source"] += "\nimport math"
    assert_full_marks(grade_one(notebook))


def test_an_answer_cell_turned_into_markdown():
    notebook = solved()
    cell(notebook, "rmse")["cell_type"] = "markdown"
    assert_full_marks(grade_one(notebook))


def test_code_in_a_new_text_cell_is_for_review():
    result = grade_one(insert(solved(rmse=None), "test_rmse", RMSE, "markdown")).result
    assert result.status == "review"
    assert "text cell" in result.reason


def test_a_notebook_written_from_nothing():
    answers = [c["source"] for c in solved()["cells"] if is_answer(c) and c["cell_type"] == "code"]
    assert_full_marks(grade_one({"cells": [new_cell("\n\n".join(answers))]}))
    assert grade_one({"cells": [new_cell(RMSE)]}).result.status == "review"


def test_a_helper_module_beside_the_notebook():
    notebook = solved(rmse="from helper import rmse")
    helper = f"import numpy as np\n{RMSE}".encode()
    assert_full_marks(grade_files({"work/a.ipynb": notebook, "work/helper.py": helper}))


@pytest.mark.parametrize("kind", ["markdown", "raw", "code"])
@pytest.mark.parametrize("before", ["noise_floor", "about-mape_trouble"])
def test_a_written_answer_in_a_new_cell_is_queued_with_its_text(kind, before):
    graded = grade_one(insert(solved(noise_floor=None), before, "Noise cannot be fitted.", kind))
    assert not graded.result.written["noise_floor"].blank
    assert "Noise cannot be fitted." in cell(graded_cells(graded), "noise_floor")["source"]


def test_a_written_answer_far_away_or_in_the_prompt_is_queued():
    far = insert(solved(noise_floor=None), "summary", "Noise cannot be fitted.", "markdown")
    in_prompt = solved(noise_floor=None)
    cell(in_prompt, "about-noise_floor")["source"] += "\n\nNoise cannot be fitted."
    for notebook in (far, in_prompt):
        graded = grade_one(notebook)
        assert not graded.result.written["noise_floor"].blank
        assert "Noise cannot be fitted." in cell(graded_cells(graded), "noise_floor")["source"]


def test_written_answers_find_their_questions_with_no_ids_or_metadata():
    notebook = solved(which_metric="First.", noise_floor=None, mape_trouble="Third.")
    strip_ids(notebook, 0)
    strip_metadata(notebook, 0)
    graded = grade_one(notebook)
    assert cell(graded_cells(graded), "which_metric")["source"] == "First."
    assert cell(graded_cells(graded), "mape_trouble")["source"] == "Third."
    assert graded.result.written["noise_floor"].blank


def test_a_question_that_the_notebook_never_had_is_for_review():
    notebook = solved()
    at = index(notebook, "mae")
    del notebook["cells"][at]
    assert grade_one(notebook).result.status == "graded"
    del notebook["cells"][at - 1 : at + 1]
    assert [doubt.question for doubt in grade_one(notebook).result.doubts] == ["mae"]
