"""The saved outputs and figures are what the code gives today."""

import itertools
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lecture_figures import changes, summarize
from lecture_nbval import SANITIZER, nbval
from lecture_run import LECTURES, cells, read, run_of, shown_figures
from nbval.plugin import find_comment_markers, find_metadata_tags, get_sanitize_patterns

each_lecture = pytest.mark.parametrize("lecture", LECTURES)
SAVED_TEXTS = [
    text
    for lecture in LECTURES
    for cell in cells(read(lecture), "code")
    for output in cell.outputs
    for kind, text in output.get("data", {"text/plain": output.get("text")}).items()
    if kind.startswith("text/")
]


def sanitized(text):
    for pattern, replacement in get_sanitize_patterns(SANITIZER.read_text()):
        text = re.sub(pattern, replacement, text)
    return text


def numbers(text):
    return re.findall(r"-?\d+(?:\.\d+)?", text)


@each_lecture
def test_nbval_passes_every_cell(lecture, tmp_path):
    notebook = read(lecture)
    result = nbval(notebook, tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr
    assert f" {len(cells(notebook, 'code'))} passed" in result.stdout


@each_lecture
def test_no_cell_escapes_nbval(lecture):
    code = cells(read(lecture), "code")
    # nbval does not compare a cell that was saved without having run.
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert not [*find_comment_markers(cell.source), *find_metadata_tags(cell.metadata)]
        assert not [output for output in cell.outputs if output.get("name") == "stderr"]


def test_sanitizer_keeps_every_saved_number():
    assert any(sanitized(text) != text for text in SAVED_TEXTS)
    for text in SAVED_TEXTS:
        assert numbers(sanitized(text)) == numbers(text)


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([text for text in SAVED_TEXTS if sanitized(text) != text]),
    st.integers(0, 400),
    st.integers(),
)
def test_sanitizer_keeps_a_number_put_inside_what_it_removes(text, position, number):
    text = f"{text[:position]}{number}{text[position:]}"
    assert numbers(sanitized(text)) == numbers(text)


@each_lecture
def test_figures_draw_the_recorded_data(lecture):
    assert changes(lecture, run_of(lecture).figures) == []


@each_lecture
def test_each_slider_redraws_its_figure_at_both_ends(lecture):
    run = run_of(lecture)
    *sliders, _hint = run.names["controls"].children
    with shown_figures():
        for slider in sliders:
            slider.value = slider.min
            slider.value = slider.max
    drawn = [summarize({"slider": call.args[0]}) for call in run.picture.update.call_args_list]
    assert len(drawn) == 2 * len(sliders) > 0
    assert all(before != after for before, after in itertools.pairwise(drawn))
