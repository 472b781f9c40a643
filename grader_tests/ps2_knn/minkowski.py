"""minkowski: its cases, known mistakes and right variants."""

from scipy.spatial.distance import minkowski

from .distance_steps import CANCELS, EXAMPLE_PAIRS, distance, distance_steps, pairs, points

ODD_POWER = "Only an even power removes a gap's sign. What removes it for any p?"
WHOLE_P = "p is cut down to a whole number. It may be 1.5: does anything need an integer?"

# Integer gaps stay small enough for their powers to fit in 64 bits.
EXAMPLES = [
    points(a, b, p=p) for (a, b), p in zip(EXAMPLE_PAIRS, [2, 3, 1.5, 2.5, 1, 4, 3], strict=True)
]


def cases(rng):
    yield from (points(a, b, p=p) for (a, b), p in zip(pairs(rng), [5, 4, 1.25, 2], strict=True))
    for p in (3.0, 7, float(rng.uniform(1.05, 1.45))):
        yield points(rng.integers(1, 9, 3) * [1, -1, 1], [-3, 4, 11], p=p)
    # A large p is close to the largest gap, but not equal to it.
    yield points([1.5, -0.25, 0.5], [-0.5, 1.7, 0.0] + rng.uniform(0, 0.01, 3), p=60)


STEPS = distance_steps(
    "$size ** $power", "total ** $root", size="np.abs(gap)", power="p", root="(1 / p)"
)
slip = STEPS.slip

MINKOWSKI = distance(
    "minkowski(a, b, p)",
    minkowski,
    STEPS,
    examples=EXAMPLES,
    cases=cases,
    mistakes=[
        *[slip(ODD_POWER, size=gap) for gap in ("gap", "(-gap)")],
        *[slip(ODD_POWER, size=gap, total="abs(used.sum())") for gap in ("gap", "(-gap)")],
        slip(ODD_POWER, terms="[g**p for g in gap.tolist()]", total="sum(used.tolist())"),
        *[
            slip(
                "The sign is removed after the power, too late for a fractional p. "
                "Which goes first?",
                terms=f"np.abs({gap} ** $power)",
            )
            for gap in ("gap", "(-gap)")
        ],
        slip("No root is taken of the powers. Which step undoes a power p?", root="1"),
        slip("The root is always a square root. Which root undoes a power p?", root="0.5"),
        slip("The gaps are always squared. Which power should they be raised to?", power="2"),
        slip("The gaps are never raised to a power. Which one?", power="1"),
        slip("The sum is divided by p. In `** 1/p`, which operator acts first?", root="1 / p"),
        slip(
            "1 // p is rounded down to a whole number. Which division keeps fractions?",
            root="(1 // p)",
        ),
        slip("The sum is raised to the power p again. Which exponent undoes p?", root="p"),
        slip("The exponent is -p. Which exponent takes a p-th root?", root="-float(p)"),
        slip("The gaps are multiplied by p. How is a power written?", terms="$size * p"),
        slip(
            "The power and the root have changed places. Which belongs inside the sum?",
            power="(1 / p)",
            root="p",
        ),
        slip(WHOLE_P, power="int(p)", root="(1 / int(p))"),
        slip(
            "The gaps count by their plain size whatever p is. Do you raise each to the power p "
            "before the sum, and take the root only after it?",
            power="1",
            root="1",
        ),
        slip(
            "The distance is Euclidean whatever p is. Where should that argument appear?",
            power="2",
            root="0.5",
        ),
        slip(
            "Every p is treated as either 1 or 2. Can one formula cover them all?",
            power="(1 if p == 1 else 2)",
            root="(1 if p == 1 else 0.5)",
        ),
        slip(
            "Each point is raised to p before subtracting. Which goes first?",
            terms="np.abs(a**p - b**p)",
        ),
        slip("The root is always a cube root. Which root undoes a power p?", root="(1 / 3)"),
        slip(
            "A root is taken of the running total again and again. Is it inside your loop?",
            total="[t := 0, *[t := (t + term) ** (1 / p) for term in used]][-1] ** p",
        ),
        slip(CANCELS, terms="gap", finish="np.abs(total)"),
    ],
    variants=[
        "return np.linalg.norm(a - b, ord=p)",
        """
        import math
        return math.pow(math.fsum(math.pow(abs(u - v), p) for u, v in zip(a, b)), 1 / p)
        """,
        """
        if p == 1:
            return manhattan(a, b)
        if p == 2:
            return euclidean(a, b)
        return np.power(np.power(np.abs(b - a), p).sum(), 1.0 / p)
        """,
        """
        gaps = np.abs(a - b)
        top = gaps.max()
        return top * np.sum((gaps / top) ** p) ** (1 / p) if top else 0
        """,
    ],
)
