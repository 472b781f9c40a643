"""euclidean and manhattan: their known mistakes and right variants."""

from scipy.spatial.distance import cityblock, euclidean

from regcourse.questions import Mistake

from ..shared.slips import CARET, HALVED, SIGNS_FIRST, SQUARES_FIRST
from .distance_steps import (
    CANCELS,
    EXAMPLE_PAIRS,
    distance,
    distance_steps,
    fixed_power_cases,
    points,
)

EXAMPLES = [points(a, b) for a, b in EXAMPLE_PAIRS]
NOT_SQUARED = "The gaps are never squared. What happens to each before the sum?"
NO_ABS = "The gaps keep their signs. Can a distance be shortened by walking backwards?"

LINE = distance_steps("gap**2", "np.sqrt(total)")

EUCLIDEAN = distance(
    "euclidean(a, b)",
    euclidean,
    LINE,
    examples=EXAMPLES,
    cases=fixed_power_cases,
    mistakes=[
        LINE.slip(
            "No root is taken of the squares. Which step comes last?",
            finish="total",
            alone="This is the squared distance.",
        ),
        LINE.slip(CANCELS, terms="gap", finish="np.abs(total)"),
        LINE.slip(
            "The gaps count by their plain size, as in the Manhattan distance. Is each one "
            "squared, and is the root taken only after the sum?",
            terms="np.abs(gap)",
            finish="total",
        ),
        *[LINE.slip(NOT_SQUARED, terms=terms) for terms in ("gap", "-gap", "np.abs(gap)")],
        LINE.slip(HALVED, finish="total**1 / 2"),
        LINE.slip("The sum is squared once more. Which step undoes a square?", finish="total**2"),
        LINE.slip(SQUARES_FIRST, terms="a**2 - b**2"),
        LINE.slip(SQUARES_FIRST, terms="b**2 - a**2"),
        LINE.slip("Only one point is squared. Where do the parentheses belong?", terms="a - b**2"),
        *[
            LINE.slip("The gaps are doubled, not squared. How is a power written?", terms=terms)
            for terms in ("gap * 2", "-gap * 2")
        ],
        LINE.slip(
            "A root is taken of the running total again and again. Is it inside your loop?",
            total="[t := 0, *[t := np.sqrt(t + term) for term in used]][-1] ** 2",
        ),
        Mistake(
            "This compares the points' distances from the origin. How far apart are they?",
            "return abs(np.linalg.norm(a) - np.linalg.norm(b))",
        ),
        LINE.slip(CARET, terms="gap ^ 2"),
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

TAXI = distance_steps("np.abs(gap)", "total")

MANHATTAN = distance(
    "manhattan(a, b)",
    cityblock,
    TAXI,
    examples=EXAMPLES,
    cases=fixed_power_cases,
    mistakes=[
        TAXI.slip(NO_ABS, terms="gap"),
        TAXI.slip(NO_ABS, terms="-gap"),
        TAXI.slip(CANCELS, terms="gap", finish="np.abs(total)"),
        TAXI.slip(SIGNS_FIRST, terms="np.abs(a) - np.abs(b)"),
        TAXI.slip(SIGNS_FIRST, terms="np.abs(b) - np.abs(a)"),
        TAXI.slip(
            "This measures the straight, Euclidean line. How far does a taxi drive?",
            terms="gap**2",
            finish="np.sqrt(total)",
        ),
        TAXI.slip("There is a root too many. Does a taxi need one?", finish="np.sqrt(total)"),
        TAXI.slip("The gaps are squared. How else can a gap lose its sign?", terms="gap**2"),
    ],
    variants=[
        "return np.linalg.norm(a - b, ord=1)",
        "return sum(abs(p - q) for p, q in zip(a.tolist(), b.tolist()))",
        "return (np.maximum(a, b) - np.minimum(a, b)).sum()",
        "return sum(euclidean(a[i : i + 1], b[i : i + 1]) for i in range(len(a)))",
    ],
)
