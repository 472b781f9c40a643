"""The cases of split_three_ways: the properties of any split, with sizes of 64, 16 and 20%."""

import numpy as np

from regcourse.questions import Wrong, case

from .partition import (
    NUMBERED,
    check_partition,
    check_random_sets,
    count_rows,
    numbered,
    read_sets,
    row_numbers,
    small_data,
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
MOST_HELD_OUT = "Four fifths of the rows are held out for testing. Which side of a cut gets 20%?"
FIRST_CUT = "Your test set is not a fifth of the rows. What share does the first cut hold out?"
SECOND_CUT = (
    "Your test set has the right size, but your validation set is not a fifth of the other rows. "
    "What share does the second cut hold out, and of what?"
)
TRAIN_RETURNED = (
    "Your first set is the whole train part, validation rows included. "
    "Which rows are left for fitting after the second cut?"
)


def three_sizes(result, rows, seed):
    sizes, n = [len(part) for part in row_numbers(result, THREE_SETS)], len(rows)

    def fits(counts, *percents):
        # Two cuts, each rounded, move a set by less than two rows.
        return np.abs(100 * np.array(counts) - n * np.array(percents)).max() < 200

    # Rows that are lost or doubled are a slip in "rows".
    if fits(sizes[1:], 16, 20) and (fits(sizes[0], 64) or sum(sizes) != n):
        return
    signs = {
        FIFTH_OF_ALL: fits(sizes, 60, 20, 20),
        SETS_SWAPPED: fits(sorted(sizes), 16, 20, 64),
        CUT_TEST_AGAIN: fits(sizes, 80, 16, 4) or fits(sizes, 80, 4, 16),
        CUT_ALL_AGAIN: fits(sizes, 80, 20, 20),
        MOST_HELD_OUT: fits(sizes[2], 80),
        FIRST_CUT: not fits(sizes[2], 20),
        SECOND_CUT: not fits(sizes[1], 16),
    }
    # With fewer rows, these patterns are too close to tell apart.
    hints = [hint for hint, seen in signs.items() if seen and n >= 100]
    raise Wrong(
        f"The sets have {sizes[0]}, {sizes[1]} and {sizes[2]} rows. Expected about "
        f"{0.64 * n:g}, {0.16 * n:g} and {0.2 * n:g}.",
        hints[0] if hints else "",
    )


def three_rows(result, X, y, seed):
    sets = read_sets(result, X, THREE_SETS)
    vtrain, validation, test = (count_rows(X_part) for X_part, _ in sets)
    if vtrain + test == count_rows(X) and not validation - vtrain:
        raise Wrong("The validation rows are in the first set too.", TRAIN_RETURNED)
    if vtrain + validation == count_rows(X):
        raise Wrong("The test rows are in the first two sets too.", CUT_ALL_AGAIN)
    check_partition(sets, X, y)


def three_random(results, rows, seeds):
    check_random_sets(results, len(rows), seeds, THREE_SETS)


ONCE = f"split_three_ways({NUMBERED}, seed)"
BY_SEED = f"[{ONCE} for seed in seeds]"

EXAMPLES = [
    *[case(ONCE, part="sizes", check=three_sizes, rows=range(n), seed=1) for n in (25, 200)],
    case(part="rows", check=three_rows, **numbered(15, 2), seed=1),
    *[case(part="rows", check=three_rows, **data, seed=2) for data in small_data(19)],
    case(BY_SEED, part="random", check=three_random, rows=range(80), seeds=[1, 0, 42, 0, 1]),
]


def cases(rng):
    def seed():
        return int(rng.integers(100, 10**6))

    for n in (39, 499):
        yield case(ONCE, part="sizes", check=three_sizes, rows=range(n), seed=seed())
    for data in varied_data(rng, 33):
        yield case(part="rows", check=three_rows, **data, seed=seed())
    yield case(part="rows", check=three_rows, **numbered(27, 1), seed=0)
    seeds = [again := seed(), 2, 3, again]
    yield case(BY_SEED, part="random", check=three_random, rows=range(80), seeds=seeds)
