"""nearest_neighbors: its cases, known mistakes and right variants."""

import numpy as np
from sklearn.neighbors import KDTree

from regcourse.checks.recognise import WRAPPED
from regcourse.checks.values import show
from regcourse.checks.verdict import CHANGED, FROM_SCRATCH, NO_RETURN
from regcourse.questions import Mistake, Question, Steps, Wrong, case, numbers

from . import data
from .search_slips import (
    ALL_TIED,
    DROPPED,
    MANHATTAN,
    REPEATED,
    measuring_slips,
    ranking_slips,
)

FLOATS = "These are floats, which cannot index an array. Did you store them in an array of floats?"
ORDER = "These are the right rows, but not nearest first. Which step puts them in order?"


def reference(X, x, k):
    return KDTree(X).query([x], k, return_distance=False)[0]


def read_rows(result, n, k):
    rows = numbers(result, (k,))
    if rows.min() < 0 or rows.max() >= n or np.any(rows % 1):
        raise Wrong(f"Row indexes are whole numbers from 0 to {n - 1}.")
    return rows


def nearest_rows(result, X, x, k):
    """For rows on a line. Any way of breaking a tie is right; the order is another part's rule."""
    far = np.abs(X[:, 0] - x[0])
    nearest = np.sort(far)[:k]
    within = np.flatnonzero(far <= nearest[-1]).tolist()
    if isinstance(result, list) and all(isinstance(row, list) for row in result):
        result = [index for row in result for index in row]
    # One extra row, or all of them, could as well come from a wrong slice.
    if k + 1 < len(within) < len(X) and sorted(numbers(result, (None,))) == within:
        raise Wrong(f"It should hold {k} indexes, but holds {len(within)}.", ALL_TIED)
    rows = read_rows(result, len(X), k)
    found = np.sort(far[rows.astype(int)])
    if not np.array_equal(found, nearest):
        raise Wrong(
            f"Those rows are at distances {show(found.tolist())}, "
            f"but the {k} nearest are at {show(nearest.tolist())}.",
            DROPPED if k > 2 and np.array_equal(found, np.unique(far)[:k]) else "",
        )
    if len(set(rows)) < k:
        raise Wrong("No row may be listed twice.", REPEATED if len(set(rows)) > 1 else "")


def many_in_order(result, k, **_):
    rows = read_rows(result, 320, k)
    far = 37 * rows % 320
    if sorted(far) != list(range(k)):
        raise Wrong(f"These are not the {k} nearest rows.")
    for i in np.flatnonzero(np.diff(far) < 0):
        raise Wrong(f"Row {rows[i]} comes before row {rows[i + 1]}, which is nearer.", ORDER)
    if rows.dtype.kind == "f":
        raise Wrong("Row indexes should be integers.", FLOATS)


def tied(places, x, k):
    X = data.on_a_line(*places)
    return case(X=X, x=np.array([x, 1]), k=k, part="ties", check=nearest_rows)


LINE = np.array([[10], [2], [7], [-1], [5]])
PLANE = np.array([[0.0, 5.25], [3.0, 3.0], [-6.0, 7.5], [1.5, -0.5], [-2.0, -8.0]])
SPACE = np.array([[1, 2, 9], [0, 3, -4], [2, 1, 1], [-7, 0, 2]])
# np.argpartition happens to sort up to 256 values around its k-th, on some processors.
MANY_ROWS = "nearest_neighbors((37 * np.array(rows) % 320)[:, None], np.array([0]), k)"

EXAMPLES = [
    case(X=LINE, x=np.array([4]), k=2, part="order"),
    case(X=PLANE, x=np.array([0.0, 0.0]), k=3, part="order"),
    case(X=PLANE, x=np.array([-2.0, -8.0]), k=4, part="order"),
    case(X=SPACE, x=np.array([0.75, 2.5, -1.75]), k=1, part="order"),
    case(X=data.DECIMALS, x=np.array([-0.003]), k=3, part="order"),
    case(X=data.UNEVEN, x=np.array([0, 0]), k=3, part="order"),
    case(X=data.PRICES, x=np.array([100_000]), k=3, part="order"),
    case(MANY_ROWS, rows=range(320), k=315, part="order", check=many_in_order),
    tied([3, 9, 1, 3, -4], 0, 3),
    tied([5, -1, 5, 3, -1, 20], 2, 2),
    tied([4, 1, 7], 3, 3),
]


