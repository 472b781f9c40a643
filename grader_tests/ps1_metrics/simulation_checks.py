"""The properties of simulated sine data, whichever generator drew it.

Each statistical bound rejects a right answer with a chance below 1e-7, given beside it. All the
bounds of all the cases together stay below 3e-7.
"""

import numpy as np

from regcourse.checks.values import as_array
from regcourse.checks.verdict import NO_RETURN
from regcourse.questions import Wrong, items, numbers

SWAPPED = "The two arrays come back in the wrong order. Which one is first?"
TWO_ARRAYS = "Exactly two arrays are asked for. What does your `return` line list?"
SAME_X = (
    "Every sample has the same X. Is each drawn anew, from one generator, over the whole range?"
)
SAMPLES = "The number of samples is not the one asked for. Does each draw get its size from n?"
FLAT_X = "X is a flat list, but models expect a table. How do you give it one column?"
ROW_X = "X has one row and n columns. Which way round should a table of n samples be?"
COLUMN_Y = "y has the shape of X. How do you turn one column into a flat array?"
SQUARE_Y = "Adding a flat array to a column makes a square table. Which of the two needs reshaping?"
RANGE = "X does not span the stated range. Is it drawn uniformly, and between which two ends?"
WHOLE_X = "X takes only a handful of values. Are you drawing integers rather than real numbers?"
GRID = "X is not drawn at random. Does it come from your seeded generator?"
COSINE = "The signal is a cosine. Which wave is asked for?"
DEGREES = "The sine treats X as degrees. X is in radians already."
NO_NOISE = "y is the pure signal. Where is the noise added?"
STRETCHED = "The sine is taken of 2π times X. X already covers the whole range."
NO_SINE = "y follows X itself. Where is the sine taken?"
MULTIPLIED = "Without noise, y is 0. Is the noise added to the sine, or multiplied with it?"
INSIDE = "However large sd is, y stays near the wave. Is the noise added after the sine is taken?"
ONE_DRAW = "Every sample has the same noise. How many values do you ask the generator for?"
SD_SQUARED = "The noise has spread sd squared. Does the generator want a variance?"
SD_ROOT = "The noise has the root of sd as its spread. Is sd a variance?"
SD_AS_MEAN = "sd has become the mean of the noise. Is it given to the generator as the spread?"
SD_IGNORED = "The noise is equally large whatever sd is. Where do you use that argument?"
NOT_NORMAL = "y - sin(X) is not bell-shaped. Is the noise drawn from a normal, and simply added?"
UNSEEDED = (
    "The seed does not control the draws. Do they come after it, from the generator it seeds?"
)
HALF_SEEDED = "Only one of the two draws follows the seed. Do both use the same seeded generator?"
FIXED_SEED = "Changing the seed changes nothing. Does your generator get the argument `seed`?"
SEED_ZERO = "Only seed 0 goes wrong. What do `if` and `or` make of the number 0?"


def two_arrays(result):
    if result is None:
        raise Wrong("It should return X and y.", NO_RETURN)
    if not isinstance(result, list) or len(result) != 2:
        raise Wrong("It should return X and y.", TWO_ARRAYS)
    X, y = map(as_array, result)
    if X is None or y is None or not X.size or not y.size:
        raise Wrong("X and y should both be arrays of numbers.")
    return X, y


def shaped(result, n):
    X, y = two_arrays(result)
    if (X.shape, y.shape) == ((n,), (n, 1)):
        raise Wrong(f"X should have shape {y.shape} and y shape {X.shape}.", SWAPPED)
    if X.size == y.size != n:
        raise Wrong(f"There should be {n} samples, not {X.size}.", SAMPLES)
    return X, y


def column_in_range(result, n, **_):
    X, y = shaped(result, n)
    if X.shape == (n,):
        raise Wrong(f"X should have shape {(n, 1)}, not {X.shape}.", FLAT_X)
    if X.shape == (1, n):
        raise Wrong(f"X should have shape {(n, 1)}, not {X.shape}.", ROW_X)
    if np.abs(numbers(X, (n, 1), "X")).max() > 6.284:
        raise Wrong("X should lie between -2π and 2π, about ±6.283.", RANGE)


def uniform(result, n, **_):
    summary = items(result, 4)
    low, high, distinct = numbers(summary[:3], (3,), "The summary of X")
    counts = numbers(summary[3], (20,))
    if distinct < 0.98 * n:
        hint = WHOLE_X if 10 <= distinct <= 15 and low % 1 == high % 1 == 0 else ""
        hint = SAME_X if distinct == 1 else hint
        raise Wrong(f"X should hold {n} different values, but holds {distinct:.0f}.", hint)
    # No draw falls in the last 20/n of the range with chance exp(-20) = 2e-9, at each end.
    near_end = 2 * np.pi * (1 - 40 / n)
    if not (near_end < -low < 6.284 and near_end < high < 6.284):
        raise Wrong(f"X runs from {low:.3f} to {high:.3f}; expected about ±6.283.", RANGE)
    # Chi-squared with 19 degrees of freedom is below 1.5 with chance 3e-8, above 85 with 3e-10.
    unevenness = np.sum((counts - n / 20) ** 2) / (n / 20)
    if unevenness < 1.5:
        raise Wrong("X is spread more evenly than random draws ever are.", GRID)
    if unevenness > 85:
        raise Wrong(f"Each twentieth of the range should hold about {n // 20} values of X.")


def flat_targets(result, n, **_):
    X, y = shaped(result, n)
    if y.shape in ((n, 1), (n, n)):
        hint = COLUMN_Y if y.shape == (n, 1) else SQUARE_Y
        raise Wrong(f"y should have shape {(n,)}, not {y.shape}.", hint)
    return numbers(X.ravel(), (n,), "X"), numbers(y, (n,), "y")


