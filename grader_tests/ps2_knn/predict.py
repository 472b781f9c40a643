"""knn_predict: its cases, known mistakes and right variants."""

import numpy as np

from regcourse.checks.verdict import FROM_SCRATCH
from regcourse.questions import Mistake, Question, Wrong, case, numbers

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
    targets,
    tied_inputs,
)
from .distances import ODD_POWER

WITH_P = "knn_predict(X_train, y_train, X_new, k, p=p)"


def reference(X_train, y_train, X_new, k, p=2):
    return library_model(k, p).fit(X_train, y_train).predict(X_new)


def six_or_fifty_one(result, **_):
    if np.round(numbers(result, (1,))[0], 6) not in (6, 51):
        raise Wrong("Row 0 is nearest, and rows 1 and 2 tie: the mean is either 6 or 51.")


def cases(rng):
    yield from prediction_cases(rng, "", "mean", "ties")
    for kind, p in enumerate([1, 3, 1.5, 6]):
        draw = data.whole(rng, 9, 3, 3) if p == 3 else data.cloud(rng, 9, 3, 3, scale=4)
        X, X_new = data.untied(draw, p, data.differs_from([1, 2, 3, np.inf], 3, p))
        code = "" if kind % 2 else WITH_P
        yield case(code, **inputs(X, targets(rng, 9, kind), X_new, 3), p=p, part="p")
    # With one column every p gives the same distances, so the same check fits.
    given = next(given for given in tied_inputs(rng) if given["X_train"].shape[1] == 1)
    yield case(WITH_P, **given, p=1, part="ties", check=mean_of_nearest)


def measuring(hint, far):
    return Mistake(hint, body(far=far))


# From the origin, the nearest of these is the first for p = 1, the second for 2, the third for 3.
CORNERS = inputs([[0, 9], [8, 3], [-6.25, -6.25]], [10, 20, 30], [[0, 0]], 1)

KNN_PREDICT = Question(
    "knn_predict(X_train, y_train, X_new, k, p=2)",
    from_scratch=True,
    reference=reference,
    examples=[
        case(**LINE, part="mean"),
        case(**PLANE, part="mean"),
        case(WITH_P, **CORNERS, p=1, part="p"),
        case(WITH_P, **CORNERS, p=3, part="p"),
        case(
            **inputs([[1], [-3], [3], [8]], [2, 10, 100, 1000], [[0]], 2),
            part="ties",
            check=six_or_fifty_one,
        ),
    ],
    cases=cases,
    mistakes=[
        *[Mistake(hint, code) for hint, code in MISTAKES],
        measuring(
            "The distance is Euclidean whatever p is. Which of your functions takes a p?",
            "np.linalg.norm(X_train - x, axis=1)",
        ),
        measuring(
            "The distance is Manhattan whatever p is. Is each gap raised to the power p?",
            "np.abs(X_train - x).sum(axis=1)",
        ),
        measuring(
            "Every p is treated as either 1 or 2. Which of your functions takes any p?",
            "np.linalg.norm(X_train - x, 1 if p == 1 else 2, axis=1)",
        ),
        measuring(
            "p is cut down to a whole number. It may be 1.5: does anything need an integer?",
            "np.linalg.norm(X_train - x, int(p), axis=1)",
        ),
        measuring(ODD_POWER, "((X_train - x) ** p).sum(axis=1) ** (1 / p)"),
        measuring(ODD_POWER, "((x - X_train) ** p).sum(axis=1) ** (1 / p)"),
        measuring(ODD_POWER, "((X_train - x) ** p).sum(axis=1)"),
        Mistake(
            "This predicts for the training rows. Which argument holds the rows to predict for?",
            f"X_new = X_train\n{body()}",
        ),
        Mistake(
            "With no p given, the distance is Manhattan. What is the default in the question?",
            "def knn_predict(X_train, y_train, X_new, k, p=1):\n    "
            + body().replace("\n", "\n    "),
        ),
        Mistake(
            FROM_SCRATCH.format("scikit-learn"),
            """
            from sklearn.neighbors import KNeighborsRegressor as Model
            return Model(k, p=p).fit(X_train, y_train).predict(X_new)
            """,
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
