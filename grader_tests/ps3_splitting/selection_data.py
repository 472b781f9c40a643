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
    table([[5], [8], [26], [30], [36], [43]], [4, 1, 4, 2, 1, 5],
          [[42], [3], [15]], [6, 5, 3],
          [[57], [13]], [3, 9], ks=[5, 3, 2, 4]),
    table([[0], [2], [7], [8], [19], [45]], [7, 4, 9, 6, 8, 1],
          [[22], [48], [23]], [2, 5, 7],
          [[56], [46]], [9, 1], ks=[4, 2, 3, 5]),
    table([[2, 15], [4, 6], [4, 69], [4, 30], [5, 33], [7, 21]], [4, 4, 1, 2, 8, 2],
          [[6, 54], [6, 3], [5, 57]], [3, 9, 2],
          [[2, 54], [8, 30]], [6, 8], ks=[5, 4, 2, 3]),
    table([[5, 48], [6, 84], [7, 12], [8, 78], [8, 42], [9, 15]], [5, 9, 7, 7, 9, 2],
          [[0, 15], [2, 69], [4, 33]], [9, 6, 4],
          [[0, 36], [6, 6]], [2, 6], ks=[1, 2, 4, 5]),
]
# fmt: on


def three_rows(x, y, ks, unit=1):
    """There are two validation rows, so that an answer may rank the candidates by R²."""
    targets = [unit * np.array(values) for values in ([1, 8, 9], y, [6])]
    return table([[0], [2], [5]], targets[0], np.c_[x], targets[1], [[3]], targets[2], ks=ks)


EDGES = [
    three_rows([1.5, 4], [6, 7], ks=[1, 3]),  # every row is a neighbour
    three_rows([1.5, 4], [4, 8], ks=[1, 2], unit=10**7),
    three_rows([1.5, 4], [4, 8], ks=[1, 2], unit=1e-6),
    three_rows([1.5, 4], [4, 8], ks=[2]),
    three_rows([2, 5], [8, 9], ks=[1, 2]),  # the best RMSE is 0, and so are the distances
]


def with_more_validation(data):
    """The same choice of k, from so many rows that a final model fitted on them alone can run."""
    times = -(-max(5, *data["ks"]) // len(data["y_validation"]))
    return data | {name: data[name].repeat(times, axis=0) for name in NAMES[2:4]}


def drawn(rng):
    def draw(seed, sizes, scales, ks, whole=False):
        legacy = np.random.RandomState(seed)  # its numbers are the same in every NumPy version
        X = legacy.uniform(-1, 1, (sum(sizes), len(scales)))
        y = 2 * np.sin(3 * X[:, 0]) + X[:, -1] + legacy.standard_t(3, len(X))
        X = X * scales + rng.integers(-9, 10, len(scales))  # a shift moves no neighbour
        if whole:
            X, y = X.round().astype(int), y.round().astype(int)
        cuts = np.cumsum(sizes)[:2]
        sets = zip(np.split(X, cuts), np.split(y, cuts), strict=True)
        return table(*(array for pair in sets for array in pair), ks=ks)

    return [
        draw(58, (14, 9, 4), [300, 900], [7, 3, 2, 5], whole=True),
        draw(4559, (40, 14, 5), [1, 3, 0.4], [3, 6, 11, 17, 26]),
    ]
