"""The code reproduces the published values, and the prose quotes the code."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lecture_numbers import agrees, checks, misquoted, unchecked, unlike_published
from lecture_run import LECTURES, read, run_of
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

each_lecture = pytest.mark.parametrize("lecture", LECTURES)


def lecture_saying(prose):
    return new_notebook(cells=[new_code_cell("k = 15"), new_markdown_cell(prose, id="prose")])


@each_lecture
def test_published_values(lecture):
    assert unlike_published(lecture, run_of(lecture).names) == []


@each_lecture
def test_prose_quotes_what_the_code_gives(lecture):
    notebook = read(lecture)
    assert checks(notebook)
    assert misquoted(notebook, run_of(lecture).names) == []


@each_lecture
def test_every_number_in_prose_has_a_source(lecture):
    assert unchecked(read(lecture)) == []


def test_lecture_4_draws_shares_of_the_average_squared_distance():
    names = run_of("04").names
    patients = names["X_train"].to_numpy()
    average = np.mean((patients[:, None] - patients) ** 2, axis=(0, 1))
    assert np.allclose(names["share"], 100 * average / average.sum())


@pytest.mark.parametrize(
    ("prose", "wrong"),
    [
        ("It is −0.28<!-- -score -->.", 0),
        ("So $s = 0.285$<!-- score -->, which is low<!-- true: score < 1 -->.", 0),
        ("It is 0.29<!-- score -->.", 1),
        ("It is −0.28<!-- score -->.", 1),
        ("It is high<!-- true: score > 1 -->.", 1),
        ("The number is missing<!-- score -->.", 1),
    ],
)
def test_misquotes_are_found(prose, wrong):
    assert len(misquoted(lecture_saying(prose), {"score": 0.2846})) == wrong


def test_a_result_typed_without_a_check_is_found():
    notebook = lecture_saying("As in lecture 2, $k = 15$ scores 0.31, and $k = 16$ is worse.")
    assert unchecked(notebook) == ["prose: 0.31", "prose: 16"]


@settings(derandomize=True, deadline=None, database=None)
@given(st.floats(-500, 500), st.integers(0, 8), st.sampled_from([-1.1, 1.1]))
def test_a_number_agrees_to_its_last_digit_and_no_further(value, decimals, step):
    written = f"{value:.{decimals}f}"
    assert agrees(written, value)
    assert not agrees(written, value + step * 10**-decimals)
