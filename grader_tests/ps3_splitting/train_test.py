"""split_train_test: many splits are right, so every case checks properties."""

import numpy as np

from regcourse.checks.verdict import CHANGED, FROM_SCRATCH, NO_RETURN
from regcourse.questions import Mistake, Question, Wrong, case, items, numbers

from ..shared.randomness import (
    MANY_SEEDS,
    NOT_SEEDED,
    NOT_SHUFFLED,
    SEED_IGNORED,
    SEED_ZERO,
    check_independent,
    check_shuffled,
    row_masks,
)
from .partition import (
    LOST,
    REPEATED,
    RETURN_ORDER,
    UNPAIRED,
    Y_COLUMN,
    check_partition,
    check_random_sets,
    numbered,
    read_sets,
    varied_data,
)

TWO_SETS = ("train", "test")
SHARES_SWAPPED = "The two sets have each other's sizes. Which set is `test_size` the share of?"
SHARE_IGNORED = "Your test set has the same size whatever is asked for. Where is `test_size` used?"
ROW_LEFT_OUT = "Any row must be able to land in either set. Does your shuffle cover all of them?"
SIZE_BY_CHANCE = (
    "The size of your test set changes with the seed. Chance should decide which rows are "
    "held out, but not how many."
)


def near(rows, exact):
    return bool(np.all(np.abs(rows - exact) <= 1 + 1e-9))


def two_sizes(result, X, y, test_size, seed):
    train, test = (len(y_part) for _, y_part in read_sets(result, X, TWO_SETS))
    exact = test_size * len(y)
    if not (near(test, exact) and near(train, len(y) - exact)):
        raise Wrong(
            f"That is {train} train and {test} test rows. "
            f"Expected {len(y) - exact:g} and {exact:g}, give or take one."
        )


def two_sizes_by_share(result, X, y, shares):
    tests = numbers(result, (len(shares),))
    exact = np.array(shares) * len(y)
    if not near(tests, exact):
        hint = SHARES_SWAPPED if near(tests, len(y) - exact) else ""
        raise Wrong(
            f"Expected {exact.round(1).tolist()} test rows, give or take one.",
            SHARE_IGNORED if len(set(tests)) == 1 and 0 < tests[0] < len(y) else hint,
        )


def two_sizes_by_seed(result, X, y, test_size, seeds):
    counts = numbers(result, (len(seeds), 2))
    exact = test_size * len(y)
    if not near(counts[:, 1], exact):
        by_chance = np.ptp(counts[:, 1]) > 2 and (counts.sum(axis=1) == len(y)).all()
        raise Wrong(
            f"Expected {exact:g} test rows each time, give or take one.",
            SIZE_BY_CHANCE if by_chance else "",
        )


def two_rows(result, X, y, test_size, seed):
    check_partition(read_sets(result, X, TWO_SETS), X, y)


def two_random(results, X, y, seeds):
    check_random_sets(results, X, seeds, TWO_SETS)


def two_well_mixed(results, X, y, seeds):
    masks = row_masks(items(results, len(seeds)), len(y))
    check_shuffled(masks, seeds, "the test set")
    check_independent(masks)
    # A fair shuffle does this to some row with chance 40 * 2 * 0.525**34 < 1e-7.
    for row in np.flatnonzero((masks == masks[0]).all(axis=0)):
        raise Wrong(f"Row {row} lands in the same set whatever the seed.", ROW_LEFT_OUT)


BY_SHARE = "[len(list(split_train_test(X, y, share, 0))[3]) for share in shares]"
BY_SEED = "[split_train_test(X, y, 0.5, seed) for seed in seeds]"

EXAMPLES = [
    case(part="sizes", check=two_sizes, **numbered(10), test_size=0.3, seed=1),
    case(BY_SHARE, part="sizes", check=two_sizes_by_share, **numbered(40), shares=[0.1, 0.25, 0.6]),
    case(part="rows", check=two_rows, **numbered(8, 2), test_size=0.25, seed=1),
    case(part="rows", check=two_rows, **numbered(15), test_size=0.5, seed=2),
    case(BY_SEED, part="random", check=two_random, **numbered(40), seeds=[1, 1, 2]),
    case(BY_SEED, part="random", check=two_random, **numbered(40), seeds=[3, 0, 0, 3]),
]


