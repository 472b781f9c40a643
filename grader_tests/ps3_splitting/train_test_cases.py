"""The cases of split_train_test. Many splits are right, so every case checks properties."""

import numpy as np

from regcourse.questions import Wrong, case, items

from ..shared.randomness import MANY_SEEDS, check_independent
from .partition import (
    NUMBERED,
    check_partition,
    check_random_sets,
    numbered,
    read_sets,
    row_numbers,
    small_data,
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
    return bool(np.all(np.abs(np.array(rows) - exact) <= 1 + 1e-9))


def sizes_held_out(results, count):
    """The train set is not counted: rows that are lost or doubled are a slip in "rows"."""
    return [len(row_numbers(result, TWO_SETS)[1]) for result in items(results, count)]


def two_sizes(result, rows, test_size, seed):
    [size], exact = sizes_held_out([result], 1), test_size * len(rows)
    if not near(size, exact):
        raise Wrong(f"That is {size} test rows. Expected {exact:g}, give or take one.")


def two_sizes_by_share(results, rows, shares):
    sizes, exact = sizes_held_out(results, len(shares)), np.array(shares) * len(rows)
    if not near(sizes, exact):
        hint = SHARES_SWAPPED if near(sizes, len(rows) - exact) else ""
        raise Wrong(
            f"That is {sizes} test rows. Expected {exact.round(1).tolist()}, give or take one.",
            SHARE_IGNORED if len(set(sizes)) == 1 else hint,
        )


def two_sizes_by_seed(results, rows, test_size, seeds):
    sizes, exact = sizes_held_out(results, len(seeds)), test_size * len(rows)
    if not near(sizes, exact):
        raise Wrong(
            f"That is {sizes} test rows. Expected {exact:g} each time, give or take one.",
            SIZE_BY_CHANCE if np.ptp(sizes) > 2 else "",
        )


def two_rows(result, X, y, test_size, seed):
    check_partition(read_sets(result, X, TWO_SETS), X, y)


def two_random(results, rows, test_size, seeds):
    check_random_sets(results, len(rows), seeds, TWO_SETS)


def two_well_mixed(results, rows, test_size, seeds):
    masks = check_random_sets(results, len(rows), seeds, TWO_SETS)
    # A set of another size than half is a slip in "sizes", and would make these odds worse.
    if abs(masks.mean() - 0.5) < 0.05:
        check_independent(masks)
        # A fair shuffle does this to some row with chance 40 * 2 * 0.525**34 < 1e-7.
        for row in np.flatnonzero((masks == masks[0]).all(axis=0)):
            raise Wrong(f"Row {row} lands in the same set whatever the seed.", ROW_LEFT_OUT)


ONCE = f"split_train_test({NUMBERED}, test_size, seed)"
BY_SHARE = f"[split_train_test({NUMBERED}, share, 0) for share in shares]"
BY_SEED = f"[{ONCE} for seed in seeds]"


def sized(code, check, n, **inputs):
    return case(code, part="sizes", check=check, rows=range(n), **inputs)


def shuffled(check, seeds):
    return case(BY_SEED, part="random", check=check, rows=range(40), test_size=0.5, seeds=seeds)


EXAMPLES = [
    sized(ONCE, two_sizes, 10, test_size=0.3, seed=1),
    sized(BY_SHARE, two_sizes_by_share, 40, shares=[0.125, 0.6, 0.85]),
    sized(BY_SEED, two_sizes_by_seed, 101, test_size=0.45, seeds=[0, 1, 2, 3]),
    case(part="rows", check=two_rows, **numbered(8, 2), test_size=0.25, seed=1),
    *[case(part="rows", check=two_rows, **data, test_size=0.5, seed=2) for data in small_data(13)],
    shuffled(two_random, [1, 0, 2, 0, 1]),
    shuffled(two_well_mixed, MANY_SEEDS),
]


def cases(rng):
    def seed():
        return int(rng.integers(100, 10**6))

    yield sized(ONCE, two_sizes, 59, test_size=0.05, seed=seed())
    yield sized(BY_SHARE, two_sizes_by_share, 499, shares=[0.125, 1 / 3])
    for data, share in zip(varied_data(rng, 22), [0.2, 0.35, 0.7], strict=True):
        yield case(part="rows", check=two_rows, **data, test_size=share, seed=seed())
    yield case(part="rows", check=two_rows, **numbered(50, 1), test_size=0.2, seed=0)
    yield shuffled(two_random, [again := seed(), seed(), again])
