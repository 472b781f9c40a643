"""Data for the neighbour questions: some with no tie in distance, and some full of ties."""

import numpy as np


def distances(X, X_new, p=2):
    """A row per new point, a column per training row."""
    return np.linalg.norm(X_new[:, None] - X, ord=p, axis=2)


def neighbours(X, X_new, k, p=2):
    return np.sort(np.argsort(distances(X, X_new, p))[:, :k])


def untied(draw, p=2, wanted=lambda X, X_new: True):
    """Call `draw` until its X and X_new suit `wanted` and have one clear order of neighbours."""
    while True:
        X, X_new = draw()
        # Mistakes are recognised by their results, so the other usual distances may not tie either.
        ranked = np.sort([distances(X, X_new, power) for power in (1, 2, p)])
        if np.all(np.diff(ranked) > 1e-4 * ranked[..., 1:]) and wanted(X, X_new):
            return X, X_new


def differs_from(powers, k, p=2):
    """For `untied`: each of these other powers must pick other neighbours than p does."""
    return lambda X, X_new: all(
        (neighbours(X, X_new, k, other) != neighbours(X, X_new, k, p)).any()
        for other in powers
        if other != p
    )


def cloud(rng, n, new, columns, scale=1.0, offset=0.0):
    """For `untied`: n training rows and some new rows."""
    return lambda: np.split(offset + rng.uniform(-1, 1, (n + new, columns)) * scale, [n])


def whole(rng, n, new, columns, high=60):
    """Like `cloud`, with integers."""
    return lambda: np.split(rng.integers(-high, high, (n + new, columns)), [n])


def assorted(rng):
    """X, X_new and k with no ties, covering what every Euclidean search has to get right."""
    yield *untied(cloud(rng, 1, 2, 2)), 1
    yield np.array([[2.0], [-1.0], [-4.5], [9.0]]), rng.uniform(-0.4, 0.4, (1, 1)), 4
    yield *untied(whole(rng, 7, 2, 3)), 1
    # Rounding or truncating features this small ties them all.
    yield *untied(cloud(rng, 8, 2, 2, scale=1e-4)), 2
    # Integers on one side only. Casting the other side to match changes the nearest row.
    yield np.array([[3], [-2], [0], [1], [-1]]), np.array([[0.8], [-1.7]]), 1
    yield np.array([[2.9], [1.7], [-0.2], [-3.6], [-2.9]]), np.array([[2], [-3]]), 1
    # The new rows are training rows, each its own neighbour. Sixteenths are exact in binary.
    X, _ = untied(lambda: (X := rng.integers(-99, 99, (6, 2)) / 16, X[[3, 0]]))
    yield X, X[[3, 0]], 3
    # As many rows as columns, so that a wrong axis raises no error. Columns differ in scale.
    yield *untied(cloud(rng, 4, 4, 4, scale=[1, 30, 9, 3], offset=500)), 2
    # Only the last column, and then only the first, tells these rows apart.
    X = np.column_stack([np.ones((5, 5)), [9, 4, -7, 1.5, -2]])
    yield X, np.array([[0, 1, 2, 0, 1, -3.0]]), 2
    yield X[:, ::-1].copy(), np.array([[3.0, 1, 0, 2, 1, 0]]), 3
    # Integers whose squared gaps overflow 32 bits.
    yield *untied(whole(rng, 6, 1, 2, high=900_000)), 5
    yield *untied(cloud(rng, 25, 2, 3, scale=5), wanted=differs_from([1, 3, np.inf], 12)), 12


def takes_every_row(X, k):
    """Such cases get a check, which keeps them out of the matching with known mistakes.

    One and the same slip past the last row raises in a loop, but goes unnoticed in a slice.
    """
    return k == len(X)


def tied(rng):
    """X, X_new and k. The last new row has no tie for k-th place, and serves as a control."""
    # From the origin: one row at distance 1, then four at 5, two of them duplicates.
    ring = np.array([[1, 0], [3, 4], [3, 4], [-5, 0], [0, -5], [20, 1], [23, 2], [29, 0]])
    yield rng.permutation(ring), np.array([[0, 0], [4, 4], [25, 3]]), 2
    # The nearest row comes after the tied ones, which must not crowd it out.
    yield ring[::-1].copy(), np.array([[0, 0], [3, 4], [25, 3]]), 3
    line = np.array([[-1.5], [0.5], [0.5], [0.5], [2.5], [7.0], [8.0], [11.0]])
    yield rng.permutation(line), np.array([[1.0], [9.0]]), 2
    yield rng.permutation(line), np.array([[0.5], [1.5], [9.0]]), 1
