"""What knn_predict and KNNRegressor share: inputs, the check of ties, and mistakes."""

from itertools import combinations, product

import numpy as np
from sklearn.neighbors import KNeighborsRegressor

from regcourse.checks.values import show
from regcourse.checks.verdict import CHANGED, NO_RETURN
from regcourse.questions import Wrong, case, numbers

from . import data
from . import neighbors as search

REPEATED = (
    "When distances tie, one row is counted in place of the others. "
    "Looking a distance up always finds the same row: can you sort row numbers instead?"
)
ALL_TIED = "Every row that ties for the last place is averaged. How many rows should be?"
K_IGNORED = "The number of neighbours is the same whatever k is. Where do you use k?"
WHOLE_RESULT = "The predictions lose their decimals. Are they stored in an array of integers?"
ROUNDED = "These are the right values, rounded. Return them in full, and round only when you print."
WEIGHTED = "Nearer neighbours count for more here. How much should each of the k count?"


def library_model(k=5, p=2):
    return KNeighborsRegressor(k, p=p, algorithm="kd_tree")


def inputs(X_train, y_train, X_new, k):
    arrays = {"X_train": X_train, "y_train": y_train, "X_new": X_new}
    return {name: np.array(values) for name, values in arrays.items()} | {"k": k}


LINE = inputs([[1], [2], [4], [9]], [2, 5, 6, 20], [[3.25]], 3)
PLANE = inputs(
    [[0.0, 5.25], [3.0, 3.0], [-6.0, 7.5], [1.5, -0.5], [-2.0, -8.0]],
    [10, 21, -4, 2, 37],
    [[0, 0], [-2, -8], [-4, 6]],
    2,
)


def targets(rng, n, kind):
    """Different values, whose means are not whole: integers, tiny floats or plain floats."""
    values = rng.permutation(n) * 840 + rng.permutation(n) * 12 + (np.arange(n) % 2) - 400 * n
    return [values, values * 1e-6 + rng.uniform(0, 1e-4, n), rng.normal(0, 9, n)][kind % 3]


def untied_inputs(rng):
    for kind, (X, X_new, k) in enumerate(data.assorted(rng)):
        yield inputs(X, targets(rng, len(X), kind), X_new, k)
    # A mean so small that rounding it shows.
    yield inputs([[1], [2], [4], [9]], [0.0002, 0.0005, 0.0006, 0.002], [[3.25]], 3)
    # Integers throughout, repeated targets, a zero target, and repeated new rows out of order.
    yield inputs([[0], [10], [3], [21], [-8]], [4, 4, 0, -9, 4], [[12], [1], [12], [-5]], 3)


def tied_inputs(rng):
    for X, X_new, k in data.tied(rng):
        # With a digit per row, a mean shows exactly which rows went into it.
        yield inputs(X, 10 ** np.arange(len(X)), X_new, k)


def right_means(far, y, k):
    edge = np.sort(far)[k - 1]
    inside, level = y[far < edge].tolist(), y[far == edge].tolist()
    return [sum(inside + list(rest)) / k for rest in combinations(level, k - len(inside))]


def wrong_means(far, y, k):
    """What each known way of mishandling a tie can give."""
    levels, counts = np.unique(np.sort(far)[:k], return_counts=True)
    within = y[far <= levels[-1]]
    return {
        REPEATED: [counts @ rows / k for rows in product(*(y[far == d] for d in levels))],
        search.DROPPED: [sum(r) / k for r in product(*(y[far == d] for d in np.unique(far)[:k]))],
        ALL_TIED: [within.mean(), within.sum() / k],
    }


def among(value, allowed):
    return any(abs(value - other) <= 1e-9 * (1 + abs(other)) for other in allowed)


def mean_of_nearest(result, X_train, y_train, X_new, k, **_):
    """Accepts any way of breaking a tie."""
    predictions = numbers(result, (len(X_new),)).tolist()
    rows = list(zip(predictions, data.distances(X_train, X_new), strict=True))
    wrong = [i for i, (got, far) in enumerate(rows) if not among(got, right_means(far, y_train, k))]
    if not wrong:
        return
    # A tie is to blame only if one way of mishandling it explains every row, tied or not.
    suspects = [(got, wrong_means(far, y_train, k)) for got, far in rows]
    hints = [h for h in suspects[0][1] if all(among(got, means[h]) for got, means in suspects)]
    allowed = " or ".join(f"{mean:.9g}" for mean in right_means(rows[wrong[0]][1], y_train, k))
    raise Wrong(
        f"With k = {k}, the prediction for {show(X_new[wrong[0]].tolist())} should be {allowed}.",
        hints[0] if len(hints) == 1 else "",
    )


