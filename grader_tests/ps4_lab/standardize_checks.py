"""What scaled columns must look like. Either ddof is right.

"new" asks only that X_new is scaled as X_train was, so a slip in the statistics costs only "train".
"""

import numpy as np

from regcourse.checks.recognise import ROUNDED
from regcourse.checks.values import as_array
from regcourse.questions import Wrong, numbers

ONE_FOR_ALL = (
    "One number was used for the whole table. Each column has its own units, so each needs "
    "its own mean and its own standard deviation. Look up the `axis` argument."
)
BY_ROW = "You scaled each row. Which axis gives one statistic per feature?"
MIN_MAX = "You divide by each column's range, as min-max scaling does. Which statistic is wanted?"
POOLED = "The rows of X_new helped to set the scale, which is leakage. Which rows may be used?"
NOT_CENTRED = "Your columns are not centred on 0. Is each one's mean subtracted, before dividing?"
OTHER_SPREAD = "Your columns do not get a spread of 1. Is each divided by its standard deviation?"
MEAN_DIVIDED = "Only the mean was divided. Which does Python do first, subtraction or division?"
FROM_NEW = "The scale was taken from X_new. Which array should supply it?"
NOT_DIVIDED = "Your columns keep their old spread. Which step is missing?"
BY_VARIANCE = "You divided by the variance. Which statistic is in the same units as the column?"
TRUNCATED = "Your results lost their decimals. Do you store them in an integer array, or use `//`?"
OWN_STATISTICS = (
    "X_new was scaled with a statistic of its own. The same measurement must become the same "
    "number in both arrays: whose mean and standard deviation should both use?"
)
NEW_UNSCALED = (
    "X_new came back as it went in. Did you skip it, or take the statistics from a train array "
    "that was already scaled?"
)
NEW_NOT_DIVIDED = "X_new is shifted, but keeps its old spread. Which step does it miss?"
MIXED_DDOF = "Either `ddof` is fine, but do both arrays use the same one?"
ARRAYS_SWAPPED = "The two arrays come back in the wrong order. Which one is returned first?"
REVERSED = "Every sign is reversed. Which is subtracted from which?"
TRANSPOSED = "Your columns come back as rows. How do you turn the table round again?"
TRAIN_TWICE = "The second array is the scaled X_train again. Which array should be scaled there?"
CLIPPED = "Values far outside the train range are cut off. Should they be?"
ONE_ARRAY = "Two 2-D arrays are asked for. Do you return both scaled arrays, and nothing else?"


def close(one, other):
    # Loose enough for a tiny guard against division by zero, too tight for rounding.
    return bool((np.abs(one - other) <= 1e-5 * (1 + np.abs(other))).all())


def has_spread(Z, spread):
    return any(close(Z.std(axis=0, ddof=ddof) / spread, 1) for ddof in (0, 1))


def is_standard(Z):
    return len(Z) > 1 and close(Z.mean(axis=0), 0) and has_spread(Z, 1)


def along_train_line(X, X_train, Z_train):
    """Where X lands on the line through each column's lowest and highest train values."""
    slope = np.ptp(Z_train, axis=0) / np.ptp(X_train, axis=0)
    return Z_train.min(axis=0) + slope * (X - X_train.min(axis=0))


def is_stretched(Z, X):
    """Each column is that of X, shifted and stretched."""
    return bool(np.ptp(Z, axis=0).all()) and close(Z, along_train_line(X, X, Z))


def statistics_hint(Z, X, X_new):
    """Works out what was subtracted and what was divided by, and names a slip in each."""
    divisor = np.ptp(X, axis=0) / np.ptp(Z, axis=0)
    centre = X.mean(axis=0) - Z.mean(axis=0) * divisor
    both = np.vstack([X, X_new])

    def spreads(rows, axis=0, power=1):
        return [rows.std(axis=axis, ddof=ddof) ** power for ddof in range(min(len(rows), 2))]

    def named(used, right, wrong, otherwise):
        options = {"": right, **wrong}
        fit = (hint for hint, values in options.items() if any(close(used, v) for v in values))
        return next(fit, otherwise)

    if close(divisor, 1) and any(close(centre, X.mean(axis=0) / sd) for sd in spreads(X)):
        return MEAN_DIVIDED
    centres = {ONE_FOR_ALL: [X.mean()], POOLED: [both.mean(axis=0)], FROM_NEW: [X_new.mean(axis=0)]}
    divisors = {
        NOT_DIVIDED: [1],
        BY_VARIANCE: spreads(X, power=2),
        MIN_MAX: [np.ptp(X, axis=0)],
        ONE_FOR_ALL: spreads(X, axis=None),
        POOLED: spreads(both),
        FROM_NEW: spreads(X_new),
    }
    hints = [
        named(divisor, spreads(X), divisors, OTHER_SPREAD),
        named(centre, [X.mean(axis=0)], centres, NOT_CENTRED),
    ]
    return " ".join(dict.fromkeys(hints)).strip()


