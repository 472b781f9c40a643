"""What folds must satisfy. Many ways of dealing the rows are right.

The form of the pairs is a rule of "rows". The other parts read the folds from any form they can.
"""

from collections import Counter

from regcourse.checks.verdict import NO_RETURN
from regcourse.questions import Wrong, items, numbers

from ..shared.randomness import check_independent, check_repeatable, check_shuffled, row_masks

PAIR_SWAPPED = "Each pair is the wrong way round. Which rows come first, the many or the few?"
ONE_PAIR = "Only one round came back. Does your function return before its loop has finished?"
MASKS = "These are True/False masks. How do you get the row numbers at which a mask is True?"
FLOAT_ROWS = (
    "Floats cannot index an array. Did you start from a float array, or join your rows to an "
    "empty list, which NumPy takes for floats?"
)
NOT_JOINED = "Your row numbers are nested in lists. How do you join several folds into one?"
FROM_ONE = "Your row numbers run from 1 to n. What is the number of an array's first row?"
REMAINDER_DROPPED = "The folds do not divide n evenly here. Where do the rows left over go?"
REMAINDER_IN_ONE = "One fold took all the rows left over. How could they be shared more evenly?"
FOLDS_OVERLAP = (
    "Folds must not share rows. Do you shuffle just once, without repeats, and does each fold "
    "start where the one before it stops?"
)
TRAINS_ON_VALIDATION = (
    "A model must not be fitted on the rows that score it. Do you remove this fold's rows from "
    "train? Mind the difference between a row's number and its position after the shuffle."
)
TRAIN_INCOMPLETE = "Train is every row outside this round's fold. Are all the other folds in it?"
NO_TRAIN_SIDE = "These are the folds alone. Which rows does each one's round train on, beside it?"
TWO_LISTS = "This is all the train sets, then all the validation sets. How do you pair them up?"
FOLD_COUNT = "The number of rounds is not `folds`. Where does your loop start and stop?"
ROUNDED_UP = "Every fold's size is rounded up, so the last ones run short. How many can be larger?"
FIXED_FOLD = "Every round has the same validation rows. Does each pair get its own fold?"
EMPTY_SIDE = "One side of a pair is empty. Does every round get rows on both, the first one too?"
SETS = "A set cannot index an array. How do you turn it into a list?"


def is_flat(rows):
    return isinstance(rows, list) and all(isinstance(row, int | float) for row in rows)


def flattened(rows):
    rows = list(rows) if isinstance(rows, set | frozenset) else rows
    return [row for item in rows for row in flattened(item)] if isinstance(rows, list) else [rows]


def row_numbers(rows):
    rows = flattened(rows)
    if all(isinstance(row, bool) for row in rows):
        return [number for number, chosen in enumerate(rows) if chosen]
    return numbers(rows, (None,), "Each fold").tolist()


def held_out(result):
    """The validation rows of each round."""
    if result is None:
        raise Wrong("A call returned None.", NO_RETURN)
    if not isinstance(result, list) or not result:
        raise Wrong("Expected a list of (train, validation) pairs.")
    folds = []
    for pair in result:
        if is_flat(pair):
            folds.append(row_numbers(pair))
        else:
            train, held = map(row_numbers, items(pair, 2, "Each (train, validation) pair"))
            folds.append(train if len(held) - 1 > len(train) > 0 else held)
    return folds


def check_rows(rows, n, name):
    if rows == []:
        raise Wrong(f"{name} has no rows.", EMPTY_SIDE)
    if isinstance(rows, list) and all(isinstance(row, bool) for row in rows):
        raise Wrong(f"{name} should hold row numbers.", MASKS)
    if isinstance(rows, set | frozenset):
        raise Wrong(f"{name} should be a list or an array.", SETS)
    if isinstance(rows, list) and any(isinstance(row, list) for row in rows):
        raise Wrong(f"{name} should be one flat list of row numbers.", NOT_JOINED)
    array = numbers(rows, (None,), name)
    if array.dtype.kind == "f":
        raise Wrong(f"{name} should hold integers.", FLOAT_ROWS)
    if array.min() < 0 or array.max() >= n:
        raise Wrong(f"{name} should hold row numbers from 0 to {n - 1}.")


