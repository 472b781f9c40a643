"""What knn_predict and KNNRegressor share: inputs, the check of ties, and steps."""

from itertools import combinations

import numpy as np
from sklearn.neighbors import KNeighborsRegressor

from regcourse.checks.values import as_array
from regcourse.questions import Wrong, case, numbers

from . import data
from .search_slips import ALL_TIED


def library_model(k=5, p=2):
    return KNeighborsRegressor(k, p=p, algorithm="kd_tree")


def inputs(X_train, y_train, X_new, k):
    arrays = {"X_train": X_train, "y_train": y_train, "X_new": X_new}
    return {name: np.array(values) for name, values in arrays.items()} | {"k": k}


# None of these has a tie in distance, takes every row, or depends on whether p is 1 or 2.
UNTIED_EXAMPLES = [
    inputs([[1], [2], [4], [9]], [2, 5, 6, 20], [[3.25]], 3),
    inputs(
        [[0.0, 6.25], [3.0, 2.0], [-6.0, 7.5], [1.5, -0.5], [-2.0, -8.0]],
        [10, 21, -4, 2, 37],
        [[0, 0], [-2, -8], [-4, 6]],
        2,
    ),
    # Targets repeat, so that a vote differs from the nearest target. New rows repeat too.
    inputs([[0], [10], [3], [22], [-8]], [4, 4, 0, -9, 4], [[12], [2], [12], [-5]], 3),
    # Rounding the features, the distances or the mean shows.
    inputs(data.DECIMALS, [0.0002, 0.0005, 0.0006, 0.002, 0.0011], [[-0.003], [0.002]], 3),
    inputs(data.UNEVEN, [1, 2, 10, 40, 7], [[0, 0]], 3),
    inputs(data.PRICES, [7, 30, 1, 4], [[100_000]], 3),
    inputs(
        [[1, 2, 9], [0, 3, -4], [2, 1, 1], [-7, 0, 2]], [1.5, 8, -3, 6], [[0.75, 2.5, -1.75]], 1
    ),
]


def untied_inputs(rng):
    for number, (X, X_new, k) in enumerate(data.assorted(rng)):
        n = len(X)
        # Different values whose means are not whole, as integers or floats.
        whole = rng.permutation(n) * 840 + rng.permutation(n) * 12 + (np.arange(n) % 2) - 400 * n
        yield inputs(X, rng.normal(0, 9, n) if number % 2 else whole, X_new, k)


def any_tie_break(result, X_train, y_train, X_new, k, **_):
    """For rows on a line, and one new row."""
    got = numbers(np.ravel(as_array(result)).tolist(), (1,))[0]
    far = np.abs(X_train[:, 0] - X_new[0, 0])
    edge = np.sort(far)[k - 1]
    inside, level = y_train[far < edge].tolist(), y_train[far == edge].tolist()
    allowed = [sum(inside + list(rest)) / k for rest in combinations(level, k - len(inside))]
    if not np.isclose(got, allowed).any():
        within = np.array(inside + level)
        raise Wrong(
            f"Whichever way the tie is broken, the prediction is one of {allowed}.",
            ALL_TIED if np.isclose(got, [within.mean(), within.sum() / k]).any() else "",
        )


def edge_case(code, part, places, x, k, check=None):
    """With a digit for each row, a mean shows which rows went into it.

    Means are whole and k is at most 2, so that most slips in averaging do not show here.
    """
    targets = 2 * 10 ** np.arange(len(places))
    given = inputs(data.on_a_line(*places), targets, [[x, 1]], k)
    return case(code, **given, part=part, check=check)


def edge_examples(code, part):
    return [
        edge_case(code, part, [3, -3, 8], 0, 2),
        edge_case(code, part, [5, 9, 5, -4], 4, 2),
        edge_case(code, part, [-3, 3, 1, 3, 8], 0, 2, any_tie_break),
        edge_case(code, part, [1, 4], 2, 2),
    ]


def edge_cases(rng, code, part):
    line = rng.permutation([-3.0, 1.0, 1.0, 1.0, 5.0, 14.0, 16.0])
    yield edge_case(code, part, line, 3, 2, any_tie_break)
    yield edge_case(code, part, line, 15, 2)
    yield edge_case(code, part, [2.5], 1, 1)


# The steps of a right `predict`, for a template that holds `$predict`.
PREDICT_STEPS = {
    "predict": """
        predictions, earlier = [], []
        for x in $rows:
            gaps = ($gaps)[:, $columns]
            far = $far
            $near
            targets = y_train[near]
            predictions.append($mean)
        $end
    """,
    "X": "X_train",
    "rows": "X_new",
    "gaps": "X_train - x",
    "columns": ":",
    "far": "$length",
    "length": "np.linalg.norm(gaps, $p, axis=1)",
    "near": "near = np.argsort(far)[:k]",
    "mean": "targets.mean()",
    "end": "return np.array(predictions)",
}