def prediction_cases(rng, code, part, ties_part):
    for given in untied_inputs(rng):
        edge = data.takes_every_row(given["X_train"], given["k"])
        yield case(code, **given, part=part, check=mean_of_nearest if edge else None)
    for given in tied_inputs(rng):
        yield case(code, **given, part=ties_part, check=mean_of_nearest)


def body(
    far="np.linalg.norm(X_train - x, ord=p, axis=1)",
    near="np.argsort(far)[:k]",
    mean="y_train[near].mean()",
    end="return np.array(predictions)",
):
    """The statements of a right answer, with some of its steps replaced."""
    loop = f"for x in X_new:\n    far = {far}\n    near = {near}\n    predictions.append({mean})"
    return f"predictions = []\n{loop}\n{end}"


MISTAKES = [
    (search.FARTHEST.replace("These are", "This averages"), body(near="np.argsort(far)[-k:]")),
    (search.SKIPS_NEAREST, body(near="np.argsort(far)[1 : k + 1]")),
    (search.SKIPS_EQUAL, body(near="[i for i in np.argsort(far) if far[i] > 0][:k]")),
    (search.ONE_MORE, body(near="np.argsort(far)[: k + 1]")),
    (search.ONE_FEWER, body(near="np.argsort(far)[: k - 1]")),
    *[(K_IGNORED, body(near=f"np.argsort(far)[:{k}]")) for k in (1, 3, 5, None)],
    (
        "This averages the first k rows of the data. Where do the distances pick the rows?",
        body(near="np.arange(k)"),
    ),
    (
        "Only the k-th neighbour counts. What about the nearer ones?",
        body(near="far.argsort()[k - 1]"),
    ),
    (REPEATED, body(near="[list(far).index(d) for d in sorted(far)[:k]]")),
    (search.DROPPED, body(near="np.unique(far, return_index=True)[1][:k]")),
    (ALL_TIED, body(near="far <= np.sort(far)[k - 1]")),
    (search.FIRST_COLUMN, body(far="np.abs(X_train[:, 0] - x[0])")),
    (search.CANCELS, body(far="np.abs((X_train - x).sum(axis=1))")),
    (search.TRUNCATED, body(far="np.linalg.norm(X_train.astype(int) - x.astype(int), p, axis=1)")),
    (search.WHOLE_DISTANCES, body(far="np.linalg.norm(X_train - x, p, axis=1).astype(int)")),
    (
        "That is the neighbours' median. Which average is asked for?",
        body(mean="np.median(y_train[near])"),
    ),
    (
        "That is the neighbours' total. Which step makes it an average?",
        body(mean="y_train[near].sum()"),
    ),
    ("This averages the distances. What should be averaged?", body(mean="far[near].mean()")),
    ("This averages the row numbers. What should be averaged?", body(mean="near.mean()")),
    ("This averages the features. What should be averaged?", body(mean="X_train[near].mean()")),
    (
        "These are the neighbours' targets. How do they become one number?",
        body(mean="y_train[near]"),
    ),
    (
        "The total is divided by the number of training rows. How many went into it?",
        body(mean="y_train[near].sum() / len(y_train)"),
    ),
    (
        "The mean is rounded down. Are you using // where you need plain division?",
        body(mean="y_train[near].sum() // k"),
    ),
    (
        "Neighbours with equal targets are counted once. Does a set or np.unique lose some?",
        body(mean="np.unique(y_train[near]).mean()"),
    ),
    (WEIGHTED, body(mean="np.average(y_train[near], weights=1 / (far[near] + 1e-12))")),
    *[
        (WHOLE_RESULT, body(end=f"return np.array(predictions).astype({dtype})"))
        for dtype in ("int", "y_train.dtype", "X_new.dtype")
    ],
    *[(ROUNDED, body(end=f"return np.round(predictions, {digits})")) for digits in range(1, 7)],
    (
        "The predictions form a column. How do you make them a flat array, like y?",
        body(end="return np.array(predictions).reshape(-1, 1)"),
    ),
    *[
        (
            "Only the first row is predicted. Do you return before the loop has finished?",
            body(end=end),
        )
        for end in ("return predictions[:1]", "return predictions[0]")
    ],
    *[
        ("Only the last row's prediction is kept. Where are the others collected?", body(end=end))
        for end in ("return predictions[-1:]", "return predictions[-1]")
    ],
    (
        "A single prediction comes back as a bare number. Which step drops the list around it?",
        body(end="return np.squeeze(predictions)"),
    ),
    (
        "Each mean also takes in the neighbours of earlier rows. Where should the total restart?",
        "used = []\n" + body(mean="np.mean(used := used + list(y_train[near]))"),
    ),
    (NO_RETURN, body(end="print(predictions)")),
    (CHANGED, body(end="X_new[:] = 0\nreturn predictions")),
]
