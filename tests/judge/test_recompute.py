"""Changing the given data, or a variable after its cell, costs nothing. Hedging gains nothing."""

import pytest
from support import assert_full_marks, cell, grade_one, insert, lost, solved

from regcourse.judge.work import Work

LAB, PS3 = "ps4_lab", "ps3_splitting"


@pytest.mark.parametrize(
    ("before", "scratch"),
    [("final_test", "y_train[:50] = 0"), ("test_tune_candidates", "cv_scores.append(1.0)")],
)
def test_scratch_work_that_changes_data(before, scratch):
    assert_full_marks(grade_one(insert(solved(LAB), before, scratch), LAB))


def test_an_earlier_answer_that_changes_data_under_another_name():
    notebook = solved(LAB)
    cell(notebook, "tune")["source"] += "\nmine = y_test\nmine[0] = 1000"
    assert_full_marks(grade_one(notebook, LAB))


def test_only_the_choice_that_the_test_sees_counts():
    notebook = insert(solved(PS3), "test_bias_and_variance", "bias_and_variance = 'Z'")
    assert lost(grade_one(notebook, PS3)) == {"bias_and_variance"}


def test_another_try_runs_no_cell_after_the_last_answer_in_question(monkeypatch):
    programs, run = [], Work.run
    monkeypatch.setattr(Work, "run", lambda *given: programs.append(given[1]) or run(*given))
    notebook = insert(solved(LAB), "final_test", "y_train[:50] = 0")
    assert_full_marks(grade_one(notebook, LAB))
    first, second = ([cell.source for cell in program.cells.values()] for program in programs)
    assert "plt.show()" in "".join(first)
    assert "final_model" in second[-1]
