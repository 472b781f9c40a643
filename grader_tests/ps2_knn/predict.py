"""knn_predict: its cases, known mistakes and right variants."""

import numpy as np

from regcourse.checks.verdict import FROM_SCRATCH
from regcourse.questions import Mistake, Question, Steps, case

from .averaging import (
    PREDICT_STEPS,
    UNTIED_EXAMPLES,
    edge_cases,
    edge_examples,
    inputs,
    library_model,
    untied_inputs,
)
from .averaging_slips import averaging_slips, rule_breakers
from .minkowski import ODD_POWER, WHOLE_P
from .search_slips import measuring_slips, ranking_slips

# The result's shape is a rule of "mean", so the other parts flatten it.
FLAT = "np.ravel(knn_predict(X_train, y_train, X_new, k))"
FLAT_WITH_P = "np.ravel(knn_predict(X_train, y_train, X_new, k, p=p))"

# From the origin the first pair is nearest for p = 1, the second for 2, the third from 2.5.
# With k = 1 and each row doubled, slips in counting or averaging do not show here.
CORNERS = np.array([[0, 9], [0, 9.1], [8, 3], [8.1, 3], [-6.25, -6.25], [-6.25, -6.26]])


def reference(X_train, y_train, X_new, k, p=2):
    return library_model(k, p).fit(X_train, y_train).predict(X_new)


def corners(code, targets=(10, 20, 30), X=CORNERS, x=(0, 0), **p):
    return case(code, **inputs(X + x, np.repeat(targets, 2), [x], 1), **p, part="p")


def cases(rng):
    yield from (case(**given, part="mean") for given in untied_inputs(rng))
    yield from edge_cases(rng, FLAT, "ties")
    for p, X in [(1, -CORNERS), (1.8, CORNERS[:, ::-1]), (6, -4 * CORNERS)]:
        targets, x = rng.permutation(90)[:3], rng.integers(1, 4, 2)
        yield corners("np.ravel(knn_predict(X_train, y_train, X_new, k, p))", targets, X, x, p=p)


STEPS = Steps(
    """
    def knn_predict(X_train, y_train, X_new, k, p=$default):
        $predict
    """,
    default="2",
    p="p",
    **PREDICT_STEPS,
)
slip = STEPS.slip
EVERY_PART = ["mean", "p", "ties"]

KNN_PREDICT = Question(
    "knn_predict(X_train, y_train, X_new, k, p=2)",
    from_scratch=True,
    reference=reference,
    examples=[
        *[case(**given, part="mean") for given in UNTIED_EXAMPLES],
        corners(FLAT),
        *[corners(FLAT_WITH_P, p=p) for p in (1, 2.5, 3)],
        *edge_examples(FLAT, "ties"),
    ],
    cases=cases,
    mistakes=[
        *ranking_slips(slip, "mean", ["mean", "ties"], "ties", EVERY_PART),
        slip(
            "The distance is Euclidean whatever p is. Which of your functions takes a p?",
            p="2",
            costs="p",
        ),
        slip(
            "The distance is Manhattan whatever p is. Is each gap raised to the power p?",
            p="1",
            costs="p",
        ),
        slip(
            "Every p is treated as either 1 or 2. Which of your functions takes any p?",
            p="1 if p == 1 else 2",
            costs="p",
        ),
        slip(
            "k is used as the power of the distance. Which argument is that?",
            p="k",
            costs=["mean", "p"],
        ),
        slip(WHOLE_P, p="int(p)", costs="p"),
        *[
            slip(ODD_POWER, far=f"({gaps} ** p).sum(axis=1){root}", costs="p")
            for gaps in ("gaps", "(-gaps)")
            for root in ("", " ** (1 / p)")
        ],
        slip(
            "With no p given, the distance is Manhattan. What is the default in the question?",
            default="1",
            costs="p",
        ),
        *averaging_slips(STEPS, "mean", ["mean", "ties"], EVERY_PART),
        *measuring_slips(slip, ["mean", "p"], EVERY_PART),
        *rule_breakers(STEPS, EVERY_PART),
        Mistake(
            FROM_SCRATCH.format("scikit-learn"),
            """
            from sklearn.neighbors import KNeighborsRegressor as Model
            return Model(k, p=p).fit(X_train, y_train).predict(X_new)
            """,
            costs=EVERY_PART,
        ),
    ],
    variants=[
        """
        powers = (np.abs(X_new[:, None, :] - X_train[None, :, :]) ** p).sum(axis=2)
        return y_train[np.argpartition(powers, k - 1, axis=1)[:, :k]].mean(axis=1)
        """,
        """
        predictions = []
        for x in X_new:
            pairs = sorted((minkowski(row, x, p), y) for row, y in zip(X_train, y_train))
            predictions.append(sum(y for _, y in pairs[:k]) / k)
        return predictions
        """,
        """
        import heapq, statistics
        def predict_one(x):
            rows = reversed(range(len(X_train)))
            near = heapq.nsmallest(k, rows, key=lambda i: np.linalg.norm(X_train[i] - x, p))
            return statistics.fmean(y_train[near])
        return [predict_one(x) for x in X_new]
        """,
        """
        predictions = np.zeros(len(X_new))
        for i, x in enumerate(X_new):
            if p == 2:
                near = nearest_neighbors(X_train, x, k)
            else:
                near = np.argsort([minkowski(x, row, p) for row in X_train])[:k]
            for j in near:
                predictions[i] += y_train[j] / k
        return predictions
        """,
    ],
)
