"""standardize: its cases, known mistakes and right variants."""

import numpy as np

from regcourse.checks.recognise import ROUNDED
from regcourse.checks.verdict import CHANGED, FROM_SCRATCH, NO_RETURN
from regcourse.questions import Mistake, Question, Steps, case

from . import standardize_checks as hints
from .standardize_checks import new_scaled_alike, train_scaled


def arrays(X_train, X_new):
    return {"X_train": np.array(X_train), "X_new": np.array(X_new)}


FLOATS = arrays([[1.0, 100], [2, 400], [4, 200], [9, 700]], [[3.0, 900], [-2, 350], [14, 150]])
INTEGERS = arrays([[-3, 1], [0, 0], [1, 1], [4, 1], [13, 0]], [[7, 0], [22, 1], [-90, 1]])
# One new row, small decimals, and as many rows as columns, so that a wrong axis raises no error.
SQUARE = arrays([[0.1, 5, -2], [0.25, 7, 3], [0.7, 6, 9]], [[0.5, 1, 4]])
MIXED = arrays([[1, 30], [2, 10], [6, 80], [8, 20]], [[2.5, 40.5], [7.25, 0.5], [0.5, 9.75]])

EXAMPLES = [
    *[case(part="train", check=train_scaled, **data) for data in (FLOATS, INTEGERS, SQUARE)],
    *[
        case(part="new", check=new_scaled_alike, **data)
        for data in (FLOATS, INTEGERS, SQUARE, MIXED)
    ],
]


def cases(rng):
    def table(rows, columns, stretch=1):
        # Skewed, on unlike scales, and spread evenly enough that no column is nearly constant.
        steps = rng.permuted(np.tile(np.linspace(0, 2, rows), (columns, 1)), axis=1).T
        values = stretch * (steps + rng.uniform(0, 0.3, steps.shape)) ** 2
        return values * [40, 0.1, 3000, 7, 1][:columns] + [-90, 0.2, 500, 2000, -3][:columns]

    pairs = [
        (table(4, 4), table(3, 4, 2)),
        (table(2, 2), table(6, 2)),
        (table(6, 1), table(4, 1).astype(int)),
        ((10 * table(9, 3)).astype(int), (10 * table(5, 3)).astype(int)),
        (np.column_stack([table(12, 1), np.arange(12) % 3 == 0]), table(3, 2)),
        (np.vstack([table(40, 3), table(2, 3, 30)]), table(5, 3, -40)),  # far out: no clipping
    ]
    for X_train, X_new in pairs:
        yield case(part="new", check=new_scaled_alike, X_train=X_train, X_new=X_new)
    for X_train, X_new in (pairs[0], pairs[3], pairs[5]):
        yield case(part="train", check=train_scaled, X_train=X_train, X_new=X_new)


STEPS = Steps(
    """
    X = np.vstack([X_train, X_new])
    mean, sd = $mean, $sd
    train = $train
    new = $new
    $end
    """,
    mean="X_train.mean(axis=0)",
    sd="X_train.std(axis=0)",
    train="(X_train - mean) / sd",
    new="(X_new - mean) / sd",
    end="return train, new",
)
BOTH = ["train", "new"]


def slip(costs, hint, **changes):
    return STEPS.slip(hint, costs=costs, **changes)


MISTAKES = [
    slip("train", hints.ONE_FOR_ALL, mean="X_train.mean()", sd="X_train.std()"),
    slip("train", hints.ONE_FOR_ALL, sd="X_train.std()"),
    Mistake(
        hints.BY_ROW,
        """
        return [(X - X.mean(1, keepdims=True)) / X.std(1, keepdims=True) for X in (X_train, X_new)]
        """,
        costs=BOTH,
    ),
    slip("train", hints.MIN_MAX, sd="np.ptp(X_train, axis=0)"),
    slip("train", hints.POOLED, mean="X.mean(axis=0)", sd="X.std(axis=0)"),
    slip("train", hints.NOT_CENTRED, mean="0"),
    slip("train", hints.NOT_CENTRED, mean="np.median(X_train, axis=0)"),
    slip("train", hints.MEAN_DIVIDED, train="X_train - mean / sd", new="X_new - mean / sd"),
    slip(BOTH, hints.FROM_NEW, mean="X_new.mean(axis=0)", sd="X_new.std(axis=0)"),
    slip("train", hints.NOT_DIVIDED, sd="1"),
    slip("train", hints.BY_VARIANCE, sd="X_train.var(axis=0)"),
    slip("train", hints.OTHER_SPREAD, sd="np.abs(X_train).max(axis=0)"),
    slip(BOTH, hints.TRUNCATED, end="return train.astype(X_train.dtype), new.astype(X_new.dtype)"),
    slip(BOTH, ROUNDED, end="return train.round(3), new.round(3)"),
    slip("new", hints.OWN_STATISTICS, new="(X_new - X_new.mean(axis=0)) / X_new.std(axis=0)"),
    slip("new", hints.OWN_STATISTICS, new="(X_new - X_new.mean(axis=0)) / sd"),
    slip("new", hints.OWN_STATISTICS, new="(X_new - mean) / X_new.std(axis=0)"),
    slip("new", hints.NEW_UNSCALED, new="(X_new - train.mean(axis=0)) / train.std(axis=0)"),
    slip("new", hints.MIXED_DDOF, new="(X_new - mean) / X_train.std(axis=0, ddof=1)"),
    slip("new", hints.NEW_NOT_DIVIDED, new="X_new - mean"),
    slip("new", hints.TRAIN_TWICE, new="train"),
    slip("new", hints.CLIPPED, new="np.clip((X_new - mean) / sd, -3, 3)"),
    slip(BOTH, hints.REVERSED, end="return -train, -new"),
    slip(BOTH, hints.TRANSPOSED, end="return train.T, new.T"),
    slip("train", hints.ARRAYS_SWAPPED, end="return new, train"),
    slip(BOTH, hints.ONE_ARRAY, end="return new"),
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
        costs=BOTH,
    ),
    slip(BOTH, NO_RETURN, end="print(train, new)"),
    Mistake(
        FROM_SCRATCH.format("scikit-learn"),
        """
        from sklearn.preprocessing import StandardScaler
        scaler = StandardScaler().fit(X_train)
        return scaler.transform(X_train), scaler.transform(X_new)
        """,
        costs=BOTH,
    ),
]

VARIANTS = [
    STEPS.code(sd="X_train.std(axis=0, ddof=1)"),
    STEPS.code(sd="np.sqrt((X_train**2).mean(axis=0) - X_train.mean(axis=0) ** 2) + 1e-8"),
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
