"""The three distances: their cases, known mistakes and right variants."""

import numpy as np
from scipy.spatial import distance

from regcourse.checks.verdict import CHANGED, FROM_SCRATCH, NO_RETURN
from regcourse.questions import Mistake, Question, case

ROUNDED = "This is the right value, rounded. Return it in full, and round only when you print."
TRUNCATED = "The coordinates lose their decimals on the way. Which step turns them into integers?"
LAST_SKIPPED = "The last coordinate is left out. Where does your loop or slice stop?"
FIRST_SKIPPED = "The first coordinate is left out. At which index does Python start counting?"
FIRST_ONLY = "Only the first coordinate counts. Do you return before your loop has finished?"
LAST_ONLY = "Only the last coordinate counts. Does your loop add to its total, or overwrite it?"
TWO_ONLY = "Only two coordinates are used. How can your code cover any number of them?"
ADDED = "The two points are added. Which operation gives the gap between them?"
SIGNS_FIRST = "The signs are removed before subtracting. What should the bars enclose?"
CANCELS = "The gaps are added up while they still have signs, so they cancel. Which step is first?"
MEAN = "The coordinates are averaged. Does the formula divide by their number?"
NOT_SUMMED = "This is one value per coordinate. Which step turns them into a single number?"
ROOT_INSIDE = "A root taken of each term just undoes its power. Should it come after the sum?"
CARET = "In Python, ^ is not a power. Which operator is?"


def points(a, b, **p):
    return case(a=np.array(a), b=np.array(b), **p)


def pairs(rng):
    def signed(n, low, high):
        return rng.uniform(low, high, n) * np.resize([1, -1], n)

    whole = signed(4, 2, 12).astype(int)
    yield whole, whole
    yield [-1.25], [rng.integers(2, 9) + 0.5]
    # Repeated gaps, a zero gap, and values that the two points share.
    yield [0, 3, 3, -2, 5], [3, 0, 6, -2, -4]
    yield whole, signed(4, 0.1, 3)
    yield signed(3, 0.1, 3), [-2, 7, 0]
    # So close together that rounding or np.isclose shows.
    small = signed(4, 0.2, 0.9)
    yield small, small + np.array([1, -2, 4, -1]) / 7000
    far = signed(3, 500, 900)
    yield far, far - rng.uniform(1, 9, 3)
    yield rng.normal(0, 5, 40), rng.normal(1, 5, 40)


def fixed_power_cases(rng):
    yield from (points(a, b) for a, b in pairs(rng))
    # Integers whose squared gaps overflow 32 bits.
    yield points(rng.integers(200_000, 300_000, 2), rng.integers(-90_000, 0, 2))


def minkowski_cases(rng):
    # Integer gaps stay small enough for their powers to fit in 64 bits.
    powers = [3, 2.5, 1.5, 1, 5, 1.25, 4, 2]
    yield from (points(a, b, p=p) for (a, b), p in zip(pairs(rng), powers, strict=True))
    for p in (2, 3.0, 7, float(rng.uniform(1.05, 1.45))):
        yield points(rng.integers(1, 9, 3) * [1, -1, 1], [-3, 4, 11], p=p)
    # A large p is close to the largest gap, but not equal to it.
    yield points([1.5, -0.25, 0.5], [-0.5, 1.7, 0.0] + rng.uniform(0, 0.01, 3), p=60)


def question(signature, reference, formula, *, examples, cases, mistakes, variants):
    """A question with its own mistakes, and the slips that spoil any right `formula`.

    Here a mistake is a hint and an expression, in which `gap` stands for a - b.
    """

    def returning(expression, gap="a - b"):
        return f"gap = {gap}\nreturn {expression}"

    arguments = signature[signature.index("(") :]
    slips = [
        *[(ROUNDED, returning(f"round({formula}, {digits})")) for digits in range(1, 7)],
        (TRUNCATED, returning(formula, "a.astype(int) - b.astype(int)")),
        (LAST_SKIPPED, returning(formula, "(a - b)[:-1]")),
        (FIRST_SKIPPED, returning(formula, "(a - b)[1:]")),
        (FIRST_ONLY, returning(formula, "(a - b)[:1]")),
        (LAST_ONLY, returning(formula, "(a - b)[-1:]")),
        (TWO_ONLY, returning(formula, "(a - b)[:2]")),
        (TWO_ONLY, returning(formula, "np.array([a[0] - b[0], a[1] - b[1]])")),
        (ADDED, returning(formula, "a + b")),
        (SIGNS_FIRST, returning(formula, "np.abs(a) - np.abs(b)")),
        (NO_RETURN, f"gap = a - b\nprint({formula})"),
        (CHANGED, f"a -= b\n{returning(formula, 'a')}"),
        (
            FROM_SCRATCH.format("SciPy"),
            f"from scipy.spatial.distance import {reference.__name__} as f\nreturn f{arguments}",
        ),
    ]
    own = [(hint, returning(expression)) for hint, expression in mistakes]
    return Question(
        signature,
        from_scratch=True,
        reference=reference,
        examples=examples,
        cases=cases,
        mistakes=[Mistake(hint, code) for hint, code in own + slips],
        variants=variants,
    )


PLANE = [1, 2], [4, 6]
SPACE = [2, -1, 5], [-1, 3, 4]
DECIMALS = [0.5, 2.25, -1.0, 4.0], [1.75, -0.5, -1.125, 6.0]

