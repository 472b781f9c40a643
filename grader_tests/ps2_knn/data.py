"""Data for the neighbour questions: most of it with no tie in distance."""

import numpy as np


def distances(X, X_new, p=2):
    """A row per new point, a column per training row."""
    return np.linalg.norm(X_new[:, None] - X, ord=p, axis=2)


def neighbours(X, X_new, k, p=2):
    return np.sort(np.argsort(distances(X, X_new, p))[:, :k])


def untied(draw, wanted=lambda X, X_new: True):
    """Call `draw` until its X and X_new suit `wanted` and have one clear order of neighbours."""
    while True:
        X, X_new = draw()
        # Mistakes are recognised by their results, so the other usual distances may not tie either.
        ranked = np.sort([distances(X, X_new, power) for power in (1, 2)])
        if np.all(np.diff(ranked) > 1e-4 * ranked[..., 1:]) and wanted(X, X_new):
            return X, X_new


def manhattan_agrees(k):
    """For `untied`: Manhattan distance picks the same neighbours as Euclidean distance."""
    return lambda X, X_new: (neighbours(X, X_new, k, 1) == neighbours(X, X_new, k)).all()


def cloud(rng, n, new, columns, scale=1.0, offset=0.0):
    """For `untied`: n training rows and some new rows."""
    return lambda: np.split(offset + rng.uniform(-1, 1, (n + new, columns)) * scale, [n])


def whole(rng, n, new, columns, high=60):
    """Like `cloud`, with integers."""
    return lambda: np.split(rng.integers(-high, high, (n + new, columns)), [n])


def assorted(rng):
    """X, X_new and k < n, with no ties. A slip in p alone shows on none of them."""

    def drawn(draw, k):
        return *untied(draw, wanted=manhattan_agrees(k)), k

    yield drawn(whole(rng, 7, 2, 3), 1)
    # Rounding or truncating features this small ties them all.
    yield drawn(cloud(rng, 8, 2, 2, scale=1e-4), 2)
    # Integers on one side only. Casting the other side to match changes the nearest row.
    yield np.array([[3], [-2], [0], [1], [-1]]), np.array([[0.8], [-1.7]]), 1
    # As many rows as columns, so that a wrong axis raises no error. Columns differ in scale.
    yield drawn(cloud(rng, 4, 4, 4, scale=[1, 30, 9, 3], offset=500), 2)
    # Only the last column, and then only the first, tells these rows apart.
    X = np.column_stack([np.ones((5, 5)), [9, 4, -7, 1.5, -2]])
    yield X, np.array([[0, 1, 2, 0, 1, -3.0]]), 2
    yield X[:, ::-1].copy(), np.array([[3.0, 1, 0, 2, 1, 0]]), 3
    # Integers whose squared gaps overflow 32 bits.
    yield drawn(whole(rng, 6, 1, 2, high=200_000), 5)
    yield drawn(cloud(rng, 15, 2, 2, scale=5), 8)


def euclidean_only(rng):
    """X, X_new and k for which no other usual distance picks the same neighbours."""

    def differs(X, X_new):
        right = neighbours(X, X_new, 12)
        return all((neighbours(X, X_new, 12, p) != right)[0].any() for p in (1, 3, np.inf))

    return *untied(cloud(rng, 25, 1, 3, scale=5), wanted=differs), 12


def on_a_line(*places):
    """Rows whose ties are the same for every p. The second column makes each a true array."""
    return np.array([[place, 1] for place in places])


# From the origin, the third nearest is another row with p = 3, or with rescaled columns.
UNEVEN = np.array([[1, 0], [0, 2], [0, 8.2], [6.25, 6.25], [20, 3]])
# Distances in the millions, as between house prices.
PRICES = np.array([[4_500_000], [9_000_000], [250_000], [2_000_000]])
# The features differ only in their decimals.
DECIMALS = np.array([[0.0029], [0.0017], [-0.0002], [-0.0036], [-0.0028]])
