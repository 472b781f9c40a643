"""A slip is charged once, whatever is wrong with the helper and however it is called."""

import datetime

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays, scalar_dtypes
from support import PS2, grade_one, insert, lost, solved

from regcourse.run.inside import portable
from regcourse.settings.limits import Limits

PRINTS = "def minkowski(a, b, p):\n    print(np.sum(np.abs(a - b) ** p) ** (1 / p))"
BROKEN = {
    "prints": PRINTS,
    "blank": None,
    "endless": "def minkowski(a, b, p):\n    while True: pass",
    "does not parse": "def minkowski(a, b, p)\n    return 1",
    "misnamed": "def minkowsky(a, b, p):\n    return 1",
    "library": "from scipy.spatial.distance import minkowski",
}


def predict(distances, average="mean", above=""):
    return (
        f"{above}\ndef knn_predict(X_train, y_train, X_new, k, p=2):\n"
        f"    return [np.{average}(y_train[np.argsort({distances})[:k]]) for x in X_new]"
    )


def knn(limits=None, **answers):
    return grade_one(solved(PS2, **answers), PS2, limits=limits)


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_helper_costs_only_its_own_points(kind):
    graded = knn(Limits(1.5, 1.5) if kind == "endless" else None, minkowski=BROKEN[kind])
    assert (lost(graded), graded.result.status) == ({"minkowski"}, "graded")
    for name in ("knn_predict", "KNNRegressor"):
        assert graded.result.questions[name].carried_through == ["minkowski"]
    assert not graded.result.questions["nearest_neighbors"].carried_through


def test_a_helper_further_down_and_a_chain():
    graded = knn(minkowski=None, euclidean="def euclidean(a, b):\n    return minkowski(a, b, 2)")
    assert lost(graded) == {"minkowski"}


def test_an_answer_with_its_own_slip_gets_that_hint_and_is_a_root_in_turn():
    slip = predict("[minkowski(row, x, p) for row in X_train]", "median")
    alone, both = knn(knn_predict=slip), knn(knn_predict=slip, minkowski=PRINTS)
    assert lost(both) == {"minkowski", "knn_predict"}
    assert both.result.questions["knn_predict"].hint == alone.result.questions["knn_predict"].hint
    assert both.result.questions["knn_predict"].hint


def test_a_circle_earns_nothing_and_is_named():
    graded = knn(
        euclidean="def euclidean(a, b):\n    return minkowski(a, b, 2)",
        minkowski="def minkowski(a, b, p):\n    return euclidean(a, b)",
    )
    assert lost(graded) == {"euclidean", "minkowski"}
    assert "each use the other" in graded.result.questions["euclidean"].hint


@pytest.mark.parametrize(
    ("helper", "caller"),
    [
        (PRINTS, predict("[far(r, x, p) for r in X_train]", above="far = minkowski")),
        (PRINTS, predict("[minkowski(list(r), list(x), p=p) for r in X_train]")),
        (
            "def minkowski(u, v, power, root=True):\n    return 0",
            predict("[minkowski(r, v=x, power=p, root=True) for r in X_train]"),
        ),
        (
            "def minkowski(a, b, p):\n    return np.sum((a - b) ** p, axis=-1) ** (1 / p)",
            predict("minkowski(X_train, x, p)"),
        ),
    ],
    ids=["alias", "lists", "own parameters", "by rows"],
)
def test_other_ways_of_calling_a_helper(helper, caller):
    assert lost(knn(minkowski=helper, knn_predict=caller)) == {"minkowski"}


def test_rows_passed_to_a_helper_that_never_took_them_are_the_callers_slip():
    graded = knn(minkowski=PRINTS, knn_predict=predict("minkowski(X_train, x, p)"))
    assert lost(graded) == {"minkowski", "knn_predict"}


