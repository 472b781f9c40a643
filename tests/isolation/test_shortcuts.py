"""A run takes shortcuts through the libraries. This process takes none, and gets the same."""

import base64
import inspect

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from confined import printed, reply
from matplotlib.figure import Figure

from regcourse.isolation.sandbox import Sandbox
from regcourse.run.inside import figures
from regcourse.run.steps import RunCell
from regcourse.run.supervise import run_program
from regcourse.settings.limits import Limits

IMPORTS = """
import matplotlib.pyplot as plt, numpy as np, pandas as pd, seaborn as sns
from matplotlib.figure import Figure
"""


def awkward(layout):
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


def panels(options):
    figure, axes = plt.subplots(2, 2, **options)
    for number, one in enumerate(axes.flat):
        one.plot([0, 1], [0, 1000**number]), one.set(title="Title", ylabel="y")
    figure.tight_layout()
    axes[0, 0].tick_params(labelsize=20, rotation=45), figure.align_labels()
    figure.tight_layout()
    return figure


def by_pyplot(size):
    figure = plt.figure(figsize=size)
    plt.bar(["a", "b"], [1, 2]), plt.subplot(111).set_title("The same axes")
    plt.subplot(2, 2, 2, polar=True).plot([0, 1], [1, 2]), plt.title("Others")
    plt.subplot(2, 2, 3).plot([0, 1]), plt.subplot(2, 2, 3).set_xlabel("Found again")
    return figure


def restyled(moment):
    style = {"axes.facecolor": "yellow", "xtick.direction": "in", "figure.facecolor": "grey"}
    figure = plt.figure() if moment == "after the figure" else None
    with plt.rc_context(style):
        figure = figure or plt.figure()
        figure.gca().plot([0, 1])
    return figure


def by_others(library):
    table = pd.DataFrame({"a": [1, 2, 3], "b": [30, 10, 20], "c": list("xyx")})
    if library == "pandas":
        return table.plot.scatter("a", "b", c="b").figure
    return sns.relplot(table, x="a", y="b", hue="c", col="c").refline(y=0).figure


def copied(way):
    import copy
    import pickle

    figure, axes = plt.subplots(figsize=(3, 2))
    axes.plot([0, 1])
    return copy.deepcopy(figure) if way == "deepcopy" else pickle.loads(pickle.dumps(figure))


def one_of_many(count):
    made = [plt.subplots(figsize=(3, 2)) for _ in range(count)]
    for number, (_, axes) in enumerate(made):
        axes.plot([0, number])
    return made[count // 2][0]


@pytest.mark.parametrize(
    ("draw", "argument"),
    [
        *[(awkward, layout) for layout in (None, "constrained", "tight")],
        *[(panels, given) for given in ({}, {"figsize": (9, 5.5), "sharex": True}, {"dpi": 50})],
        *[(by_pyplot, size) for size in (None, [5, 3])],
        *[(restyled, moment) for moment in ("before the figure", "after the figure")],
        *[(by_others, library) for library in ("pandas", "seaborn")],
        *[(copied, way) for way in ("deepcopy", "pickle")],
        *[(one_of_many, count) for count in (3, 12)],
    ],
)
def test_a_run_draws_the_pixels_that_plain_matplotlib_draws(draw, argument):
    call = f"figure = {draw.__name__}({argument!r})\nplt.close('all')\nfigure"
    found = reply(IMPORTS + inspect.getsource(draw) + call)
    plain = figures.png(draw(argument))
    plt.close("all")
    assert base64.b64decode(found.outputs[-1]["data"]["image/png"]) == plain


def test_a_plain_figure_is_not_made_again():
    source = """
        import sys, matplotlib.pyplot as plt
        calls = []
        sys.setprofile(lambda frame, *_: calls.append(frame.f_code.co_qualname))
        plt.subplots(1, 2, figsize=(8, 4))
        plain = calls.count("_AxesBase.__init__")
        plt.subplots(dpi=50)
        sys.setprofile(None)
        print(plain, calls.count("_AxesBase.__init__") > 0)
    """
    assert printed(source) == "0 True"


def mistaken_figures():
    errors = []
    for size in [(-1, 2), (1, float("nan")), "big", (1,), 5]:
        try:
            plt.figure(figsize=size)
        except Exception as error:
            errors.append(repr(error))
    return errors


def estimators():
    from sklearn.base import BaseEstimator, clone
    from sklearn.metrics import mean_squared_error
    from sklearn.neighbors import KNeighborsRegressor

    class Own(BaseEstimator):
        def __init__(self, first=1):
            self.first = self.second = first

    table, y = pd.DataFrame({"a": [1.0, 2, 4], "b": [0.0, 1, 0]}), pd.Series([1.0, 2, 3])
    model = KNeighborsRegressor(2).fit(table, y)
    found = [list(model.feature_names_in_), list(model.predict(table)), clone(model).get_params()]
    found.append(Own().get_params())
    Own.__init__ = lambda self, second=2: setattr(self, "second", second)
    found.append(Own().get_params())
    for mistake in [
        lambda: KNeighborsRegressor(0).fit(table, y),
        lambda: KNeighborsRegressor(1).fit(np.array([1.0, 2, 3]), y),
        lambda: KNeighborsRegressor(1).fit(np.array([[np.nan], [2], [3]]), y),
        lambda: model.predict(table[["b", "a"]]),
        lambda: mean_squared_error(y, 3),
    ]:
        with np.testing.assert_raises(ValueError) as caught:
            mistake()
        found.append(repr(caught.exception))
    return found


@pytest.mark.parametrize("use", [mistaken_figures, estimators])
def test_a_run_gives_the_results_and_errors_of_the_plain_libraries(use):
    source = f"{IMPORTS}{inspect.getsource(use)}print({use.__name__}())"
    assert printed(source) == str(use())


@pytest.mark.parametrize("muted", [False, True])
def test_a_muted_cell_draws_nothing(muted):
    draw = "figure, drawn = plt.figure(), []\nfigure.canvas.mpl_connect('draw_event', drawn.append)"
    cells = [
        RunCell(source, muted=muted) for source in (IMPORTS, f"{draw}\nplt.plot([1])", "figure")
    ]
    count = RunCell("len(drawn)")
    replies = run_program([*cells, count], {}, Sandbox(Limits(), True, ())).replies
    assert replies[count].result == (0 if muted else 2)
