"""What the three distances share: their inputs, their steps and the slips in them."""

import numpy as np

from regcourse.checks.verdict import CHANGED, FROM_SCRATCH
from regcourse.questions import Mistake, Question, Steps, case

from ..shared.slips import SIGNS_FIRST, endings, loop_hints

TWO_ONLY = "Only two coordinates are used. How can your code cover any number of them?"
CANCELS = "The gaps are added up while they still have signs, so they cancel. Which step is first?"


def points(a, b, **p):
    return case(a=np.array(a), b=np.array(b), **p)


EXAMPLE_PAIRS = [
    ([1, 2], [4, 6]),
    ([2, -1, 5], [-1, 3, 4]),
    ([0.5, 2.25, -1.0, 4.0], [1.75, -0.5, -1.125, 6.0]),
    ([-1.25], [3.5]),
    # Repeated gaps, a zero gap, and integers beside floats.
    ([0, 3, 3, -2, 5], [2.5, 0.5, 5.5, -2.0, -4.0]),
    # So close together that rounding or np.isclose shows.
    ([0.3, -0.8, 0.55], [0.3001234, -0.8004567, 0.5497895]),
    ([4, -7], [4, -7]),
]


def pairs(rng):
    def signed(n, low, high):
        return rng.uniform(low, high, n) * np.resize([1, -1], n)

    yield signed(3, 0.1, 3), [-2, 7, 0]
    far = signed(3, 500, 900)
    yield far, far - rng.uniform(1, 9, 3)
    # Positive, so that misplaced squares give numbers that tell them apart, not NaN.
    yield rng.uniform(2, 3, 4), rng.uniform(0.2, 0.9, 4)
    yield rng.normal(0, 5, 40), rng.normal(1, 5, 40)


def fixed_power_cases(rng):
    yield from (points(a, b) for a, b in pairs(rng))
    # Integers whose squared gaps overflow 32 bits.
    yield points(rng.integers(200_000, 300_000, 2), rng.integers(-90_000, 0, 2))


def distance_steps(terms, finish, **others):
    return Steps(
        """
        gap = $gap
        used = np.asarray($terms)[$coordinates]
        total = $total
        score = $finish
        $end
        """,
        gap="a - b",
        terms=terms,
        coordinates=":",
        total="used.sum()",
        finish=finish,
        end="return score",
        **others,
    )


def distance(signature, reference, steps, *, examples, cases, mistakes, variants):
    """A question with its own mistakes, and then those that spoil any distance."""
    slip = steps.slip
    arguments = signature[signature.index("(") :]
    library = f"from scipy.spatial.distance import {reference.__name__} as f\nreturn f{arguments}"
    common = [
        slip(
            "The coordinates are averaged. Does the formula divide by their number?",
            total="used.mean()",
        ),
        slip(
            "This is one value per coordinate. Which step turns them into a single number?",
            total="used",
        ),
        slip("Only the widest gap counts. What about the others?", total="used.max()"),
        *[slip(hint, coordinates=kept) for kept, hint in loop_hints("coordinate").items()],
        slip(TWO_ONLY, coordinates=":2"),
        slip(TWO_ONLY, coordinates="[0, 1]"),
        *endings(steps),
        slip(
            "Only three coordinates are used. How can your code cover any number?", coordinates=":3"
        ),
        slip("The total does not start from 0. What is added to it?", total="1 + used.sum()"),
        slip("Each gap loses its decimals. Does it need `int`?", gap="np.trunc(a - b)"),
        slip("The two points are added. Which operation gives the gap between them?", gap="a + b"),
        slip(SIGNS_FIRST, gap="np.abs(a) - np.abs(b)"),
        slip(
            "The coordinates lose their decimals on the way. Which step turns them into integers?",
            gap="a.astype(int) - b.astype(int)",
        ),
        slip(
            "Every coordinate of a is compared with every coordinate of b. "
            "How do you walk through the two side by side?",
            gap="np.subtract.outer(a, b).ravel()",
        ),
        Mistake(CHANGED, f"a -= b\n{steps.code(gap='a')}"),
        Mistake(FROM_SCRATCH.format("SciPy"), library),
    ]
    return Question(
        signature,
        from_scratch=True,
        reference=reference,
        examples=examples,
        cases=cases,
        mistakes=[*mistakes, *common],
        variants=variants,
    )
