"""standardize: either ddof is right, so the checks test what scaled columns must look like."""

import numpy as np

from regcourse.checks.values import as_array
from regcourse.checks.verdict import CHANGED, FROM_SCRATCH, NO_RETURN
from regcourse.questions import Mistake, Question, Wrong, case, items, numbers

ONE_FOR_ALL = (
    "One number was used for the whole table. Each column has its own units, so each needs "
    "its own mean and its own standard deviation. Look up the `axis` argument."
)
BY_ROW = "You scaled each row. Which axis gives one statistic per feature?"
MIN_MAX = "Your columns run from 0 to 1. That is min-max scaling: which two statistics are wanted?"
POOLED = "The rows of X_new helped to set the scale, which is leakage. Which rows may be used?"
NOT_CENTRED = (
    "The spread of your columns is right, but they are not centred on 0. "
    "Is the mean subtracted, and before the division?"
)
MEAN_DIVIDED = "Only the mean was divided. Which does Python do first, subtraction or division?"
FROM_NEW = "The scale was taken from X_new. Which array should supply it?"
NOT_DIVIDED = "Your columns are centred, but keep their old spread. Which step is missing?"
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
MIXED_DDOF = "Either `ddof` is fine, but do both arrays use the same one?"
ARRAYS_SWAPPED = "The two arrays come back in the wrong order. Which one is returned first?"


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


def train_hint(Z, Z_new, X):
    centred, spread = close(Z.mean(axis=0), 0), X.std(axis=0)
    stretch = Z.std(axis=0) / spread
    whole = X.dtype.kind == "i" and (Z % 1 == 0).all()
    signs = {
        POOLED: is_standard(np.vstack([Z, Z_new])),
        BY_ROW: X.shape[1] > 1 and is_standard(Z.T),
        MIN_MAX: close(Z.min(axis=0), 0) and close(Z.max(axis=0), 1),
        NOT_DIVIDED: centred and close(stretch, 1),
        BY_VARIANCE: centred and has_spread(Z, 1 / spread),
        ONE_FOR_ALL: X.shape[1] > 1 and has_spread(Z, spread / X.std()),
        MEAN_DIVIDED: any(close(Z, X - X.mean(axis=0) / X.std(axis=0, ddof=d)) for d in (0, 1)),
        FROM_NEW: is_standard(Z_new),
        NOT_CENTRED: has_spread(Z, 1) and np.abs(Z.mean(axis=0)).max() > 0.01,
        TRUNCATED: whole and Z.any() and (np.abs(Z * spread + X.mean(axis=0) - X) < spread).all(),
    }
    return next((hint for hint, seen in signs.items() if seen), "")


def new_hint(Z_new, expected, X_new, n_train):
    ratio = np.sqrt(n_train / (n_train - 1))
    own = len(Z_new) > 2 and (close(Z_new.mean(axis=0), 0) or has_spread(Z_new, 1))
    signs = {
        NEW_UNSCALED: close(Z_new, X_new),
        MIXED_DDOF: close(Z_new * ratio, expected) or close(Z_new / ratio, expected),
        TRUNCATED: X_new.dtype.kind == "i" and Z_new.any() and close(Z_new, np.trunc(expected)),
        OWN_STATISTICS: own,
    }
    return next((hint for hint, seen in signs.items() if seen), "")


def train_scaled(result, X_train, X_new):
    if isinstance(result, list) and not any(np.ndim(as_array(part)) == 2 for part in result):
        raise Wrong("Expected two 2-D arrays: the scaled X_train, then the scaled X_new.")
    first, second = items(result, 2)
    lengths = [len(part) if isinstance(part, list) else 0 for part in result]
    if lengths == [len(X_new), len(X_train)] != lengths[::-1]:
        raise Wrong("The first array should have the shape of X_train.", ARRAYS_SWAPPED)
    Z = numbers(first, X_train.shape, "The scaled X_train").astype(float)
    if not is_standard(Z):
        raise Wrong(
            f"The scaled train columns have means {(Z.mean(axis=0).round(5) + 0).tolist()} and "
            f"standard deviations {Z.std(axis=0).round(5).tolist()}; expected 0 and 1.",
            train_hint(Z, numbers(second, X_new.shape, "The scaled X_new"), X_train),
        )
    if not close(Z, along_train_line(X_train, X_train, Z)):
        raise Wrong("The scaled train columns are not those of X_train, shifted and stretched.")


def both_scaled(result, X_train, X_new):
    train_scaled(result, X_train, X_new)
    Z_new = numbers(result[1], X_new.shape, "The scaled X_new")
    expected = along_train_line(X_new, X_train, np.array(result[0], dtype=float))
    if not close(Z_new, expected):
        row, column = np.unravel_index(np.abs(Z_new - expected).argmax(), expected.shape)
        raise Wrong(
            f"X_new[{row}, {column}] became {Z_new[row, column]:.6g}. "
            f"Scaled like the train rows, it would be {expected[row, column]:.6g}.",
            new_hint(Z_new, expected, X_new, len(X_train)),
        )


FLOATS = {
    "X_train": np.array([[1.0, 100.0], [2.0, 400.0], [4.0, 200.0], [9.0, 700.0]]),
    "X_new": np.array([[3.0, 900.0], [-2.0, 350.0], [14.0, 150.0]]),
}
INTEGERS = {"X_train": np.array([[-3], [0], [1], [4], [13]]), "X_new": np.array([[7], [22]])}

EXAMPLES = [
    case(part=part, check=check, **data)
    for part, check in [("train", train_scaled), ("new", both_scaled)]
    for data in (FLOATS, INTEGERS)
]