def read_pairs(result, n, folds):
    """The (train, validation) lists of row numbers, once they have the right form."""
    if result is None:
        raise Wrong("A call returned None.", NO_RETURN)
    if isinstance(result, list) and len(result) == folds > 2 and all(map(is_flat, result)):
        raise Wrong("Each round should be a (train, validation) pair.", NO_TRAIN_SIDE)
    if isinstance(result, list) and len(result) != folds:
        # One pair that is not in a list is two flat lists.
        one = len(result) == 1 or (len(result) == 2 and all(map(is_flat, result)))
        sides = [len(side) for side in result if isinstance(side, list) and not is_flat(side)]
        hint = ONE_PAIR if one else TWO_LISTS if sides == [folds, folds] else FOLD_COUNT
        raise Wrong(f"Expected {folds} (train, validation) pairs, not {len(result)}.", hint)
    pairs = [items(pair, 2, "Each (train, validation) pair") for pair in items(result, folds)]
    first = [row for side in pairs[0] if isinstance(side, list) for row in side]
    if len(first) == n and all(row in first for row in range(1, n + 1)):
        raise Wrong(f"There is no row {n}.", FROM_ONE)
    for i, (train, held) in enumerate(pairs):
        check_rows(train, n, f"Train of pair {i}")
        if held != [] or i == 0:  # folds that run out of rows are a slip in "sizes"
            check_rows(held, n, f"Validation of pair {i}")
    return pairs


def check_validated_once(pairs, n):
    turns = Counter(row for _, held in pairs for row in held)
    row, most = turns.most_common(1)[0]
    if most > 1:
        swapped = sorted(row for train, _ in pairs for row in train) == list(range(n))
        hint = FIXED_FOLD if all(held == pairs[0][1] for _, held in pairs) else FOLDS_OVERLAP
        raise Wrong(f"Row {row} validates {most} times.", PAIR_SWAPPED if swapped else hint)
    if missing := sorted(set(range(n)) - set(turns)):
        dropped = all(len(held) == n // len(pairs) for _, held in pairs)
        raise Wrong(f"Row {missing[0]} never validates.", REMAINDER_DROPPED if dropped else "")


def fold_rows(result, n, folds, seed):
    pairs = read_pairs(result, n, folds)
    check_validated_once(pairs, n)
    for i, (train, held) in enumerate(pairs):
        if shared := set(train) & set(held):
            raise Wrong(f"Row {min(shared)} is on both sides of pair {i}.", TRAINS_ON_VALIDATION)
        if missing := set(range(n)) - {*train, *held}:
            raise Wrong(f"Row {min(missing)} is on neither side of pair {i}.", TRAIN_INCOMPLETE)
        if len(train) + len(held) != n:
            raise Wrong(f"Train of pair {i} holds a row more than once.")


def fold_sizes(result, n, folds, seed):
    sizes, smaller = [len(held) for held in held_out(result)], n // folds
    if len(sizes) != folds:
        raise Wrong(f"Expected {folds} folds, not {len(sizes)}.")
    if not set(sizes) <= {smaller, smaller + 1}:
        hint = ROUNDED_UP if sizes[0] == smaller + 1 and sizes[-1] < smaller else ""
        raise Wrong(
            f"The folds have {sizes} rows. Each should have {smaller} or {smaller + 1}.",
            REMAINDER_IN_ONE if sizes.count(smaller) == folds - 1 and sum(sizes) == n else hint,
        )


def folds_random(results, n, folds, seeds):
    runs = [held_out(result) for result in items(results, len(seeds))]
    check_repeatable(results, seeds)
    # Following one row makes the same folds in another order count as the same.
    with_lowest = [min(run, key=lambda held: min(held, default=n)) for run in runs]
    check_shuffled(row_masks(with_lowest, n), seeds, "a fold")


def folds_well_mixed(results, n, seeds):
    masks = row_masks([held_out(first)[0] for first in items(results, len(seeds))], n)
    check_shuffled(masks == masks[:, :1], seeds, "a fold")
    check_independent(masks)