def train_hint(Z, X, X_new):
    # This is released, so it tests properties and never computes the right arrays.
    def scales_X(table):
        return table.shape == X.shape and is_standard(table) and is_stretched(table, X)

    spread = X.std(axis=0)
    misses = np.abs(Z * spread + X.mean(axis=0) - X) / spread
    if Z.any() and not (Z % 1).any() and misses.max() < 1:
        return TRUNCATED
    if np.array_equal(Z, Z.round(6)) and misses.max() < 0.06:
        return ROUNDED
    if scales_X(-Z):
        return REVERSED
    if scales_X(Z.T):
        return TRANSPOSED
    if X.shape[1] > 2 and is_standard(Z.T):
        return BY_ROW
    return statistics_hint(Z, X, X_new) if is_stretched(Z, X) else ""


def new_hint(Z_new, expected, X_new, n_train):
    ratio = np.sqrt(n_train / (n_train - 1))
    top = np.abs(Z_new).max()
    centred = close(Z_new.mean(axis=0), 0) or close(Z_new.mean(), 0)
    spread = has_spread(Z_new, 1) or close(Z_new.std(), 1)
    signs = {
        NEW_UNSCALED: close(Z_new, X_new),
        NEW_NOT_DIVIDED: len(Z_new) > 1 and close(np.ptp(Z_new - X_new, axis=0), 0),
        MIXED_DDOF: close(Z_new * ratio, expected) or close(Z_new / ratio, expected),
        TRUNCATED: X_new.dtype.kind == "i" and Z_new.any() and close(Z_new, np.trunc(expected)),
        CLIPPED: top > 1 and close(Z_new, expected.clip(-top, top)),
        OWN_STATISTICS: len(Z_new) > 2 and (centred or spread),
    }
    return next((hint for hint, seen in signs.items() if seen), "")


def read_arrays(result, X_train, X_new):
    """The scaled X_train and X_new, and whether they came in the wrong order."""
    parts = result if isinstance(result, list) else []
    if len(parts) != 2 or not any(np.ndim(as_array(part)) == 2 for part in parts):
        raise Wrong("Expected the scaled X_train, then the scaled X_new.", ONE_ARRAY)
    if np.shape(as_array(parts[0])) == X_train.shape[::-1] not in (X_train.shape, X_new.shape):
        raise Wrong(f"The scaled X_train should have shape {X_train.shape}.", TRANSPOSED)
    lengths = [len(part) if isinstance(part, list) else 0 for part in parts]
    swapped = lengths == [len(X_new), len(X_train)] != lengths[::-1]
    first, second = parts[::-1] if swapped else parts
    return numbers(first, X_train.shape, "The scaled X_train").astype(float), second, swapped


def train_scaled(result, X_train, X_new):
    Z, _, swapped = read_arrays(result, X_train, X_new)
    if swapped:
        raise Wrong("The first array should have the shape of X_train.", ARRAYS_SWAPPED)
    if not is_standard(Z):
        raise Wrong(
            f"The scaled train columns have means {(Z.mean(axis=0).round(5) + 0).tolist()} and "
            f"standard deviations {Z.std(axis=0).round(5).tolist()}; expected 0 and 1.",
            train_hint(Z, X_train, X_new),
        )
    if not is_stretched(Z, X_train):
        raise Wrong(
            "The scaled train columns are not those of X_train, shifted and stretched.",
            train_hint(Z, X_train, X_new),
        )


def new_scaled_alike(result, X_train, X_new):
    Z, second, _ = read_arrays(result, X_train, X_new)
    if not is_stretched(Z, X_train) or close(Z, X_train):
        raise Wrong(
            "X_new is judged by how X_train is scaled, and that is not scaled column by column.",
            train_hint(Z, X_train, X_new),
        )
    if second == Z.tolist():
        raise Wrong("The second array should be the scaled X_new.", TRAIN_TWICE)
    Z_new = numbers(second, X_new.shape, "The scaled X_new")
    expected = along_train_line(X_new, X_train, Z)
    if not close(Z_new, expected):
        row, column = np.unravel_index(np.abs(Z_new - expected).argmax(), expected.shape)
        raise Wrong(
            f"X_new[{row}, {column}] became {Z_new[row, column]:.6g}. "
            f"Scaled like the train rows, it would be {expected[row, column]:.6g}.",
            new_hint(Z_new, expected, X_new, len(X_train)),
        )
