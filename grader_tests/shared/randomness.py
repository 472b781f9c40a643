"""Checks that held-out rows are chosen at random, by the seed. For splits and for folds.

A choice of rows is a mask over the data. Every case has at least 6e10 equally likely masks, so a
fair shuffle repeats one, or draws one of the few unbroken blocks, in under 1 run in 10 million.
"""

import numpy as np

from regcourse.questions import Wrong, numbers

NOT_SEEDED = (
    "The same seed must give the same result. Does the generator that does your shuffling "
    "start afresh from `seed` in every call?"
)
SEED_ZERO = "Seed 0 behaves unlike other seeds. What does Python make of 0 in an `if` or an `or`?"
SEED_IGNORED = "Every seed holds out the same rows. Does your choice of rows depend on `seed`?"
NOT_SHUFFLED = (
    "Data often arrives sorted, so a block of neighbouring rows is no fair sample. "
    "Are the rows shuffled before you cut, and does the cut use the shuffled order?"
)

BY_PATTERN = "The rows are picked by a pattern. Is every row's place drawn by a full shuffle?"

# 42 is the usual stand-in for a seed of 0 that is taken for no seed.
MANY_SEEDS = [*range(33), 42]


def check_repeatable(results, seeds):
    first, unsteady = {}, set()
    for seed, result in zip(seeds, results, strict=True):
        if first.setdefault(seed, result) != result:
            unsteady.add(seed)
    if unsteady:
        hint = SEED_ZERO if unsteady == {0} else NOT_SEEDED
        raise Wrong(f"Two calls with seed {max(unsteady)} gave different results.", hint)


def check_scattered(masks, seeds, name):
    by_seed = dict(zip(seeds, masks, strict=True))
    blocks = [seed for seed, mask in by_seed.items() if np.count_nonzero(np.diff(mask)) <= 2]
    if not all(mask.any() for mask in masks):
        raise Wrong(f"No row of the data is in {name} alone.")
    if blocks:
        hint = SEED_ZERO if blocks == [0] else NOT_SHUFFLED
        raise Wrong(f"With seed {blocks[0]}, {name} is one unbroken block of rows.", hint)


def check_shuffled(masks, seeds, name):
    """Each seed's mask is scattered, and unlike that of any other seed."""
    check_scattered(masks, seeds, name)
    by_seed, seeds_by_choice = dict(zip(seeds, masks, strict=True)), {}
    for seed, mask in by_seed.items():
        seeds_by_choice.setdefault(mask.tobytes(), []).append(seed)
    for alike in seeds_by_choice.values():
        if len(alike) > 1:
            hint = SEED_IGNORED if len(seeds_by_choice) == 1 else ""
            if alike[0] == 0 and len(seeds_by_choice) == len(by_seed) - 1 > 2:
                hint = SEED_ZERO
            raise Wrong(f"Seeds {alike[0]} and {alike[1]} put the same rows in {name}.", hint)


def row_masks(row_lists, n):
    """One mask over n rows for each list of row numbers."""
    masks = np.zeros((len(row_lists), n), dtype=bool)
    for mask, rows in zip(masks, row_lists, strict=True):
        mask[:] = (np.arange(n)[:, None] == numbers(rows, (None,), "Each set of rows")).any(axis=1)
    return masks


def check_independent(masks):
    """No two rows always land on the same side, or always on opposite sides."""
    # For 40 rows in halves and 34 seeds: 780 pairs * (0.513**34 + 0.49**34) < 2e-7.
    sides = np.where(masks, 1.0, -1.0)
    tied = np.argwhere(np.triu(np.abs(sides.T @ sides) == len(masks), 1))
    if len(tied):
        one, other = tied[0]
        raise Wrong(
            f"Whatever the seed, where row {one} goes settles where row {other} goes. "
            "In a full shuffle, any two rows are sometimes together and sometimes apart.",
            BY_PATTERN,
        )
