"""The uses of KNNRegressor.

"fit" and "independent" compare the student's models with each other, so that a slip in
predicting costs only "predict". Their checks still refuse predictions that ignore the data.
"""

import numpy as np

from regcourse.checks.values import as_array
from regcourse.questions import Wrong, case, items

from . import data
from .averaging import UNTIED_EXAMPLES, edge_cases, edge_examples, inputs, untied_inputs

NOT_SELF = "`fit` does not hand back the model itself. What does a method call its own object?"
FIT_IGNORED = "A second fit is ignored. Which data should the model use after it?"
FIT_LINGERS = "After a second fit, the first one's data still counts. What should become of it?"
SHARED = "One model changes another. Are k and the data stored on `self`, or shared by all models?"

PREDICT = """
    model = KNNRegressor(k)
    model.fit(X_train, y_train)
    model.predict(X_new)
"""
DEFAULT_K = """
    model = KNNRegressor()
    model.fit(X_train, y_train)
    model.predict(X_new)
"""
PREDICT_TWICE = """
    model = KNNRegressor(k=k)
    model.fit(X_train, y_train)
    model.predict(X_new[::-1])
    model.predict(X_new)
"""
RETURNS_SELF = """
    model = KNNRegressor(k=k)
    model.fit(X_train, y_train) is model
"""
REFIT = """
    model, fresh = KNNRegressor(k=k), KNNRegressor(k=k)
    model.fit(X_old, y_old)
    before = np.copy(model.predict(X_new))
    model.fit(X_train, y_train)
    after = np.copy(model.predict(X_new))
    fresh.fit(X_train, y_train)
    before, after, fresh.predict(X_new)
"""
TWO_MODELS = """
    alone = KNNRegressor(k=k)
    alone.fit(X_train, y_train)
    before = np.copy(alone.predict(X_new))
    model, other = KNNRegressor(k=k), KNNRegressor(k=2)
    model.fit(X_train, y_train)
    other.fit(X_old, y_old)
    before, np.copy(model.predict(X_new)), other.predict(X_new)
"""


def agree(one, other):
    """Only the last values count: predictions that pile up are a slip in "predict"."""
    one, other = as_array(one), as_array(other)
    if one is None or other is None or not one.size or not other.size:
        raise Wrong("`predict` should return numbers.")
    count = min(one.size, other.size)
    return np.allclose(one.ravel()[-count:], other.ravel()[-count:], equal_nan=True)


def is_model(result, **_):
    if result is not True:
        raise Wrong("`fit` should return the model that it was called on.", NOT_SELF)


def refit_replaces(result, X_old, X_train, **_):
    before, after, fresh = items(result, 3)
    if not agree(after, fresh):
        raise Wrong(
            "After the second fit, the model should predict what the fresh one does.",
            FIT_IGNORED if agree(after, before) else FIT_LINGERS,
        )
    if agree(before, after) and not np.array_equal(X_old, X_train):
        raise Wrong("Other training data should give other predictions.")


def models_apart(result, **_):
    before, after, other = items(result, 3)
    if not agree(before, after):
        raise Wrong("`model` should predict what `alone` did.", SHARED)
    if agree(before, other):
        raise Wrong("Other training data should give other predictions.")


SEVEN = {
    "X_train": np.array([[1], [2], [4], [9], [15], [22], [-7]]),
    "y_train": np.array([2, 5, 6, 20, 1, 40, 13]),
    "X_new": np.array([[3.25], [14.5]]),
}
OLD = {"X_old": np.array([[3], [7], [0], [12], [18], [-2]]), "y_old": 10 * np.arange(6, 12)}
# After the last row, the second is nearest by Euclidean distance and the first by Manhattan.
DIAGONAL = inputs([[0, 9], [8, 3], [-6.25, -6.25], [1, 1]], [10, 20, 30, 0], [[0, 0]], 2)

EXAMPLES = [
    *[case(PREDICT, **given, part="predict") for given in [*UNTIED_EXAMPLES, DIAGONAL]],
    case(PREDICT, **inputs([[0, 9], [8, 3]], [10, 20], [[0, 0]], 1), part="predict"),
    *edge_examples(PREDICT, "predict"),
    case(DEFAULT_K, **SEVEN, part="predict"),
    case(PREDICT_TWICE, **SEVEN, k=2, part="predict"),
    case(RETURNS_SELF, **UNTIED_EXAMPLES[0], part="fit", check=is_model),
    case(REFIT, **OLD, **SEVEN, k=3, part="fit", check=refit_replaces),
    case(TWO_MODELS, **OLD, **SEVEN, k=3, part="independent", check=models_apart),
]


def cases(rng):
    yield from (case(PREDICT, **given, part="predict") for given in untied_inputs(rng))
    yield from edge_cases(rng, PREDICT, "predict")
    X, X_new, k = data.euclidean_only(rng)
    y = rng.normal(0, 9, len(X))
    yield case(PREDICT, **inputs(X, y, X_new, k), part="predict")
    yield case(DEFAULT_K, X_train=X, y_train=y, X_new=X_new, part="predict")
    y = rng.permutation(90)
    given = inputs(X[:7], y[:7], X[20:23], 3)
    # The same features with new targets, which a cache of distances or of results would miss.
    yield case(REFIT, X_old=X[:7], y_old=y[7:14] + 50, **given, part="fit", check=refit_replaces)
    old = {"X_old": X[7:14], "y_old": y[7:14]}
    yield case(TWO_MODELS, **old, **given, part="independent", check=models_apart)
