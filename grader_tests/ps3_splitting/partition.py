"""What any split of X and y into sets must satisfy, and data whose rows can be traced."""

from collections import Counter

import numpy as np

from regcourse.checks.values import show
from regcourse.checks.verdict import NO_RETURN
from regcourse.questions import Wrong, items, numbers

from ..shared.randomness import check_repeatable, check_scattered, check_shuffled, row_masks

RETURN_ORDER = "Your result alternates between X and y. Compare its order with the statement's."
Y_COLUMN = "Your targets come back as a column. Which step gave y a second dimension?"
UNPAIRED = (
    "Each row of X must keep its own target. Are X and y both picked by one and the same "
    "order of rows?"
)
REPEATED = (
    "No row may be used twice. Can your draw pick a row again, or can two of your sets "
    "take the same row?"
)
LOST = "Every row belongs in one of the sets. Does each set start exactly where another stops?"


def numbered(n, columns=1):
    """Row i has the target i, and features from which i can be read."""
    return {"X": 10 * np.arange(n)[:, None] + np.arange(columns), "y": np.arange(n)}


def varied_data(rng, n):
    """Floats, then integers beside floats either way round, then rows that really repeat."""
    few_values = rng.integers(-1, 2, (n, 2))
    return [
        {"X": rng.normal(0, 50, (n, 3)), "y": rng.normal(0, 50, n)},
        {"X": rng.integers(-999, 999, (n + 1, 1)), "y": rng.normal(size=n + 1)},
        {"X": rng.normal(size=(n // 2, n // 2 + 1)), "y": rng.permutation(n // 2) - 5},
        {"X": few_values, "y": rng.integers(0, 2, n)},
    ]


def read_sets(result, X, names):
    """The X and the y of each named set, once their shapes are right."""
    if result is None:
        raise Wrong("A call returned None.", NO_RETURN)
    parts = items(result, 2 * len(names))
    is_table = [isinstance(p, list) and bool(p) and isinstance(p[0], list) for p in parts]
    if is_table == [True, False] * len(names):
        raise Wrong("All the X sets should come first, then all the y sets.", RETURN_ORDER)
    sets = []
    for name, X_part, y_part in zip(names, parts, parts[len(names) :], strict=False):
        if X_part == []:
            raise Wrong(f"X_{name} has no rows.")
        X_part = numbers(X_part, (None, X.shape[1]), f"X_{name}")
        if all(is_table) and all(isinstance(row, list) and len(row) == 1 for row in y_part):
            raise Wrong(f"y_{name} should be 1-D.", Y_COLUMN)
        sets.append((X_part, numbers(y_part, (len(X_part),), f"y_{name}")))
    return sets


def count_rows(*columns):
    return Counter(map(tuple, np.column_stack(columns).tolist()))


def check_same_rows(got, given):
    for row in got - given:
        if row not in given:
            raise Wrong(f"The sets hold {show(list(row))}, which is not a row of X.")
        raise Wrong(
            f"The row {show(list(row))} is in the sets {got[row]} times, not {given[row]}.",
            REPEATED,
        )
    for row in given - got:
        # Rows that look alike also get lost by being compared by value.
        hint = LOST if max(given.values()) == 1 else ""
        raise Wrong(f"The row {show(list(row))} went missing.", hint)


def check_partition(sets, X, y):
    X_all, y_all = (np.concatenate(side) for side in zip(*sets, strict=True))
    check_same_rows(count_rows(X_all), count_rows(X))
    for target in set(y_all.tolist()) - set(y.tolist()):
        raise Wrong(f"The sets hold the target {target}, which is not in y.")
    for *features, target in count_rows(X_all, y_all) - count_rows(X, y):
        raise Wrong(f"The row {show(features)} got another row's target, {show(target)}.", UNPAIRED)


def check_random_sets(results, X, seeds, names):
    """For `numbered` data, where a row's first feature is ten times its number."""
    runs = [read_sets(result, X, names) for result in items(results, len(seeds))]
    check_repeatable(results, seeds)
    test = row_masks([sets[-1][0][:, 0] / 10 for sets in runs], len(X))
    check_shuffled(test, seeds, "the test set")
    if len(names) == 3:
        validation = row_masks([sets[1][0][:, 0] / 10 for sets in runs], len(X))
        within_train = [held[~hidden] for held, hidden in zip(validation, test, strict=True)]
        check_scattered(within_train, seeds, "the validation set")