EUCLIDEAN = question(
    "euclidean(a, b)",
    distance.euclidean,
    "np.sqrt(np.sum(gap**2))",
    examples=[points(*PLANE), points(*SPACE), points(*DECIMALS)],
    cases=fixed_power_cases,
    mistakes=[
        ("That is the squared distance. Which step comes last?", "np.sum(gap**2)"),
        (CANCELS, "np.sqrt(np.sum(gap) ** 2)"),
        (f"That is the Manhattan distance. {ROOT_INSIDE}", "np.sum(np.sqrt(gap**2))"),
        (MEAN, "np.sqrt(np.mean(gap**2))"),
        (NOT_SUMMED, "np.sqrt(gap**2)"),
        ("The gaps are never squared. What happens to each before the sum?", "np.sqrt(gap.sum())"),
        (
            "The gaps are never squared. What happens to each before the sum?",
            "np.sqrt(np.abs(gap).sum())",
        ),
        (
            "That is half the squared distance. In `** 1/2`, which operator acts first?",
            "np.sum(gap**2) ** 1 / 2",
        ),
        (
            "This subtracts squares instead of squaring a difference. Which step goes first?",
            "np.sqrt(np.sum(a**2 - b**2))",
        ),
        (
            "This compares the points' distances from the origin. How far apart are they?",
            "abs(np.linalg.norm(a) - np.linalg.norm(b))",
        ),
        (CARET, "np.sqrt(np.sum(gap ^ 2))"),
    ],
    variants=[
        "return np.linalg.norm(b - a)",
        "import math\nreturn math.dist(a, b)",
        "return np.sqrt(a @ a - 2 * a @ b + b @ b)",
        """
        total = 0
        for i in range(len(a)):
            total += (a[i] - b[i]) * (a[i] - b[i])
        return total**0.5
        """,
    ],
)

NO_ABS = "The gaps keep their signs. Can a distance be shortened by walking backwards?"

MANHATTAN = question(
    "manhattan(a, b)",
    distance.cityblock,
    "np.sum(np.abs(gap))",
    examples=[points(*PLANE), points(*SPACE), points(*DECIMALS)],
    cases=fixed_power_cases,
    mistakes=[
        (NO_ABS, "np.sum(gap)"),
        (NO_ABS, "np.sum(-gap)"),
        (CANCELS, "np.abs(np.sum(gap))"),
        (SIGNS_FIRST, "np.sum(np.abs(a) - np.abs(b))"),
        (MEAN, "np.mean(np.abs(gap))"),
        (NOT_SUMMED, "np.abs(gap)"),
        ("That is the longest leg of the trip. What about the others?", "np.max(np.abs(gap))"),
        ("That is the straight line. How far does a taxi drive?", "np.linalg.norm(gap)"),
        ("There is a root too many. Was anything squared?", "np.sqrt(np.sum(np.abs(gap)))"),
        ("The gaps are squared. How else can a gap lose its sign?", "np.sum(gap**2)"),
    ],
    variants=[
        "return np.linalg.norm(a - b, ord=1)",
        "return sum(abs(p - q) for p, q in zip(a.tolist(), b.tolist()))",
        "return (np.maximum(a, b) - np.minimum(a, b)).sum()",
        "return sum(euclidean(a[i : i + 1], b[i : i + 1]) for i in range(len(a)))",
    ],
)

POWERS = "np.sum(np.abs(gap) ** p)"
ODD_POWER = "Only an even power removes a gap's sign. What removes it for any p?"
P_IGNORED = "The result is the same whatever p is. Where should that argument appear?"

MINKOWSKI = question(
    "minkowski(a, b, p)",
    distance.minkowski,
    f"{POWERS} ** (1 / p)",
    examples=[points(*PLANE, p=2), points(*SPACE, p=3), points(*DECIMALS, p=1.5)],
    cases=minkowski_cases,
    mistakes=[
        *[
            (
                ODD_POWER,
                f"{total} ** (1 / p)",
            )
            for gap in ("gap", "(-gap)")
            for total in (f"np.sum({gap}**p)", f"abs(np.sum({gap}**p))")
        ],
        (ODD_POWER, "sum(g**p for g in gap.tolist()) ** (1 / p)"),
        (
            "The sign is removed after the power, too late for a fractional p. Which goes first?",
            "np.sum(np.abs(gap**p)) ** (1 / p)",
        ),
        ("That is the sum of the powers. Which step undoes the power?", POWERS),
        ("The root is always a square root. Which root undoes a power p?", f"np.sqrt({POWERS})"),
        (
            "The gaps are always squared. Which power should they be raised to?",
            "np.sum(gap**2) ** (1 / p)",
        ),
        ("The gaps are never raised to a power. Which one?", "np.sum(np.abs(gap)) ** (1 / p)"),
        (
            "The sum is divided by p. In `** 1/p`, which operator acts first?",
            f"{POWERS} ** 1 / p",
        ),
        (
            "1 // p is rounded down to a whole number. Which division keeps fractions?",
            f"{POWERS} ** (1 // p)",
        ),
        (
            "The power and the root have changed places. Which belongs inside the sum?",
            "np.sum(np.abs(gap) ** (1 / p)) ** p",
        ),
        (
            "p is cut down to a whole number. It may be 1.5: does anything need an integer?",
            "np.sum(np.abs(gap) ** int(p)) ** (1 / int(p))",
        ),
        (
            "This is the Manhattan distance whatever p is. Do you raise each gap to the power p "
            "before the sum, and take the root after it?",
            "np.sum(np.abs(gap))",
        ),
        (P_IGNORED, "np.linalg.norm(gap)"),
        (
            "Every p is treated as either 1 or 2. Can one formula cover them all?",
            "np.linalg.norm(gap, 1 if p == 1 else 2)",
        ),
        (MEAN, "np.mean(np.abs(gap) ** p) ** (1 / p)"),
        (CANCELS, "np.abs(np.sum(gap))"),
        (NOT_SUMMED, "np.abs(gap)"),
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
