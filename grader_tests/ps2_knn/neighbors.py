"""nearest_neighbors: its cases, known mistakes and right variants."""

import numpy as np
from sklearn.neighbors import KDTree

from regcourse.checks.values import show
from regcourse.checks.verdict import CHANGED, FROM_SCRATCH, NO_RETURN
from regcourse.questions import Mistake, Question, Wrong, case, numbers

from . import data

REPEATED = (
    "When distances tie, one row is listed in place of the others. "
    "Looking a distance up always finds the same row: can you sort row numbers instead?"
)
DROPPED = (
    "Rows at the same distance are merged into one. "
    "Does a set, np.unique or a dict keyed by distance lose some?"
)
ALL_TIED = "Every row that ties for the last place is kept. How many rows are asked for?"
FLOATS = "These are floats, which cannot index an array. Did you store them in an array of floats?"
FARTHEST = "These are the farthest rows. Which end of the sorted order holds the nearest?"
SKIPS_NEAREST = "The nearest row is skipped. At which index does Python start counting?"
SKIPS_EQUAL = "A row at distance 0 is left out. Is any row nearer than that one?"
ONE_MORE = "There is one neighbour too many. Where does your slice or loop stop?"
ONE_FEWER = "There is one neighbour too few. Does a slice include its end?"
MANHATTAN = "The rows are ranked by Manhattan distance. Which distance is asked for?"
FIRST_COLUMN = "Only the first column counts. How can the distance use all of them?"
CANCELS = "The gaps are added up while they still have signs, so they cancel. Which step is first?"
TRUNCATED = "The features lose their decimals on the way. Which step turns them into integers?"
WHOLE_DISTANCES = "The distances lose their decimals. Are they stored in an array of integers?"
ORDER = "These are the right rows, but not nearest first. Which step puts them in order?"
UNSORTED = "These are simply the first k rows. Where do the distances decide the order?"
RANKS = "These are the ranks of the first k rows. Which rows hold the first k ranks?"


def reference(X, x, k):
    return KDTree(X).query([x], k, return_distance=False)[0]


def usable_indexes(result, X, k, **_):
    rows = numbers(result, (k,))
    if rows.min() < 0 or rows.max() >= len(X) or np.any(rows % 1):
        raise Wrong(f"Row indexes are whole numbers from 0 to {len(X) - 1}.")
    return rows


def nearest_first(result, X, x, k):
    """Accepts any way of breaking a tie."""
    far = data.distances(X, x[None])[0]
    nearest = np.sort(far)[:k]
    within = np.flatnonzero(far <= nearest[-1]).tolist()
    # One extra row, or all of them, could as well come from a wrong slice.
    if k + 1 < len(within) < len(X) and sorted(numbers(result, (None,))) == within:
        raise Wrong(f"It should hold {k} indexes, but holds {len(within)}.", ALL_TIED)
    rows = usable_indexes(result, X, k)
    found = far[rows.astype(int)]
    if not np.array_equal(found, nearest):
        if np.array_equal(np.sort(found), nearest):
            i = np.flatnonzero(np.diff(found) < 0)[0]
            # With k = n, any way of ranking the rows lists the right ones.
            hint = ORDER if k < len(X) else ""
            raise Wrong(f"Row {rows[i]} comes before row {rows[i + 1]}, which is nearer.", hint)
        merged = k > 2 and np.array_equal(found, np.unique(far)[:k])
        raise Wrong(
            f"Those rows are at distances {show(found.tolist())}, "
            f"but the {k} nearest are at {show(nearest.tolist())}.",
            DROPPED if merged else "",
        )
    if len(set(rows)) < k:
        raise Wrong("No row may be listed twice.", REPEATED if len(set(rows)) > 1 else "")
    if rows.dtype.kind == "f":
        raise Wrong("Row indexes should be integers.", FLOATS)


def row_2_then_0_and_3(result, X, k, **_):
    rows = usable_indexes(result, X, k)
    if rows.tolist() not in ([2, 0, 3], [2, 3, 0]):
        hint = REPEATED if rows.tolist() in ([2, 0, 0], [2, 3, 3]) else ""
        raise Wrong("Rows 0 and 3 tie, so [2, 0, 3] and [2, 3, 0] are the right answers.", hint)
    if rows.dtype.kind == "f":
        raise Wrong("Row indexes should be integers.", FLOATS)


def cases(rng):
    for X, X_new, k in data.assorted(rng):
        check = nearest_first if data.takes_every_row(X, k) else None
        yield case(X=X, x=X_new[0], k=k, part="order", check=check)
    # np.argpartition happens to sort up to 256 values around its k-th, on some processors.
    X, X_new = data.cloud(rng, 320, 1, 1, scale=50)()
    yield case(X=X, x=X_new[0], k=315, part="order", check=nearest_first)
    for X, X_new, k in data.tied(rng):
        yield case(X=X, x=X_new[0], k=k, part="ties", check=nearest_first)
    yield case(X=X, x=X_new[1], k=len(X), part="ties", check=nearest_first)


