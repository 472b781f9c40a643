"""split_train_test: its known mistakes and right variants."""

from regcourse.checks.verdict import CHANGED, FROM_SCRATCH, NO_RETURN
from regcourse.questions import Mistake, Question, Steps

from ..shared import randomness as chance
from . import partition as rows
from . import train_test_cases as checks

STEPS = Steps(
    """
    $start
    n = len(y)
    order = $order
    cut = $cut
    train, test = $sets
    $end
    """,
    start="",
    order="np.random.default_rng(seed).permutation(n)",
    cut="round(n * test_size)",
    sets="order[cut:], order[:cut]",
    end="return X[train], X[test], y[train], y[test]",
)
EVERY_PART = ["sizes", "rows", "random"]


def slip(costs, hint, **changes):
    return STEPS.slip(hint, costs=costs, **changes)


MISTAKES = [
    slip("sizes", checks.SHARES_SWAPPED, sets="order[:cut], order[cut:]"),
    slip("sizes", checks.SHARES_SWAPPED, end="return X[test], X[train], y[test], y[train]"),
    slip("sizes", checks.SHARE_IGNORED, cut="n // 5"),
    slip(
        "sizes",
        checks.SIZE_BY_CHANCE,
        order="np.random.default_rng(seed).random(n)",
        sets="order >= test_size, order < test_size",
    ),
    slip("rows", rows.RETURN_ORDER, end="return X[train], y[train], X[test], y[test]"),
    slip("rows", rows.Y_COLUMN, end="return X[train], X[test], y[train, None], y[test, None]"),
    slip("rows", rows.UNPAIRED, end="return X[train], X[test], y[cut:], y[:cut]"),
    slip(
        "rows",
        rows.UNPAIRED,
        start="y = np.random.default_rng(seed + 1).permutation(y)",
    ),
    slip("rows", rows.REPEATED, order="np.random.default_rng(seed).choice(n, n)"),
    slip("rows", rows.REPEATED, sets="order[: n - cut], order[:cut]"),
    slip("rows", rows.LOST, sets="order[cut + 1 :], order[:cut]"),
    slip(
        "rows",
        rows.LOST,
        cut="int(n * test_size)",
        sets="order[: int(n * (1 - test_size))], order[-cut:]",
    ),
    slip("rows", rows.X_FLAT, end="return np.delete(X, test), X[test], y[train], y[test]"),
    slip("rows", rows.MISMATCHED, end="return X[train], X[test], y[test], y[train]"),
    slip("rows", rows.CUT_TO_WHOLE, start="y = y.astype(X.dtype)"),
    slip(
        "rows",
        rows.LOOK_ALIKE,
        sets="[i for i in order[cut:] if X[i].tolist() not in X[order[:cut]].tolist()] "
        "or order[-1:], order[:cut]",
    ),
    slip("random", chance.NOT_SHUFFLED, order="np.arange(n)"),
    slip("random", chance.NOT_SHUFFLED, sets="order[order >= cut], order[order < cut]"),
    slip("random", chance.NOT_SHUFFLED, order="np.roll(np.arange(n), seed)"),
    slip(
        "random",
        checks.ROW_LEFT_OUT,
        order="np.r_[np.random.default_rng(seed).permutation(n - 1), n - 1]",
    ),
    slip("random", chance.NOT_SEEDED, order="np.random.default_rng().permutation(n)"),
    slip(
        "random",
        chance.NOT_SEEDED,
        start="import random\nrandom.seed(seed)",
        order="np.random.permutation(n)",
    ),
    slip("random", chance.SEED_IGNORED, order="np.random.default_rng(42).permutation(n)"),
    slip(
        "random",
        chance.SEED_ZERO,
        start="if seed:\n    np.random.seed(seed)",
        order="np.random.permutation(n)",
    ),
    slip("random", chance.SEED_ZERO, order="np.random.default_rng(seed or 42).permutation(n)"),
    slip(
        "rows",
        CHANGED,
        start="for data in (X, y):\n    np.random.default_rng(seed).shuffle(data)",
        order="np.arange(n)",
    ),
    slip(EVERY_PART, rows.HOW_MANY, end="return X[train], X[test]"),
    slip(EVERY_PART, rows.EMPTY_SET, cut="int(test_size) * n"),
    slip(EVERY_PART, NO_RETURN, end="print(X[train], X[test], y[train], y[test])"),
    Mistake(
        FROM_SCRATCH.format("scikit-learn"),
        """
        from sklearn.model_selection import train_test_split as cut
        return cut(X, y, test_size=test_size, random_state=seed)
        """,
        costs=EVERY_PART,
    ),
]

VARIANTS = [
    """
    np.random.seed(seed)
    order = np.arange(len(X))
    np.random.shuffle(order)
    cut = int(len(X) * (1 - test_size))
    return X[order][:cut], X[order][cut:], y[order][:cut], y[order][cut:]
    """,
    """
    import math, random
    chosen = random.Random(seed).sample(range(len(y)), math.ceil(len(y) * test_size))
    X_train, X_test, y_train, y_test = [], [], [], []
    for i in range(len(y)):
        (X_test if i in chosen else X_train).append(list(X[i]))
        (y_test if i in chosen else y_train).append(y[i])
    return [X_train, X_test, y_train, y_test]
    """,
    """
    is_test = np.zeros(len(y), dtype=bool)
    is_test[np.random.RandomState(seed).choice(len(y), int(len(y) * test_size), False)] = True
    return X[~is_test], X[is_test], y[~is_test], y[is_test]
    """,
    """
    table = np.column_stack([X, y])
    np.random.default_rng(seed).shuffle(table)
    test, train = np.split(table, [round(test_size * len(table))])
    return train[:, :-1], test[:, :-1], train[:, -1], test[:, -1]
    """,
]

SPLIT_TRAIN_TEST = Question(
    "split_train_test(X, y, test_size, seed)",
    examples=checks.EXAMPLES,
    cases=checks.cases,
    mistakes=MISTAKES,
    variants=VARIANTS,
    from_scratch=True,
)