def cases(rng):
    def seed():
        return int(rng.integers(100, 10**6))

    for n, columns, share in [(7, 9, 0.4), (23, 3, 0.25), (37, 2, 0.9), (59, 1, 0.05)]:
        yield case(
            part="sizes", check=two_sizes, **numbered(n, columns), test_size=share, seed=seed()
        )
    yield case(
        BY_SHARE, part="sizes", check=two_sizes_by_share, **numbered(499), shares=[0.125, 1 / 3]
    )
    yield case(
        "[[len(rows) for rows in split_train_test(X, y, test_size, seed)][2:] for seed in seeds]",
        part="sizes",
        check=two_sizes_by_seed,
        **numbered(301),
        test_size=0.45,
        seeds=[0, *(seed() for _ in range(5))],
    )
    for data, share in zip(varied_data(rng, 22), [0.2, 0.7, 0.35, 0.3], strict=True):
        yield case(part="rows", check=two_rows, **data, test_size=share, seed=seed())
    yield case(part="rows", check=two_rows, **numbered(50), test_size=0.2, seed=0)
    yield case(
        "[list(split_train_test(X, y, 0.5, seed))[3] for seed in seeds]",
        part="random",
        check=two_well_mixed,
        **numbered(40),
        seeds=MANY_SEEDS,
    )


def split(
    order="np.random.default_rng(seed).permutation(n)",
    cut="round(n * test_size)",
    sets="order[cut:], order[:cut]",
    end="return X[train], X[test], y[train], y[test]",
):
    """A right answer, unless one of its steps is replaced."""
    return f"n = len(y)\norder = {order}\ncut = {cut}\ntrain, test = {sets}\n{end}"


MISTAKES = [
    Mistake(SHARES_SWAPPED, split(sets="order[:cut], order[cut:]")),
    Mistake(SHARES_SWAPPED, split(end="return X[test], X[train], y[test], y[train]")),
    Mistake(SHARE_IGNORED, split(cut="n // 5")),
    Mistake(
        SIZE_BY_CHANCE,
        split(
            order="np.random.default_rng(seed).random(n)",
            sets="order >= test_size, order < test_size",
        ),
    ),
    Mistake(RETURN_ORDER, split(end="return X[train], y[train], X[test], y[test]")),
    Mistake(Y_COLUMN, split(end="return X[train], X[test], y[train, None], y[test, None]")),
    Mistake(UNPAIRED, split(end="return X[train], X[test], y[cut:], y[:cut]")),
    Mistake(
        UNPAIRED,
        """
        rng = np.random.default_rng(seed)
        X, y, cut = rng.permutation(X), rng.permutation(y), round(len(y) * test_size)
        return X[cut:], X[:cut], y[cut:], y[:cut]
        """,
    ),
    Mistake(REPEATED, split(order="np.random.default_rng(seed).choice(n, n)")),
    Mistake(REPEATED, split(sets="order[: n - cut], order[:cut]")),
    Mistake(LOST, split(sets="order[cut + 1 :], order[:cut]")),
    Mistake(
        LOST,
        split(cut="int(n * test_size)", sets="order[: int(n * (1 - test_size))], order[-cut:]"),
    ),
    Mistake(NOT_SHUFFLED, split(order="np.arange(n)")),
    Mistake(NOT_SHUFFLED, split(sets="order[order >= cut], order[order < cut]")),
    Mistake(NOT_SHUFFLED, split(order="np.roll(np.arange(n), seed)")),
    Mistake(ROW_LEFT_OUT, split("np.r_[np.random.default_rng(seed).permutation(n - 1), n - 1]")),
    Mistake(NOT_SEEDED, split(order="np.random.default_rng().permutation(n)")),
    Mistake(NOT_SEEDED, "import random\nrandom.seed(seed)\n" + split("np.random.permutation(n)")),
    Mistake(SEED_IGNORED, split(order="np.random.default_rng(42).permutation(n)")),
    Mistake(SEED_ZERO, "if seed:\n    np.random.seed(seed)\n" + split("np.random.permutation(n)")),
    Mistake(SEED_ZERO, split(order="np.random.default_rng(seed or 42).permutation(n)")),
    Mistake(
        CHANGED,
        """
        np.random.default_rng(seed).shuffle(X)
        np.random.default_rng(seed).shuffle(y)
        cut = round(len(y) * test_size)
        return X[cut:], X[:cut], y[cut:], y[:cut]
        """,
    ),
    Mistake(NO_RETURN, split(end="print(X[train], X[test], y[train], y[test])")),
    Mistake(
        FROM_SCRATCH.format("scikit-learn"),
        """
        from sklearn.model_selection import train_test_split as cut
        return cut(X, y, test_size=test_size, random_state=seed)
        """,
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
    examples=EXAMPLES,
    cases=cases,
    mistakes=MISTAKES,
    variants=VARIANTS,
    from_scratch=True,
)
