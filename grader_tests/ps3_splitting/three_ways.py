"""split_three_ways: the properties of any split, with sizes of 64, 16 and 20 per cent."""

import numpy as np

from regcourse.checks.verdict import CHANGED, FROM_SCRATCH, NO_RETURN
from regcourse.questions import Mistake, Question, Wrong, case

from ..shared.randomness import NOT_SEEDED, NOT_SHUFFLED, SEED_IGNORED, SEED_ZERO
from .partition import (
    LOST,
    REPEATED,
    RETURN_ORDER,
    UNPAIRED,
    check_partition,
    check_random_sets,
    numbered,
    read_sets,
    varied_data,
)

THREE_SETS = ("vtrain", "validation", "test")
FIFTH_OF_ALL = "Your validation set is a fifth of all the rows. What should it be a fifth of?"
SETS_SWAPPED = (
    "The three sizes are right, but they go to the wrong sets. Which set is cut off first, "
    "and in what order are the sets returned?"
)
CUT_TEST_AGAIN = "Your second cut divides the smaller part. Which part should be split again?"
CUT_ALL_AGAIN = "Your second cut divides all the rows again. Which rows are left after the first?"
TRAIN_RETURNED = (
    "Your first set is the whole train part, validation rows included. "
    "Which rows are left for fitting after the second cut?"
)


def three_sizes(result, X, y, seed):
    sets = read_sets(result, X, THREE_SETS)
    sizes = [len(y_part) for _, y_part in sets]

    def fits(counts, *percents):
        # Two cuts, each rounded, move a set by less than two rows.
        return np.abs(100 * np.array(counts) - len(y) * np.array(percents)).max() < 200

    if fits(sizes, 64, 16, 20):
        return
    signs = {
        FIFTH_OF_ALL: fits(sizes, 60, 20, 20),
        SETS_SWAPPED: fits(sorted(sizes), 16, 20, 64),
        CUT_TEST_AGAIN: fits(sizes, 80, 16, 4) or fits(sizes, 80, 4, 16),
        CUT_ALL_AGAIN: fits(sizes, 80, 20, 20),
        TRAIN_RETURNED: fits(sizes, 80, 16, 20),
    }
    # With fewer rows, these patterns are too close to tell apart.
    hints = [hint for hint, seen in signs.items() if seen and len(y) >= 100]
    raise Wrong(
        f"The sets have {sizes[0]}, {sizes[1]} and {sizes[2]} rows. Expected about "
        f"{0.64 * len(y):g}, {0.16 * len(y):g} and {0.2 * len(y):g}.",
        hints[0] if hints else "",
    )


def three_rows(result, X, y, seed):
    check_partition(read_sets(result, X, THREE_SETS), X, y)


def three_random(results, X, y, seeds):
    check_random_sets(results, X, seeds, THREE_SETS)


BY_SEED = "[split_three_ways(X, y, seed) for seed in seeds]"

EXAMPLES = [
    case(part="sizes", check=three_sizes, **numbered(25), seed=1),
    case(part="sizes", check=three_sizes, **numbered(100), seed=1),
    case(part="rows", check=three_rows, **numbered(15, 2), seed=1),
    case(part="rows", check=three_rows, **numbered(27), seed=2),
    case(BY_SEED, part="random", check=three_random, **numbered(80), seeds=[1, 1, 2]),
    case(BY_SEED, part="random", check=three_random, **numbered(80), seeds=[3, 0, 0, 3]),
]


def cases(rng):
    def seed():
        return int(rng.integers(100, 10**6))

    for n, columns in [(39, 3), (137, 1), (499, 1)]:
        yield case(part="sizes", check=three_sizes, **numbered(n, columns), seed=seed())
    for data in varied_data(rng, 33):
        yield case(part="rows", check=three_rows, **data, seed=seed())
    yield case(part="rows", check=three_rows, **numbered(50), seed=0)
    yield case(
        BY_SEED, part="random", check=three_random, **numbered(80), seeds=[0, 1, 2, 3, 42, seed()]
    )


