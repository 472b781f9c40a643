"""The cases of cross_val_rmse, chosen so that each part shows only its own slips.

In "average" there is one column, nearly standard in every fold: any way of scaling it, or none,
finds the same neighbours. In "scaling" each row's nearest neighbour has the same target once the
columns are rightly scaled: the score is 0 however the errors are averaged. Either ddof stretches
every column alike, so it moves no neighbour.
"""

import numpy as np

from regcourse.checks.values import as_array
from regcourse.questions import Wrong, case

# The number of scores that come back is a rule of "average".
LARGEST = "np.max(cross_val_rmse(X, y, k, splits))"


def dealt(n, folds):
    rows = np.arange(n)
    return [(rows[rows % folds != fold], rows[fold::folds]) for fold in range(folds)]


def averaged(column, y, k, folds):
    X = np.array(column)[:, None]
    return case(part="average", X=X, y=np.array(y), k=k, splits=dealt(len(y), folds))


def scaled(X, y, folds, check=None):
    inputs = {"X": np.array(X), "y": np.array(y), "k": 1, "splits": dealt(len(y), folds)}
    return case(LARGEST, part="scaling", check=check, **inputs)


def not_perfect(result, **_):
    if as_array(result) is None or not abs(as_array(result)).max() > 0.1:
        raise Wrong("No two targets are equal here, so the predictions cannot be perfect.")


FIVE = [0.7, -1.2, -1.3, 1.1, 0.5]
SEVEN = [0.9, -1.1, -1.0, -1.4, 1.1, 1.0, 0.6]
ELEVEN = [1.03, -1.39, 1.15, 1.13, -1.41, 0.34, -1.34, -1.01, 0.24, 1.1, 0.25]

# Rows, and the group of mutual neighbours that each belongs to.
# fmt: off
EIGHT = [[1, 560], [4, 240], [8, 180], [1, 320], [10, 620], [3, 660], [12, 260], [1, 260]]
EIGHT_GROUPS = [0, 1, 1, 0, 1, 0, 1, 0]
OTHER_EIGHT = [[7, 150], [2, 690], [5, 660], [10, 300], [3, 220], [2, 180], [8, 640], [3, 410]]
OTHER_EIGHT_GROUPS = [0, 1, 1, 0, 2, 2, 1, 2]
FOURTEEN = [[5, 220, -29], [6, 510, -21], [2, 440, -29], [2, 330, -39], [11, 110, 3],
            [11, 310, 1], [12, 230, 7], [10, 480, 34], [10, 570, -17], [5, 670, -9],
            [3, 290, 10], [12, 440, -20], [11, 680, 21], [8, 100, -24]]
FOURTEEN_GROUPS = [0, 1, 2, 2, 3, 3, 3, 4, 1, 1, 3, 3, 4, 0]
# fmt: on
TARGETS = np.array([3, 14, 31, 50, 72])

EXAMPLES = [
    averaged(FIVE, [2.0, 3.5, 10.0, 20.0, -4.0], k=1, folds=2),
    averaged(SEVEN, [5, -2, 28, 3, 12, 7, 0], k=2, folds=3),
    scaled(EIGHT, TARGETS[EIGHT_GROUPS], folds=2),
    scaled(EIGHT, [3, 14, 1, 20, 8, 31, 5, 50], folds=2, check=not_perfect),
    scaled(FOURTEEN, TARGETS[FOURTEEN_GROUPS], folds=3),
]


def cases(rng):
    yield averaged(ELEVEN, rng.normal(0, 300, 11), k=3, folds=4)
    yield averaged(SEVEN, rng.normal(0, 0.01, 7), k=2, folds=3)
    yield scaled(OTHER_EIGHT, rng.normal(0, 30, 3)[OTHER_EIGHT_GROUPS], folds=2)
    other_units = np.array(FOURTEEN) * [900, -0.01, 0.5] + rng.integers(-50, 50, 3)
    yield scaled(other_units, rng.normal(0, 30, 5)[FOURTEEN_GROUPS], folds=3)
