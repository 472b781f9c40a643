"""split_three_ways: its known mistakes and right variants."""

from regcourse.checks.verdict import CHANGED, FROM_SCRATCH, NO_RETURN
from regcourse.questions import Question, Steps

from ..shared import randomness as chance
from . import partition as rows
from . import three_ways_cases as checks

STEPS = Steps(
    """
    $start
    n = len(y)
    order = $order
    a, b = (round(share * n) for share in ($cuts))
    sets = $sets
    $end
    """,
    start="",
    order="np.random.default_rng(seed).permutation(n)",
    cuts="0.64, 0.8",
    sets="order[:a], order[a:b], order[b:]",
    end="return [X[rows] for rows in sets] + [y[rows] for rows in sets]",
)
EVERY_PART = ["sizes", "rows", "random"]


def slip(costs, hint, **changes):
    return STEPS.slip(hint, costs=costs, **changes)


MISTAKES = [
    slip("sizes", checks.FIFTH_OF_ALL, cuts="0.6, 0.8"),
    slip("sizes", checks.SETS_SWAPPED, sets="order[:a], order[b:], order[a:b]"),
    slip("sizes", checks.SETS_SWAPPED, sets="order[a:b], order[:a], order[b:]"),
    slip("sizes", checks.CUT_TEST_AGAIN, cuts="0.8, 0.96"),
    slip(["sizes", "rows"], checks.CUT_ALL_AGAIN, sets="order[:b], order[b:], order[b:]"),
    slip("rows", checks.TRAIN_RETURNED, sets="order[:b], order[a:b], order[b:]"),
    slip("rows", rows.RETURN_ORDER, end="return [data[rows] for rows in sets for data in (X, y)]"),
    slip("rows", rows.UNPAIRED, end="return [X[rows] for rows in sets] + [y[:a], y[a:b], y[b:]]"),
    # The second shuffle's positions within the train part are taken for rows of X.
    slip(
        "rows",
        rows.REPEATED,
        sets="*np.split(np.random.default_rng(seed).permutation(b), [a]), order[b:]",
    ),
    slip("rows", rows.LOST, sets="order[:a], order[a:b], order[b:-1]"),
    slip("sizes", checks.FIRST_CUT, cuts="0.7, 0.85"),
    slip("sizes", checks.SECOND_CUT, cuts="0.7, 0.8"),
    slip("sizes", checks.MOST_HELD_OUT, cuts="0.1, 0.2"),
    slip("random", chance.NOT_SHUFFLED, order="np.arange(n)"),
    slip("random", chance.NOT_SHUFFLED, sets="*np.split(np.sort(order[:b]), [a]), order[b:]"),
    slip(
        "random",
        chance.NOT_SEEDED,
        sets="*np.split(np.random.default_rng().permutation(order[:b]), [a]), order[b:]",
    ),
    slip("random", chance.SEED_IGNORED, order="np.random.default_rng(42).permutation(n)"),
    slip("random", chance.SEED_ZERO, order="np.random.default_rng(seed or None).permutation(n)"),
    slip(
        "rows",
        CHANGED,
        start="for data in (X, y):\n    np.random.default_rng(seed).shuffle(data)",
        order="np.arange(n)",
    ),
    slip(EVERY_PART, NO_RETURN, end="print(sets)"),
    slip(
        EVERY_PART,
        FROM_SCRATCH.format("scikit-learn"),
        start="from sklearn.utils import shuffle",
        order="shuffle(np.arange(n), random_state=seed)",
    ),
]

VARIANTS = [
    STEPS.code(),
    """
    X_rest, X_test, y_rest, y_test = split_train_test(X, y, 1 / 5, seed)
    X_fit, X_held, y_fit, y_held = split_train_test(X_rest, y_rest, 1 / 5, seed + 1)
    return X_fit, X_held, X_test, y_fit, y_held, y_test
    """,
    """
    import random
    random.seed(seed)
    rows = list(zip(X.tolist(), y.tolist()))
    random.shuffle(rows)
    vtrain = [rows.pop() for _ in range(int(0.64 * len(y)))]
    validation = [rows.pop() for _ in range(int(0.16 * len(y)))]
    return [[row[side] for row in part] for side in (0, 1) for part in (vtrain, validation, rows)]
    """,
    """
    rng, label = np.random.RandomState(seed), np.zeros(len(y))
    for held_out in (2, 1):
        free = np.flatnonzero(label == 0)
        label[rng.choice(free, -(-len(free) // 5), replace=False)] = held_out
    return tuple(data[label == part] for data in (X, y) for part in range(3))
    """,
]

SPLIT_THREE_WAYS = Question(
    "split_three_ways(X, y, seed)",
    examples=checks.EXAMPLES,
    cases=checks.cases,
    mistakes=MISTAKES,
    variants=VARIANTS,
    from_scratch=True,
)
