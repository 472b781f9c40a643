"""The lab's data, just as its notebook makes it, and KNN on it for every k at once."""

import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.model_selection import KFold

_X, _y = load_diabetes(scaled=False, return_X_y=True)
_test, _train = np.split(np.random.RandomState(307).permutation(442), [88])
X_TRAIN, Y_TRAIN, X_TEST, Y_TEST = _X[_train], _y[_train], _X[_test], _y[_test]
SPLITS = list(KFold(5, shuffle=True, random_state=0).split(X_TRAIN))
GIVEN = {
    "X_train": X_TRAIN,
    "y_train": Y_TRAIN,
    "X_test": X_TEST,
    "y_test": Y_TEST,
    "train_splits": SPLITS,
}


def predictions_by_k(X_fit, y_fit, X_new):
    """Row k - 1 holds the predictions of KNN on standardized features."""
    gaps = (X_new[:, None] - X_fit) / X_fit.std(axis=0)
    nearest_first = y_fit[(gaps**2).sum(axis=2).argsort(axis=1)]
    return (nearest_first.cumsum(axis=1) / np.arange(1, len(y_fit) + 1)).T


def rmse(y_true, y_pred):
    return np.sqrt(np.mean((y_true - y_pred) ** 2, axis=-1))


# The start of each known mistake, which runs with NumPy alone.
KNN = """
def knn_by_k(A, targets, B):
    order = ((B[:, None] - A) ** 2).sum(axis=2).argsort(axis=1)
    return (targets[order].cumsum(axis=1) / np.arange(1, len(A) + 1)).T

def scaled(rows, by):
    return (rows - by.mean(axis=0)) / by.std(axis=0)

def root_mean_square(misses):
    return np.sqrt(np.mean(misses**2, axis=-1))

test_errors = root_mean_square(
    y_test - knn_by_k(scaled(X_train, X_train), y_train, scaled(X_test, X_train))
)
"""
