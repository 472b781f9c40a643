"""What makes a run quick must not change what it gives."""

import io
from contextlib import nullcontext

import numpy as np
import pytest
from confined import problem
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays
from matplotlib.figure import Figure
from PIL import Image

from regcourse.run.inside import figures
from regcourse.run.inside.png import encode_png
from regcourse.run.topics import SMALL_DATA, TOPICS, topics_in


@pytest.mark.parametrize("topic", TOPICS)
def test_each_warm_up_runs_without_error(topic):
    assert not problem(f"import numpy as np\n{SMALL_DATA}{TOPICS[topic].code}")


def test_only_names_from_the_table_reach_the_warm_process():
    assert topics_in(["import antigravity", "from sklearn import x"]) == {"basics", "sklearn"}


@given(arrays(np.uint32, array_shapes(min_dims=2, max_dims=2, min_side=2)))
def test_a_png_reads_back_the_same(pixels):
    part = pixels[1:, 1:]
    assert Image.open(io.BytesIO(encode_png(part))).tobytes() == part.tobytes()


def awkward_figure(layout):
    figure = Figure(figsize=(7, 4), layout=layout)
    first, second = figure.add_subplot(221), figure.add_subplot(222)
    first.plot([1e6, 1e6 + 1], [1e-7, 2e-7], label="offsets")
    first.set(title="Title", xlabel="$x^2$"), first.legend(prop={"family": "serif"})
    first.twinx().semilogy([1e6, 1e6 + 1], [1, 100])
    second.plot([0, 1], [0, 5]), second.set_aspect("equal", adjustable="datalim")
    figure.colorbar(figure.add_subplot(223).imshow(np.eye(3)))
    figure.add_subplot(224, projection="3d").plot([0, 1], [0, 1], [0, 1])
    return figure


@pytest.mark.parametrize("layout", [None, "constrained"])
def test_remembering_repeats_changes_no_pixel(layout, monkeypatch):
    quick = figures.png(awkward_figure(layout))
    monkeypatch.setattr(figures, "repeats_remembered", nullcontext)
    assert figures.png(awkward_figure(layout)) == quick
