"""What any split of X and y into sets must satisfy.

The order and shapes of the results are rules of the part "rows". The other parts look only at the
X sets, wherever those stand.
"""

from collections import Counter

import numpy as np

from regcourse.checks.values import show
from regcourse.checks.verdict import NO_RETURN
from regcourse.questions import Wrong, items, numbers

from ..shared.randomness import check_repeatable, check_scattered, check_shuffled, row_masks

RETURN_ORDER = "The X sets and y sets are in another order. Compare yours with the statement's."
HOW_MANY = "The result does not hold an X and a y for each set. Which arrays are asked for?"
Y_COLUMN = "Your targets come back as a column. Which step gave y a second dimension?"
X_FLAT = "An X set comes back flat. Which step took away its columns?"
EMPTY_SET = "A set comes back empty. Print the position of each cut: is it a number of rows?"
UNPAIRED = (
    "Each row of X must keep its own target. Are X and y both picked by one and the same "
    "order of rows?"
)
MISMATCHED = (
    "An X set and its y set differ in length. Are both cut at the same place, "
    "and is each array unpacked and returned under the right name?"
)
REPEATED = (
    "No row may be used twice. Can your draw pick a row again, or can two of your sets "
    "take the same row?"
)
LOST = "Every row belongs in one of the sets. Does each set start exactly where another stops?"
LOOK_ALIKE = "Rows that look alike get lost. Do you pick rows by their values, or by their numbers?"
CUT_TO_WHOLE = "Values lose their decimals. Are they stored among integers?"

# Row i holds only the number i. The arrays are made in the call, which is then short to type.
NUMBERED = "np.c_[rows, rows], np.array(rows)"


def numbered(n, columns):
    return {"X": 10 * np.arange(n)[:, None] + np.arange(columns), "y": np.arange(n)}


def small_data(n):
    """Decimals beside integers either way round, then rows that really repeat."""
    steps = np.arange(n)
    return [
        {"X": steps[:, None] - 2.5, "y": 7 * steps % n},
        {"X": steps[:, None], "y": 7 * steps % n + 0.25},
        {"X": steps[:, None] % 3, "y": steps % 2},
    ]


def varied_data(rng, n):
    """Wide floats, more columns than rows, and repeated rows."""
    return [
        {"X": rng.normal(0, 50, (n, 3)), "y": rng.normal(0, 50, n)},
        {"X": rng.normal(size=(n // 2, n // 2 + 1)), "y": rng.permutation(n // 2) - 5},
        {"X": rng.integers(-1, 2, (n, 2)), "y": rng.integers(0, 2, n)},
    ]


def is_table(part):
    return isinstance(part, list) and bool(part) and isinstance(part[0], list)


def read_parts(result, names):
    if result is None:
        raise Wrong("A call returned None.", NO_RETURN)
    if isinstance(result, list) and len(result) != 2 * len(names):
        raise Wrong(f"It should hold {2 * len(names)} arrays, but holds {len(result)}.", HOW_MANY)
    parts = items(result, 2 * len(names))
    if [] in parts:
        raise Wrong("No set may be empty.", EMPTY_SET)
    return parts


def row_numbers(result, names):
    """For NUMBERED data: the rows in each set."""
    parts = read_parts(result, names)
    tables = [part for part in parts if is_table(part)]
    X_sets = tables if len(tables) == len(names) else parts[: len(names)]
    tables = [part if is_table(part) else np.c_[numbers(part, (None,))] for part in X_sets]
    return [numbers(table, (None, None), "Each X set")[:, 0] for table in tables]


def read_sets(result, X, names):
    """The X and the y of each named set, once their order and shapes are right."""
    parts = read_parts(result, names)
    tables = [is_table(part) for part in parts]
    if sum(tables) == len(names) and not all(tables[: len(names)]):
        raise Wrong("All the X sets should come first, then all the y sets.", RETURN_ORDER)
    sets = []
    for name, X_part, y_part in zip(names, parts, parts[len(names) :], strict=False):
        if isinstance(X_part, list) and not is_table(X_part):
            raise Wrong(f"X_{name} should be 2-D.", X_FLAT)
        X_part = numbers(X_part, (None, X.shape[1]), f"X_{name}")
        if all(tables) and all(isinstance(row, list) and len(row) == 1 for row in y_part):
            raise Wrong(f"y_{name} should be 1-D.", Y_COLUMN)
        if isinstance(y_part, list) and len(y_part) != len(X_part):
            raise Wrong(f"X_{name} has {len(X_part)} rows, and y_{name} {len(y_part)}.", MISMATCHED)
        sets.append((X_part, numbers(y_part, (len(X_part),), f"y_{name}")))
    return sets


def count_rows(*columns):
    return Counter(map(tuple, np.column_stack(columns).tolist()))


def truncation_hint(got, given):
    return CUT_TO_WHOLE if (given % 1).any() and np.isin(got, np.trunc(given)).all() else ""


def check_partition(sets, X, y):
    X_all, y_all = (np.concatenate(side) for side in zip(*sets, strict=True))
    got, given = count_rows(X_all), count_rows(X)
    for row in got - given:
        if row not in given:
            problem = f"The sets hold {show(list(row))}, which is not a row of X."
            raise Wrong(problem, truncation_hint(X_all, X))
        problem = f"The row {show(list(row))} is in the sets {got[row]} times, not {given[row]}."
        raise Wrong(problem, REPEATED)
    for row in given - got:
        alike = max(given.values()) > 1 and len(X) - len(X_all) > 2
        raise Wrong(f"The row {show(list(row))} went missing.", LOOK_ALIKE if alike else LOST)
    for target in set(y_all.tolist()) - set(y.tolist()):
        problem = f"The sets hold the target {target}, which is not in y."
        raise Wrong(problem, truncation_hint(y_all, y))
    for *features, target in count_rows(X_all, y_all) - count_rows(X, y):
        raise Wrong(f"The row {show(features)} got another row's target, {show(target)}.", UNPAIRED)


def check_random_sets(results, n, seeds, names):
    """Returns the test set of each seed, as a mask."""
    runs = [row_numbers(result, names) for result in items(results, len(seeds))]
    check_repeatable(results, seeds)
    test = row_masks([sets[-1] for sets in runs], n)
    check_shuffled(test, seeds, "the test set")
    if len(names) == 3:
        validation = row_masks([sets[1] for sets in runs], n)
        within_train = [held[~hidden] for held, hidden in zip(validation, test, strict=True)]
        # Validation rows that are all test rows too are a slip in "rows".
        if all(mask.any() for mask in within_train):
            check_scattered(within_train, seeds, "the validation set")
    return test