def test_a_call_that_only_the_students_helper_can_take_is_for_review():
    farthest = (
        "def nearest_neighbors(X, x, k, p=2):\n"
        "    return np.argsort([-minkowski(row, x, p) for row in X])[:k]"
    )
    caller = (
        "def knn_predict(X, y, X_new, k, p=2):\n"
        "    return [y[nearest_neighbors(X, x, k, p)].mean() for x in X_new]"
    )
    result = knn(nearest_neighbors=farthest, knn_predict=caller).result
    assert result.questions["knn_predict"].score == 4
    assert [(doubt.question, doubt.helper) for doubt in result.doubts] == [
        ("knn_predict", "nearest_neighbors")
    ]


def test_a_class_stands_in_too():
    through_class = (
        "def nearest_neighbors(X, x, k):\n"
        "    model = KNNRegressor(k=1).fit(X, np.arange(len(X)))\n"
        "    assert model.k == 1 and len(model.predict(X)) == len(X)\n"
        "    return np.argsort(np.sum((X - x) ** 2, axis=1))[:k]"
    )
    assert lost(knn(nearest_neighbors=through_class, KNNRegressor=None)) == {"KNNRegressor"}


def test_the_model_solution_never_enters_the_students_process():
    search = (
        "import gc, linecache\n"
        "def seen():\n"
        "    texts = [''.join(entry[2]) for entry in linecache.cache.values() if len(entry) > 2]\n"
        "    functions = [o for o in gc.get_objects() if type(o) is type(seen)]\n"
        "    return [t for t in texts if '(1 /' + ' p)' in t and '<cell' not in t and 'taxi' in t"
        " or 'Minkowski distance' + ' with power' in t]"
        " + [f for f in functions if 'Minkowski distance' + ' with power' in (f.__doc__ or '')]"
    )
    caller = predict("[minkowski(r, x, p) for r in X_train]") + " if k > 1 or not seen() else 0"
    notebook = solved(PS2, minkowski="def minkowski(a, b, p): pass", knn_predict=caller)
    assert lost(grade_one(insert(notebook, "knn_predict", search), PS2)) == {"minkowski"}
    # The search does find a model solution that is there.
    notebook = insert(solved(PS2, knn_predict=caller), "knn_predict", search)
    assert "knn_predict" in lost(grade_one(notebook, PS2))


@pytest.mark.parametrize("broken", ["standardize", "tune"])
def test_variables_are_computed_again_with_right_helpers(broken):
    graded = grade_one(solved("ps4_lab", **{broken: None}), "ps4_lab")
    assert lost(graded) == {broken}
    assert graded.result.questions["final_test"].carried_through == [broken]


def passed(value):
    return portable.decode(portable.encode(value), [])


@given(
    st.recursive(
        st.none() | st.integers(-(2**63), 2**63) | st.floats(allow_nan=False) | st.dates(),
        lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(), inner),
        max_leaves=6,
    ),
    arrays(scalar_dtypes(), (2, 1)),
)
def test_plain_values_reach_the_lender_unchanged(value, array):
    assert passed(value) == value
    assert (passed(array).tobytes(), passed(array).dtype) == (array.tobytes(), array.dtype)


def test_tables_reach_the_lender_unchanged():
    table = pd.DataFrame(
        {
            "name": ["a", None],
            "when": pd.to_datetime(["2027-01-01", None], utc=True),
            "day": [datetime.date(2027, 1, 1), None],
            "size": pd.Categorical(["s", "l"], ["s", "l"], ordered=True),
            "count": pd.array([1, None], "Int64"),
            "x": [0.5, np.nan],
        },
        index=pd.MultiIndex.from_tuples([("p", 1), ("q", 2)], names=["letter", None]),
    )
    pd.testing.assert_frame_equal(passed(table), table)
    pd.testing.assert_series_equal(passed(table["x"].droplevel(1)), table["x"].droplevel(1))


def test_a_function_is_not_passed():
    with pytest.raises(TypeError):
        portable.encode([print])
