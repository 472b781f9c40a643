"""Small datasets on which a wrong way of selecting k selects another k.

Most data hides such mistakes, since MAE or the test error often agree with validation RMSE, and
every extra model costs grading time. So these few were picked for telling near misses apart.
No answer depends on how a tie in distance is broken, and no two candidates tie in RMSE.
"""

import numpy as np

NAMES = ["X_vtrain", "y_vtrain", "X_validation", "y_validation", "X_test", "y_test"]


def table(*arrays, ks):
    return {**dict(zip(NAMES, map(np.array, arrays), strict=True)), "ks": ks}


def without_test(data):
    return {name: value for name, value in data.items() if not name.endswith("_test")}


# fmt: off
TINY = [
    table([[4], [14], [15], [19], [26]], [9, 7, 2, 1, 1],
          [[12], [1], [8]], [7, 9, 4],
          [[16], [21]], [1, 7], ks=[1, 2, 3, 4]),
    table([[2], [5], [18], [19], [27]], [7, 2, 2, 6, 5],
          [[8], [1], [4]], [4, 1, 7],
          [[9], [25]], [3, 9], ks=[5, 1, 3, 2]),
    table([[0, 72], [2, 45], [7, 51], [9, 18], [15, 15], [23, 3]], [3, 9, 2, 1, 8, 7],
          [[9, 69], [4, 60], [20, 39]], [2, 6, 9],
          [[22, 60], [16, 18]], [8, 1], ks=[2, 6, 1, 4]),
]
# fmt: on


def datasets(rng):
    def draw(seed, sizes, scales, ks, unit=1.0, whole=False):
        legacy = np.random.RandomState(seed)  # its numbers are the same in every NumPy version
        X = legacy.uniform(-1, 1, (sum(sizes), len(scales)))
        y = unit * (2 * np.sin(3 * X[:, 0]) + X[:, -1] + legacy.standard_t(3, len(X)))
        X = X * scales + rng.integers(-9, 10, len(scales))  # a shift moves no neighbour
        if whole:
            X, y = X.round().astype(int), y.round().astype(int)
        cuts = np.cumsum(sizes)[:2]
        sets = zip(np.split(X, cuts), np.split(y, cuts), strict=True)
        return table(*(array for pair in sets for array in pair), ks=ks)

    repeats = draw(0, (4, 0, 1), [5, 5], [1, 2])
    repeats |= {"X_validation": repeats["X_vtrain"][:2], "y_validation": repeats["y_vtrain"][:2]}
    return {
        "integers": draw(58, (14, 9, 4), [300, 900], [7, 3, 2, 5], whole=True),
        "large targets": draw(4559, (40, 14, 5), [1, 3, 0.4], [3, 6, 11, 17, 26], unit=8000),
        "close call": draw(326, (9, 11, 6), [2, 0.5, 1, 4], [4, 9, 2], unit=0.001),
        "perfect fit": repeats,
        "one candidate": {**repeats, "ks": [4]},
    }