def cases(rng):
    def table(rows, columns, stretch=1):
        # Skewed, on unlike scales, and spread evenly enough that no column is nearly constant.
        steps = rng.permuted(np.tile(np.linspace(0, 2, rows), (columns, 1)), axis=1).T
        values = stretch * (steps + rng.uniform(0, 0.3, steps.shape)) ** 2
        return values * [40, 0.1, 3000, 7, 1][:columns] + [-90, 0.2, 500, 2000, -3][:columns]

    pairs = [
        (table(4, 4), table(4, 4, 2)),  # square, so a wrong axis raises no error
        (table(3, 5), table(1, 5)),
        (table(2, 2), table(6, 2)),
        (table(7, 1).astype(int), table(3, 1)),
        (table(6, 1), table(4, 1).astype(int)),
        ((10 * table(9, 3)).astype(int), (10 * table(5, 3)).astype(int)),
        (np.column_stack([table(12, 1), np.arange(12) % 3 == 0]), table(3, 2)),
        (np.vstack([table(40, 3), table(2, 3, 30)]), table(5, 3, -40)),  # far out: no clipping
    ]
    for X_train, X_new in pairs:
        yield case(part="new", check=both_scaled, X_train=X_train, X_new=X_new)
    for X_train, X_new in (pairs[0], pairs[5], pairs[7]):
        yield case(part="train", check=train_scaled, X_train=X_train, X_new=X_new)


def scale(
    mean="X_train.mean(axis=0)",
    sd="X_train.std(axis=0)",
    train="(X_train - mean) / sd",
    new="(X_new - mean) / sd",
    end="return train, new",
):
    """A right answer, unless one of its steps is replaced."""
    return f"mean, sd = {mean}, {sd}\ntrain = {train}\nnew = {new}\n{end}"


MISTAKES = [
    Mistake(ONE_FOR_ALL, scale(mean="X_train.mean()", sd="X_train.std()")),
    Mistake(ONE_FOR_ALL, scale(sd="X_train.std()")),
    Mistake(
        BY_ROW,
        """
        return [(X - X.mean(1, keepdims=True)) / X.std(1, keepdims=True) for X in (X_train, X_new)]
        """,
    ),
    Mistake(MIN_MAX, scale(mean="X_train.min(axis=0)", sd="np.ptp(X_train, axis=0)")),
    Mistake(POOLED, "X = np.vstack([X_train, X_new])\n" + scale("X.mean(axis=0)", "X.std(axis=0)")),
    Mistake(NOT_CENTRED, scale(mean="0")),
    Mistake(NOT_CENTRED, scale(mean="np.median(X_train, axis=0)")),
    Mistake(MEAN_DIVIDED, scale(train="X_train - mean / sd", new="X_new - mean / sd")),
    Mistake(FROM_NEW, scale(mean="X_new.mean(axis=0)", sd="X_new.std(axis=0)")),
    Mistake(NOT_DIVIDED, scale(sd="1")),
    Mistake(BY_VARIANCE, scale(sd="X_train.var(axis=0)")),
    Mistake(TRUNCATED, scale(end="return train.astype(X_train.dtype), new.astype(X_new.dtype)")),
    Mistake(OWN_STATISTICS, scale(new="(X_new - X_new.mean(axis=0)) / X_new.std(axis=0)")),
    Mistake(OWN_STATISTICS, scale(new="(X_new - X_new.mean(axis=0)) / sd")),
    Mistake(OWN_STATISTICS, scale(new="(X_new - mean) / X_new.std(axis=0)")),
    Mistake(NEW_UNSCALED, scale(new="(X_new - train.mean(axis=0)) / train.std(axis=0)")),
    Mistake(MIXED_DDOF, scale(new="(X_new - mean) / X_train.std(axis=0, ddof=1)")),
    Mistake(ARRAYS_SWAPPED, scale(end="return new, train")),
    Mistake(
        CHANGED,
        """
        X_train, X_new = np.asarray(X_train, dtype=float), np.asarray(X_new, dtype=float)
        mean, sd = X_train.mean(axis=0), X_train.std(axis=0)
        for X in (X_train, X_new):
            X -= mean
            X /= sd
        return X_train, X_new
        """,
    ),
    Mistake(NO_RETURN, scale(end="print(train, new)")),
    Mistake(
        FROM_SCRATCH.format("scikit-learn"),
        """
        from sklearn.preprocessing import StandardScaler
        scaler = StandardScaler().fit(X_train)
        return scaler.transform(X_train), scaler.transform(X_new)
        """,
    ),
]

VARIANTS = [
    scale(sd="X_train.std(axis=0, ddof=1)"),
    scale(sd="np.sqrt((X_train**2).mean(axis=0) - X_train.mean(axis=0) ** 2) + 1e-8"),
    """
    import statistics
    columns = X_train.T.tolist()
    means, sds = [*map(statistics.fmean, columns)], [*map(statistics.stdev, columns)]
    return [
        [[(value - mean) / sd for value, mean, sd in zip(row, means, sds)] for row in X]
        for X in (X_train, X_new)
    ]
    """,
    """
    both = np.vstack([X_train, X_new]).astype(float)
    for column in both.T:
        column -= column[: len(X_train)].mean()
        column /= np.linalg.norm(column[: len(X_train)]) / len(X_train) ** 0.5
    return np.split(both, [len(X_train)])
    """,
]

STANDARDIZE = Question(
    "standardize(X_train, X_new)",
    examples=EXAMPLES,
    cases=cases,
    mistakes=MISTAKES,
    variants=VARIANTS,
    from_scratch=True,
)
