"""select_k: compared with scikit-learn's choice."""

from functools import partial

from sklearn.metrics import root_mean_squared_error
from sklearn.neighbors import KNeighborsRegressor

from regcourse.checks.verdict import CHANGED, NO_RETURN
from regcourse.questions import Mistake, Question, Steps, case

from ..shared.slips import EVERY_ROW
from .selection_data import EDGES, TINY, drawn, without_test
from .selection_slips import POSITION, SEEN_ROWS, SELECT_STEPS, common_slips, rarer_slips


def knn_rmse(X, y, X_held, y_held, k):
    return root_mean_squared_error(y_held, KNeighborsRegressor(k).fit(X, y).predict(X_held))


def reference(X_vtrain, y_vtrain, X_validation, y_validation, ks):
    return min(ks, key=lambda k: knn_rmse(X_vtrain, y_vtrain, X_validation, y_validation, k))


STEPS = Steps("$select\n$end", end="return ks[best]", **SELECT_STEPS)
BOTH = ["choice", "edges"]
slip = partial(STEPS.slip, costs=BOTH)
in_choice = partial(STEPS.slip, costs="choice")
in_edges = partial(STEPS.slip, costs="edges", symptom=True)

MISTAKES = [
    *common_slips(slip),
    slip(SEEN_ROWS, misses="y_validation - knn(X, y, X_validation, k)"),
    slip(POSITION, end="return best"),
    slip(
        "That is the winner's position in `ks`, counted from 1. `ks` need not be 1, 2, 3, ...: "
        "how do you look the winner up?",
        end="return best + 1",
    ),
    *[
        slip("That is the winning score itself. Which k earned it?", end=f"return {score}")
        for score in ("scores[best]", "scores[best] ** 2")
    ],
    *[
        slip("You return the k together with scores. Which one number is asked for?", end=end)
        for end in (
            "return ks[best], scores[best]",
            "return scores[best], ks[best]",
            "return ks[best], scores",
        )
    ],
    slip("These are all the scores. Which k has the best one?", end="return scores"),
    *rarer_slips(slip, in_choice),
    in_choice(
        "The winner's position is looked up in another order than it was found in. "
        "Do you sort `ks` for one, but not for the other?",
        end="return sorted(ks)[best]",
    ),
    slip(
        "The models use k = 1, 2, 3, ... whatever `ks` holds. Do you loop over its values?",
        start="ks = range(1, len(ks) + 1)",
    ),
    in_choice(
        "Values of k that are not in `ks` are tried too. What do you loop over?",
        start="ks = range(1, max(ks) + 1)",
    ),
    in_edges(EVERY_ROW, nearest="np.argpartition(distances, k, axis=1)[:, :k]"),
    in_edges(
        "This goes wrong only when the RMSE is large. Does the best score so far start from a "
        "fixed number? `np.inf` is worse than any.",
        pick="np.argmin(np.minimum(scores, 1000))",
    ),
    in_edges(
        "This goes wrong only when the targets are tiny. Are the scores rounded before you "
        "compare them?",
        pick="np.argmin(np.round(scores, 2))",
    ),
    Mistake(CHANGED, STEPS.code(start="ks.sort()"), costs="choice"),
    Mistake(NO_RETURN, STEPS.code(end="print(ks[best])"), costs=BOTH),
]

VARIANTS = [
    STEPS.code(),
    """
    from sklearn.neighbors import KNeighborsRegressor
    fits = {k: KNeighborsRegressor(k, algorithm="brute").fit(X_vtrain, y_vtrain) for k in ks}
    return max(sorted(ks), key=lambda k: fits[k].score(X_validation, y_validation))
    """,
    """
    import math
    best, lowest = None, math.inf
    for k in ks:
        total = 0
        for x, target in zip(X_validation, y_validation):
            nearest = sorted(zip([math.dist(x, row) for row in X_vtrain], -y_vtrain))[:k]
            total += (target + sum(negated for _, negated in nearest) / k) ** 2
        if total <= lowest:
            best, lowest = k, total
    return best
    """,
]

SELECT_K = Question(
    "select_k(X_vtrain, y_vtrain, X_validation, y_validation, ks)",
    examples=[
        *[case(**without_test(data), part="choice") for data in TINY],
        *[case(**without_test(data), part="edges") for data in EDGES],
    ],
    cases=lambda rng: [case(**without_test(data), part="choice") for data in drawn(rng)],
    reference=reference,
    mistakes=MISTAKES,
    variants=VARIANTS,
)
