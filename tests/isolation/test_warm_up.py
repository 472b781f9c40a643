"""What makes a run quick must not change what it gives."""

import base64
import inspect
import io
from contextlib import nullcontext

import numpy as np
import pytest
from confined import problem, reply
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
    second.plot([0.5], [1], "^", fillstyle="left", label="half"), second.legend()
    second.annotate("A long note that wraps. " * 4, (0, 0), wrap=True, rotation=20)
    first.get_xticklabels()[2].set(color="red", fontsize=14), second.grid(linestyle=":")
    second.tick_params(labelsize=7), second.get_yticklines()[4].set_markersize(9)
    figure.colorbar(figure.add_subplot(223).imshow(np.eye(3)))
    figure.add_subplot(224, projection="3d").plot([0, 1], [0, 1], [0, 1])
    return figure


@pytest.mark.parametrize("layout", [None, "constrained"])
def test_a_run_draws_the_pixels_that_plain_matplotlib_draws(layout, monkeypatch):
    source = "import numpy as np\nfrom matplotlib.figure import Figure\n"
    found = reply(f"{source}{inspect.getsource(awkward_figure)}awkward_figure({layout!r})")
    monkeypatch.setattr(figures, "repeats_remembered", nullcontext)
    plain = figures.png(awkward_figure(layout))
    assert base64.b64decode(found.outputs[0]["data"]["image/png"]) == plain


def test_the_usual_font_is_not_opened_again_and_other_formats_still_save():
    source = """
        import sys, matplotlib.pyplot as plt
        opened = []
        sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
        plt.title("Größe ≈ 12"), plt.show()
        assert not [name for name in opened if name.endswith(".ttf")]
        plt.title("$x^2$", weight="bold"), plt.savefig("a.pdf"), plt.savefig("a.svg")
    """
    assert not problem(source)
