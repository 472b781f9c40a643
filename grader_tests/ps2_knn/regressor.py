"""KNNRegressor: its cases, known mistakes and right variants."""

from textwrap import indent

import numpy as np

from regcourse.checks.verdict import FROM_SCRATCH
from regcourse.questions import Mistake, Question, case

from . import data
from .averaging import (
    LINE,
    MISTAKES,
    PLANE,
    body,
    inputs,
    library_model,
    mean_of_nearest,
    prediction_cases,
)
from .neighbors import MANHATTAN

# Every case needs right predictions, so an empty class earns nothing in any part.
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
    model.predict(X_new), model.predict(X_new[::-1]), model.predict(X_train)
"""
RETURNS_SELF = """
    model = KNNRegressor(k=k)
    returned = model.fit(X_train, y_train)
    returned is model, model.predict(X_new)
"""
REFIT = """
    model = KNNRegressor(k=k)
    model.fit(X_old, y_old)
    model.predict(X_old)
    model.fit(X_train, y_train)
    model.predict(X_new)
"""
TWO_MODELS = """
    first, second = KNNRegressor(k=k), KNNRegressor(k=1)
    first.fit(X_train, y_train)
    second.fit(X_other, y_other)
    first.predict(X_new), second.predict(X_new)
"""


def cases(rng):
    yield from prediction_cases(rng, PREDICT, "predict", "predict")
    X, X_new = data.untied(data.cloud(rng, 14, 2, 2), wanted=lambda X, _: no_ties_within(X))
    y = rng.normal(0, 9, 14)
    given = inputs(X[:7], y[:7], X_new, 3)
    yield case(DEFAULT_K, X_train=X, y_train=y, X_new=X_new, part="predict")
    yield case(PREDICT_TWICE, **given, part="predict")
    yield case(RETURNS_SELF, **given, part="fit")
    yield case(REFIT, X_old=X[7:], y_old=y[7:], **given, part="fit")
    # The same features with new targets; then after fewer rows of another width and dtype.
    yield case(REFIT, X_old=X[:7], y_old=y[7:], **inputs(X[:7], y[:7], X[:7], 2), part="fit")
    old = {"X_old": LINE["X_train"], "y_old": LINE["y_train"]}
    yield case(REFIT, **old, **given, part="fit", check=mean_of_nearest)
    yield case(TWO_MODELS, **given, X_other=X[7:], y_other=y[7:], part="independent")


def no_ties_within(X):
    return np.diff(np.sort(data.distances(X, X))).min() > 1e-6


def model(
    init="self.k = k",
    fit="self.X, self.y = X, y\nreturn self",
    read="self.X, self.y, self.k",
    predict=None,
    default=5,
    shared="pass",
):
    """A right class, with some of its pieces replaced."""
    predict = f"X_train, y_train, k = {read}\np = 2\n{predict or body()}"
    methods = {f"__init__(self, k={default})": init, "fit(self, X, y)": fit}
    methods["predict(self, X_new)"] = predict
    members = [f"def {head}:\n{indent(code, '    ')}" for head, code in methods.items()]
    return "class KNNRegressor:\n" + indent("\n".join([shared, *members]), "    ")


NOT_SELF = "`fit` does not hand back the model itself. What does a method call its own object?"
ADDS_UP = "A second fit adds to the earlier data. What should become of the old rows?"
SHARED_DATA = "Fitting one model changes another. Is the data stored on `self`, or shared by all?"

KNN_REGRESSOR = Question(
    "KNNRegressor(k=5)",
    from_scratch=True,
    reference=library_model,
    examples=[
        case(PREDICT, **LINE, part="predict"),
        case(PREDICT, **PLANE, part="predict"),
        case(RETURNS_SELF, **LINE, part="fit"),
        case(
            REFIT, X_old=np.array([[3], [7], [0]]), y_old=np.array([50, 60, 80]), **LINE, part="fit"
        ),
        case(
            TWO_MODELS,
            **LINE,
            X_other=np.array([[3], [7], [0]]),
            y_other=np.array([50, 60, 80]),
            part="independent",
        ),
    ],
    cases=cases,
    mistakes=[
        *[Mistake(hint, model(predict=code)) for hint, code in MISTAKES],
        Mistake(MANHATTAN, model(predict=f"p = 1\n{body()}")),
        Mistake(NOT_SELF, model(fit="self.X, self.y = X, y")),
        *[
            Mistake(
                "With no k given, the model should use 5. What is your default?", model(default=k)
            )
            for k in (1, 3)
        ],
        Mistake(
            ADDS_UP,
            model(
                init="self.k, self.X, self.y = k, [], []",
                fit="self.X.extend(X)\nself.y.extend(y)\nreturn self",
                read="np.array(self.X), np.array(self.y), self.k",
            ),
        ),
        Mistake(
            ADDS_UP,
            model(
                init="self.k, self.X = k, None",
                fit="if self.X is not None:\n"
                "    X, y = np.vstack([self.X, X]), np.concatenate([self.y, y])\n"
                "self.X, self.y = X, y\nreturn self",
            ),
        ),
        Mistake(
            "A second fit is ignored. Which data should the model use after it?",
            model(
                init="self.k, self.X = k, None",
                fit="if self.X is None:\n    self.X, self.y = X, y\nreturn self",
            ),
        ),
        Mistake(SHARED_DATA, model(fit="KNNRegressor.X, KNNRegressor.y = X, y\nreturn self")),
        Mistake(
            "Creating one model changes the k of another. Is k stored on `self`, or shared by all?",
            model(init="KNNRegressor.k = k"),
        ),
        Mistake(
            "`predict` answers for the training rows. Which rows was it asked about?",
            model(predict=f"X_new = X_train\n{body()}"),
        ),
        Mistake(
            "Predictions from earlier calls come back again. Where does your list start empty?",
            model(
                init="self.k, self.done = k, []",
                predict=body(end="self.done += predictions\nreturn np.array(self.done)"),
            ),
        ),
        Mistake(
            FROM_SCRATCH.format("scikit-learn"),
            """
            from sklearn.neighbors import KNeighborsRegressor
            class KNNRegressor(KNeighborsRegressor):
                def __init__(self, k=5):
                    super().__init__(k)
                    self.k = k
            """,
        ),
    ],
    variants=[
        """
        class KNNRegressor:
            def __init__(self, k=5):
                self.n_neighbors = k
            def fit(self, X, y):
                self._data = X.copy(), y.copy()
                return self
            def predict(self, X):
                X_train, y = self._data
                return [y[nearest_neighbors(X_train, x, self.n_neighbors)].mean() for x in X]
        """,
        """
        import math
        from dataclasses import dataclass
        @dataclass
        class KNNRegressor:
            k: int = 5
            def fit(self, X, y):
                self.rows = list(zip(X.tolist(), y.tolist()))
                return self
            def _predict_one(self, x):
                self.rows.sort(key=lambda row: math.dist(row[0], x))
                return sum(y for _, y in self.rows[: self.k]) / self.k
            def predict(self, X):
                return list(map(self._predict_one, X))
        """,
        """
        class KNNRegressor:
            X = y = None
            def __init__(self, k=5):
                self.k = k
            def fit(self, X, y):
                self.X, self.y, self.norms = X, y, (X**2).sum(axis=1)
                return self
            def predict(self, X):
                order = np.argsort(self.norms - 2 * X @ self.X.T, axis=1)
                return self.y[order[:, : self.k]].mean(axis=1)
        """,
    ],
)
