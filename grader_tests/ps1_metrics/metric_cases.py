"""The inputs of the five metrics."""

import numpy as np

from regcourse.questions import case


def pair(y_true, y_pred):
    return case(y_true=np.array(y_true), y_pred=np.array(y_pred))


# These suit every metric: no target is zero, and the targets vary.
EXAMPLES = [
    # Both signs, the largest miss in each direction, decimals, and a negative target.
    pair([1.5, -2.0, 4.0, 8.75], [2.25, -4.5, 3.0, 15.25]),
    pair([9, -3, 6], [2, -1, 7]),
    # Integer targets that repeat, as do a pair and a miss. The worst miss is in the middle.
    pair([2, 2, 2, 7, -1], [0.5, 0.5, 4.75, 5.5, -1.0]),
    # Small targets, missed by so little that rounding or np.isclose shows.
    pair([0.3, -0.8, 0.55], [0.3001234, -0.8004567, 0.5497891]),
    pair([4, -7], [4, -7]),
]
ONE_SAMPLE = pair([-1.25], [3.5])
ZERO_TARGET = pair([0.0, -2.0, 0.0, 3.0], [5.5, -1.5, 0.0, 1.0])


def signed(rng, n, low, high):
    """Sizes from low to high, with alternating signs."""
    return rng.uniform(low, high, n) * np.resize([1, -1], n)


def shared_cases(rng):
    # The worst miss is first and too high; then last and too low.
    whole = signed(rng, 5, 3, 40).astype(int)
    yield pair(whole, whole + [rng.integers(11, 20), -3, 0, 4, -1])
    yield pair(whole, whole + np.append(signed(rng, 4, 0.1, 2), -rng.uniform(5, 9)))
    # Float targets with integer predictions, one of them zero.
    yield pair(signed(rng, 4, 0.2, 3), [2, 0, -1, -4])
    # Negative targets, all predicted too high: far worse than their mean.
    negative = -np.arange(1, 7) - rng.uniform(0, 0.5, 6)
    yield pair(negative, negative + rng.uniform(8, 12, 6))
    # Prices: large integers whose squared misses overflow 32 bits, all predicted too low.
    prices = rng.integers(300_000, 900_000, 4)
    yield pair(prices, prices - rng.integers(50_000, 90_000, 4))
    # A long array whose worst miss is near the end.
    long = signed(rng, 131, 1, 50)
    yield pair(long, long + rng.normal(0, 3, 131) + 40 * (np.arange(131) == 127))


def error_cases(rng):
    """For RMSE, MAE and the maximum error, which take any targets."""
    yield from shared_cases(rng)
    # Positive and small, so that misplaced squares give numbers that tell them apart, not NaN.
    yield pair(rng.uniform(2, 3, 3), rng.uniform(0.2, 0.9, 3))
    yield pair([4.0, 4.0, 4.0], 4 + signed(rng, 3, 1, 3))


def mape_cases(rng):
    yield from shared_cases(rng)
    # Misses many times the size of their targets.
    yield pair(signed(rng, 3, 0.03, 0.09), signed(rng, 3, 5, 20))


def r2_cases(rng):
    yield from shared_cases(rng)
    yield pair([-3, 4], signed(rng, 2, 1, 2))
    # The mean baseline scores 0.
    targets = signed(rng, 6, 10, 30)
    yield pair(targets, np.full(6, targets.mean()))
