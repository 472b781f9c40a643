"""No written answer gets an automatic 0 while there is text that might answer it."""

import pytest
from support import PS1, RMSE, assignment, cell, encoded, grade_one, graded_cells, insert, solved

from regcourse.assignment.cells import grade_id
from regcourse.recover.choose import choose

TEXT = "The noise cannot be fitted by any model at all"
EMPTY = dict.fromkeys(["which_metric", "noise_floor", "mape_trouble"])


def noise_floor(notebook, **files):
    (rebuilt,) = choose({"a.ipynb": encoded(notebook), **files}, assignment(PS1)).notebooks
    piece = next(piece for piece in rebuilt.pieces if grade_id(piece.cell) == "noise_floor")
    return None if piece.blank else piece.cell["source"]


@pytest.mark.parametrize(
    "code", [f"# {TEXT}", f'"""\n{TEXT}\n"""', f"print('{TEXT}')", f"x = 1  # {TEXT}", TEXT]
)
def test_text_in_a_new_code_cell_far_away(code):
    assert TEXT in noise_floor(insert(solved(**EMPTY), "rmse", code))


@pytest.mark.parametrize("inside", ["rmse", "test_rmse", "contest-table", "summary", "title"])
def test_text_added_to_another_cell(inside):
    notebook = solved(**EMPTY)
    cell(notebook, inside)["source"] += f"\n# {TEXT}"
    assert TEXT in noise_floor(notebook)


@pytest.mark.parametrize("box", ["which_metric", "mape_trouble"])
@pytest.mark.parametrize("text", [f"1) MAE 2) {TEXT} 3) zeros", f"MAE\n{TEXT}", f"MAE. {TEXT}."])
def test_several_answers_in_one_box(box, text):
    assert TEXT in noise_floor(solved(**EMPTY | {box: text}))


def test_a_document_beside_the_notebook():
    assert "answers.pdf" in noise_floor(solved(**EMPTY), **{"answers.pdf": b"%PDF"})


def test_code_and_its_short_comments_answer_nothing():
    commented = RMSE.replace("\n", "\n    # square, average, then root\n")
    assert noise_floor(solved(**EMPTY | {"which_metric": "MAE.", "rmse": commented})) is None


def test_pasted_pictures_do_not_count_as_text_and_stay_pictures():
    picture = "![image.png](data:image/png;base64,iVBORw0KGgo" + "A" * (6 * 2**20 + 1) + ")"
    answer = cell(graded_cells(grade_one(solved(noise_floor=picture))), "noise_floor")
    assert "iVBORw0KGgoAAAA" in answer["source"] + str(answer.get("attachments"))