def split(
    order="np.random.default_rng(seed).permutation(n)",
    cuts="round(0.64 * n), round(0.8 * n)",
    sets="order[:a], order[a:b], order[b:]",
    end="return [X[rows] for rows in sets] + [y[rows] for rows in sets]",
):
    """A right answer, unless one of its steps is replaced."""
    return f"n = len(y)\norder = {order}\na, b = {cuts}\nsets = {sets}\n{end}"


MISTAKES = [
    Mistake(FIFTH_OF_ALL, split(cuts="round(0.6 * n), round(0.8 * n)")),
    Mistake(SETS_SWAPPED, split(sets="order[:a], order[b:], order[a:b]")),
    Mistake(SETS_SWAPPED, split(sets="order[a:b], order[:a], order[b:]")),
    Mistake(CUT_TEST_AGAIN, split(cuts="round(0.8 * n), round(0.96 * n)")),
    Mistake(CUT_ALL_AGAIN, split(sets="order[:b], order[b:], order[b:]")),
    Mistake(TRAIN_RETURNED, split(sets="order[:b], order[a:b], order[b:]")),
    Mistake(RETURN_ORDER, split(end="return [data[rows] for rows in sets for data in (X, y)]")),
    Mistake(UNPAIRED, split(end="return [X[rows] for rows in sets] + [y[:a], y[a:b], y[b:]]")),
    # The second shuffle's positions within the train part are taken for rows of X.
    Mistake(
        REPEATED,
        split(sets="*np.split(np.random.default_rng(seed).permutation(b), [a]), order[b:]"),
    ),
    Mistake(LOST, split(sets="order[:a], order[a:b], order[b:-1]")),
    Mistake(NOT_SHUFFLED, split(order="np.arange(n)")),
    Mistake(NOT_SHUFFLED, split(sets="*np.split(np.sort(order[:b]), [a]), order[b:]")),
    Mistake(
        NOT_SEEDED,
        split(sets="*np.split(np.random.default_rng().permutation(order[:b]), [a]), order[b:]"),
    ),
    Mistake(SEED_IGNORED, split(order="np.random.default_rng(42).permutation(n)")),
    Mistake(SEED_ZERO, split(order="np.random.default_rng(seed or None).permutation(n)")),
    Mistake(
        CHANGED,
        "for data in (X, y):\n    np.random.default_rng(seed).shuffle(data)\n"
        + split(order="np.arange(n)"),
    ),
    Mistake(NO_RETURN, split(end="print(sets)")),
    Mistake(
        FROM_SCRATCH.format("scikit-learn"),
        "from sklearn.utils import shuffle\n" + split("shuffle(np.arange(n), random_state=seed)"),
    ),
]

VARIANTS = [
    split(),
    """
    X_rest, X_test, y_rest, y_test = split_train_test(X, y, 1 / 5, seed)
    X_fit, X_held, y_fit, y_held = split_train_test(X_rest, y_rest, 1 / 5, seed + 1)
    return X_fit, X_held, X_test, y_fit, y_held, y_test
    """,
    """
    import random
    random.seed(seed)
    rows = list(zip(X.tolist(), y.tolist()))
    random.shuffle(rows)
    vtrain = [rows.pop() for _ in range(int(0.64 * len(y)))]
    validation = [rows.pop() for _ in range(int(0.16 * len(y)))]
    return [[row[side] for row in part] for side in (0, 1) for part in (vtrain, validation, rows)]
    """,
    """
    rng, label = np.random.RandomState(seed), np.zeros(len(y))
    for held_out in (2, 1):
        free = np.flatnonzero(label == 0)
        label[rng.choice(free, -(-len(free) // 5), replace=False)] = held_out
    return tuple(data[label == part] for data in (X, y) for part in range(3))
    """,
]

SPLIT_THREE_WAYS = Question(
    "split_three_ways(X, y, seed)",
    examples=EXAMPLES,
    cases=cases,
    mistakes=MISTAKES,
    variants=VARIANTS,
    from_scratch=True,
)