def slip(hint, rows="np.argsort(far)[:k]", far="np.linalg.norm(X - x, axis=1)"):
    """A right answer with one of its two steps replaced."""
    return Mistake(hint, f"far = {far}\nreturn {rows}")


LINE = np.array([[10], [2], [7], [-1], [5]])
PLANE = np.array([[0.0, 5.25], [3.0, 3.0], [-6.0, 7.5], [1.5, -0.5], [-2.0, -8.0]])

NEAREST_NEIGHBORS = Question(
    "nearest_neighbors(X, x, k)",
    from_scratch=True,
    reference=reference,
    examples=[
        case(X=LINE, x=np.array([4]), k=2, part="order"),
        case(X=PLANE, x=np.array([0.0, 0.0]), k=3, part="order"),
        case(X=PLANE, x=np.array([-2.0, -8.0]), k=4, part="order"),
        case(
            X=np.array([[3], [9], [1], [3], [-4]]),
            x=np.array([0]),
            k=3,
            part="ties",
            check=row_2_then_0_and_3,
        ),
    ],
    cases=cases,
    mistakes=[
        slip(FARTHEST, "np.argsort(far)[-k:]"),
        slip(FARTHEST, "np.argsort(-far)[:k]"),
        slip(SKIPS_NEAREST, "np.argsort(far)[1 : k + 1]"),
        slip(SKIPS_NEAREST, "np.argsort(far)[1:k]"),
        slip(SKIPS_EQUAL, "[i for i in np.argsort(far) if far[i] > 0][:k]"),
        slip(ONE_MORE, "np.argsort(far)[: k + 1]"),
        slip(ONE_FEWER, "np.argsort(far)[: k - 1]"),
        slip("Every row is listed. Where does k come in?", "np.argsort(far)"),
        slip("k is ignored: five rows always come back. Where is it used?", "np.argsort(far)[:5]"),
        slip(
            "This is the one row at position k. How do you take all before it?", "far.argsort()[k]"
        ),
        slip(
            "These are the rows after the nearest k. Which side of the colon?", "far.argsort()[k:]"
        ),
        slip("These are the distances. Which rows do they belong to?", "np.sort(far)[:k]"),
        slip("These are the rows themselves. Where in X are they?", "X[np.argsort(far)[:k]]"),
        slip("The rows are counted from 1. Where do indexes start?", "np.argsort(far)[:k] + 1"),
        slip(
            "These are the right rows, in the order of X. Which should come first?",
            "np.sort(np.argsort(far)[:k])",
        ),
        slip(
            "These are the right rows, in reverse. Which should come first?",
            "np.argsort(far)[:k][::-1]",
        ),
        # Short arrays are sorted here, so that this behaves alike on every processor.
        slip(ORDER, "(np.argsort(far) if len(X) < 256 else np.argpartition(far, k - 1))[:k]"),
        Mistake(
            "Each row that you remove moves the later ones up. Do the indexes still refer to X?",
            """
            far, rows = list(np.linalg.norm(X - x, axis=1)), []
            for _ in range(k):
                rows.append(np.argmin(far))
                far.pop(rows[-1])
            return rows
            """,
        ),
        slip(UNSORTED, "np.argsort(np.sort(far))[:k]"),
        slip(RANKS, "np.argsort(np.argsort(far))[:k]"),
        slip(REPEATED, "[list(far).index(d) for d in sorted(far)[:k]]"),
        slip(DROPPED, "np.unique(far, return_index=True)[1][:k]"),
        slip(ALL_TIED, "[i for i in np.argsort(far) if far[i] <= np.sort(far)[k - 1]]"),
        slip(FLOATS, "np.zeros(k) + np.argsort(far)[:k]"),
        slip(MANHATTAN, far="np.abs(X - x).sum(axis=1)"),
        slip(FIRST_COLUMN, far="np.abs(X[:, 0] - x[0])"),
        slip(CANCELS, far="np.abs((X - x).sum(axis=1))"),
        slip(TRUNCATED, far="np.linalg.norm(X.astype(int) - x.astype(int), axis=1)"),
        slip(WHOLE_DISTANCES, far="np.linalg.norm(X - x, axis=1).astype(int)"),
        slip(
            "There is one distance per column. Along which axis do you get one per row?",
            far="np.linalg.norm(X - x, axis=0)",
        ),
        slip(
            "All of X is boiled down to a single distance. How do you get one per row?",
            far="np.linalg.norm(X - x)",
        ),
        slip("Distances are measured from the origin. Where is x used?", far="(X**2).sum(axis=1)"),
        slip(NO_RETURN, "print(np.argsort(far)[:k])"),
        Mistake(CHANGED, "X -= x\nreturn np.argsort(np.linalg.norm(X, axis=1))[:k]"),
        Mistake(
            FROM_SCRATCH.format("SciPy"),
            "from scipy.spatial.distance import cdist\nreturn cdist([x], X)[0].argsort()[:k]",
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
