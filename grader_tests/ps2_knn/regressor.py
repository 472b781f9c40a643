"""KNNRegressor: its known mistakes and right variants."""

from regcourse.checks.verdict import FROM_SCRATCH
from regcourse.questions import Mistake, Question, Steps

from .averaging import PREDICT_STEPS, library_model
from .averaging_slips import averaging_slips, rule_breakers
from .regressor_cases import EXAMPLES, FIT_IGNORED, FIT_LINGERS, NOT_SELF, SHARED, cases
from .search_slips import MANHATTAN, measuring_slips, ranking_slips

STEPS = Steps(
    """
    class KNNRegressor:
        def __init__(self, k=$default):
            self.X, self.y, self.done = None, None, []
            $keep_k

        def fit(self, X, y):
            $keep_data
            $hand_back

        def predict(self, X_new):
            X_train, y_train, k = $read, self.k
            $predict
    """,
    default="5",
    keep_k="self.k = k",
    keep_data="self.X, self.y = X, y",
    hand_back="return self",
    read="self.X, self.y",
    p="2",
    **PREDICT_STEPS,
)
slip = STEPS.slip
EVERY_PART = ["predict", "fit", "independent"]
DEFAULT = "With no k given, the model should use 5. What is your default?"

KNN_REGRESSOR = Question(
    "KNNRegressor(k=5)",
    from_scratch=True,
    reference=library_model,
    examples=EXAMPLES,
    cases=cases,
    mistakes=[
        *ranking_slips(slip, "predict", "predict", "predict", "predict"),
        *averaging_slips(STEPS, "predict", "predict", "predict"),
        *measuring_slips(slip, "predict", "predict"),
        slip(MANHATTAN, p="1", costs="predict"),
        slip(
            "k is passed where the power p of the distance belongs. In which order are the two?",
            p="k",
            costs="predict",
        ),
        *[slip(DEFAULT, default=k, costs="predict") for k in ("3", "1", "10")],
        slip(DEFAULT, default="None", costs="predict", symptom=True),
        slip(
            "Predictions from earlier calls come back again. Where does your list start empty?",
            end="self.done += predictions\nreturn np.array(self.done)",
            costs="predict",
        ),
        # The checks of "fit" and "independent" name these, with any other slip or none.
        Mistake(NOT_SELF, STEPS.code(hand_back="pass"), costs="fit"),
        Mistake(
            FIT_LINGERS,
            STEPS.code(keep_data="self.done += zip(X, y)", read="*map(np.array, zip(*self.done))"),
            costs="fit",
        ),
        Mistake(
            FIT_IGNORED,
            STEPS.code(keep_data="if self.X is None:\n    self.X, self.y = X, y"),
            costs="fit",
        ),
        Mistake(
            SHARED,
            STEPS.code(keep_data="KNNRegressor.data = X, y", read="*self.data"),
            costs="independent",
        ),
        Mistake(SHARED, STEPS.code(keep_k="KNNRegressor.k = k"), costs="independent"),
        *rule_breakers(STEPS, EVERY_PART),
        Mistake(
            FROM_SCRATCH.format("scikit-learn"),
            """
            from sklearn.neighbors import KNeighborsRegressor
            class KNNRegressor(KNeighborsRegressor):
                def __init__(self, k=5):
                    super().__init__(k)
                    self.k = k
            """,
            costs=EVERY_PART,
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