def cases(rng):
    for X, X_new, k in [*data.assorted(rng), data.euclidean_only(rng)]:
        yield case(X=X, x=X_new[0], k=k, part="order")
    line = rng.permutation([-3, 1, 1, 1, 5, 14, 16, 22])
    yield tied(line, 3, 3)
    yield tied(line, 2, 4)
    yield tied([2.5], 1, 1)


STEPS = Steps(
    """
    gaps = ($gaps)[:, $columns]
    far = $far
    $near
    $end
    """,
    X="X",
    gaps="X - x",
    columns=":",
    far="$length",
    length="np.linalg.norm(gaps, axis=1)",
    near="near = np.argsort(far)[:k]",
    end="return near",
)
slip = STEPS.slip
BOTH = ["order", "ties"]

NEAREST_NEIGHBORS = Question(
    "nearest_neighbors(X, x, k)",
    from_scratch=True,
    reference=reference,
    examples=EXAMPLES,
    cases=cases,
    mistakes=[
        *ranking_slips(slip, "order", BOTH, "ties", BOTH),
        slip(
            "These are the distances. Which rows do they belong to?",
            end="return far[near]",
            costs=BOTH,
        ),
        slip(
            "These are squared distances. Which rows do they belong to?",
            end="return far[near] ** 2",
            costs=BOTH,
        ),
        slip(
            "These are the rows themselves. Where in X are they?", end="return X[near]", costs=BOTH
        ),
        *[
            slip("The distances come back too. What alone is asked for?", end=end, costs=BOTH)
            for end in (
                "return list(zip(far[near], near))",
                "return list(zip(near, far[near]))",
                "return near, far[near]",
                "return far[near], near",
            )
        ],
        slip(
            "The rows are counted from 1. Where do indexes start?",
            end="return near + 1",
            costs=BOTH,
        ),
        slip(
            "The rows come back in the order of X. Which should come first?",
            end="return np.sort(near)",
            costs="order",
        ),
        slip(
            "The rows come back in reverse. Which should come first?",
            end="return near[::-1]",
            costs="order",
        ),
        # Short arrays are sorted here, so that this behaves alike on every processor.
        Mistake(
            ORDER,
            STEPS.code(end="return near if len(X) < 256 else np.argpartition(far, k - 1)[:k]"),
            costs="order",
        ),
        Mistake(FLOATS, STEPS.code(end="return np.zeros(k) + near"), costs="order"),
        Mistake(WRAPPED, STEPS.code(end="return near[:, None]"), costs="order"),
        slip(
            "The indexes sit inside one more pair of brackets. How do you make them a flat list?",
            end="return [near]",
            costs="order",
        ),
        slip(MANHATTAN, far="np.abs(gaps).sum(axis=1)", costs="order"),
        *[
            slip(
                "The gaps keep their signs, so the most negative one counts as nearest. "
                "What makes a gap a distance?",
                far=f"{sign}gaps.sum(axis=1)",
                costs=BOTH,
            )
            for sign in ("", "-")
        ],
        *measuring_slips(slip, "order", BOTH),
        Mistake(NO_RETURN, STEPS.code(end="print(near)"), costs=BOTH),
        Mistake(CHANGED, f"X -= x\n{STEPS.code(gaps='X')}", costs=BOTH),
        Mistake(
            FROM_SCRATCH.format("SciPy"),
            "from scipy.spatial.distance import cdist\nreturn cdist([x], X)[0].argsort()[:k]",
            costs=BOTH,
        ),
    ],
    variants=[
        "return np.argsort(((X - x) ** 2).sum(axis=1))[:k]",
        """
        import heapq
        return heapq.nsmallest(k, range(len(X)), key=lambda i: (euclidean(X[i], x), -i))
        """,
        """
        far = np.linalg.norm(X - x, axis=1)
        near = np.argpartition(far, k - 1)[:k]
        return near[np.argsort(far[near])]
        """,
        """
        far = [euclidean(row, x) for row in X]
        rows = []
        for _ in range(k):
            rows.append(far.index(min(far)))
            far[rows[-1]] = float("inf")
        return tuple(rows)
        """,
        "return np.lexsort([np.random.random(len(X)), (X * X).sum(axis=1) - 2 * X @ x])[:k]",
    ],
)