def pure_signal(result, n, **_):
    x, y = flat_targets(result, n)
    if np.abs(y - np.sin(x)).max() > 1e-6:
        signals = {COSINE: np.cos(x), DEGREES: np.sin(np.radians(x)), NO_SINE: x, MULTIPLIED: 0}
        signals[STRETCHED] = np.sin(2 * np.pi * x)
        hint = next((hint for hint, signal in signals.items() if np.allclose(y, signal)), "")
        raise Wrong("With sd = 0 there is no noise, so y should equal sin(X).", hint)


def noise_size(result, n, sds, **_):
    means, spreads = numbers(result, (2, 2), "The noise's mean and spread").T
    sds = np.array(sds)
    # Six standard errors, for a mean and for a standard deviation: a chance of about 3e-9 each.
    drift, slack = 6 / np.sqrt(n), 6 / np.sqrt(2 * n)
    centred = np.all(np.abs(means) <= drift * spreads)
    if centred and np.allclose(spreads, sds, rtol=slack):
        return
    alike = np.isclose(*spreads, rtol=2 * slack)
    signs = {
        NO_NOISE: np.allclose([means, spreads], 0),
        ONE_DRAW: np.allclose(spreads, 0),
        SD_SQUARED: centred and np.allclose(spreads, sds**2, rtol=slack),
        SD_ROOT: centred and np.allclose(spreads, sds**0.5, rtol=slack),
        SD_AS_MEAN: np.all(np.abs(means - sds) <= drift * spreads + 1e-9),
        SD_IGNORED: centred and alike,
        # The difference of two unrelated sines has a standard deviation of 1.
        INSIDE: centred and abs(spreads[1] - 1) < 0.1 and abs(spreads[0] / sds[0] - 0.7) < 0.1,
        NOT_NORMAL: any(np.allclose(spreads, sds * w / 12**0.5, rtol=slack) for w in (1, 2)),
    }
    if signs[SD_AS_MEAN]:
        signs[ONE_DRAW] = False
    raise Wrong(
        f"For sd = {sds[0]} and {sds[1]}, the noise y - sin(X) should have mean 0 and standard "
        f"deviation sd. Its means are {means[0]:.2f} and {means[1]:.2f}, and its standard "
        f"deviations {spreads[0]:.2f} and {spreads[1]:.2f}.",
        next((hint for hint, shows in signs.items() if shows), ""),
    )


def bell_shaped(result, n, sd, **_):
    spread, typical, largest = numbers(result, (3,), "The summary of the noise")
    if not sd / 10 < spread < sd * 10:
        raise Wrong(f"The noise should have standard deviation {sd}, not {spread:.3g}.")
    # Geary's ratio is 0.798 for normal noise, with standard error 0.2123 / sqrt(n); 6.5 of those
    # have a chance of about 1e-9. Uniform noise gives 0.866, and Laplace noise 0.707.
    odd_ratio = abs(typical / spread - np.sqrt(2 / np.pi)) > 6.5 * 0.2123 / np.sqrt(n)
    # The largest of 3,000 draws is within 2.6 or beyond 7.5 deviations with chance 2e-10.
    if odd_ratio or not 2.6 < largest / spread < 7.5:
        raise Wrong(
            "Normal noise is on average 0.80 standard deviations from its mean, and about 3.7 at "
            f"most. This is {typical / spread:.2f} and {largest / spread:.1f}.",
            NOT_NORMAL,
        )


def independent(result, n, **_):
    distinct, correlation = numbers(result, (2,), "The summary of the noise")
    # The correlation has standard error 1 / sqrt(n); 6.5 of those have a chance below 1e-8.
    if distinct < 0.98 * n or abs(correlation) > 6.5 / np.sqrt(n):
        raise Wrong(
            f"Fresh noise for each sample gives {n} different values, and a mean product of "
            "neighbouring values near 0."
        )


def seeded_draws(X, y):
    """X and the noise. Either is None if it is not random, which is not the seed's fault."""
    x, y = numbers(X.ravel(), (None,), "X"), numbers(y.ravel(), (None,), "y")
    noise = (y - np.sin(x) if len(x) == len(y) else y).round(9)
    is_grid = len(x) > 2 and np.ptp(np.diff(np.sort(x))) < 1e-9 and x.dtype.kind == "f"
    return None if is_grid else x.tolist(), noise.tolist() if np.ptp(noise) > 1e-6 else None


def follows_seed(result, seeds, **_):
    draws = [seeded_draws(*two_arrays(pair)) for pair in items(result, len(seeds))]
    drawn = [side for side in (0, 1) if all(draw[side] is not None for draw in draws)]
    if not drawn:
        raise Wrong("Neither X nor the noise is drawn at random.")
    faults = [
        (seeds[i], seeds[j], [draws[i][side] == draws[j][side] for side in drawn])
        for j in range(len(seeds))
        for i in range(j)
    ]
    faults = [(a, b, same) for a, b, same in faults if set(same) != {a == b}]
    if not faults:
        return
    a, b, same = faults[0]
    if all(0 in fault[:2] for fault in faults):
        hint = SEED_ZERO
    elif len(set(same)) == 2:
        hint = HALF_SEEDED
    elif a == b:
        hint = UNSEEDED
    else:
        hint = FIXED_SEED if all(draw == draws[0] for draw in draws) else ""
    if a == b:
        raise Wrong(f"Two calls with seed {a} gave different data.", hint)
    what = ["X", "noise"][drawn[same.index(True)]]
    raise Wrong(f"Seeds {a} and {b} gave the same {what}.", hint)
