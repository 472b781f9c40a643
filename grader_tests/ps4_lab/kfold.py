"""kfold_indices: its cases, known mistakes and right variants."""

from regcourse.checks.verdict import FROM_SCRATCH, NO_RETURN
from regcourse.questions import Mistake, Question, Steps, case

from ..shared import randomness as chance
from . import kfold_checks as checks

BY_SEED = "[kfold_indices(n, folds, seed) for seed in seeds]"
FIRST_BY_SEED = "[list(kfold_indices(n, 2, seed))[:1] for seed in seeds]"


def rows(n, folds, seed):
    return case(part="rows", check=checks.fold_rows, n=n, folds=folds, seed=seed)


def sizes(n, folds, seed):
    return case(part="sizes", check=checks.fold_sizes, n=n, folds=folds, seed=seed)


def shuffled(n, folds, seeds):
    return case(BY_SEED, part="random", check=checks.folds_random, n=n, folds=folds, seeds=seeds)


EXAMPLES = [
    *[rows(n, folds, 1) for n, folds in [(6, 3), (11, 4), (7, 2), (4, 4)]],
    *[sizes(n, folds, 2) for n, folds in [(6, 3), (11, 4), (9, 4), (9, 6)]],
    shuffled(40, 2, [1, 0, 2, 0, 1]),
    case(
        FIRST_BY_SEED, part="random", check=checks.folds_well_mixed, n=40, seeds=chance.MANY_SEEDS
    ),
]


def cases(rng):
    def seed():
        return int(rng.integers(100, 10**6))

    # In floating point, 7 * (61 / 7) falls just short of 61.
    yield from (rows(n, folds, seed()) for n, folds in [(2, 2), (9, 6), (24, 5), (61, 7)])
    yield rows(13, 3, 0)
    yield from (sizes(n, folds, seed()) for n, folds in [(4, 4), (10, 4), (17, 3), (37, 10)])
    yield shuffled(64, 4, [again := seed(), 7, again])


STEPS = Steps(
    """
    rng, size = np.random.default_rng(seed), n // folds
    order = $order
    groups = $groups
    pairs = [($pair) for i, held in enumerate(groups)]
    $end
    """,
    order="rng.permutation(n)",
    groups="np.array_split(order, folds)",
    pair="np.setdiff1d(order, held), held",
    end="return pairs",
)
EVERY_PART = ["rows", "sizes", "random"]


def slip(costs, hint, **changes):
    return STEPS.slip(hint, costs=costs, **changes)


MISTAKES = [
    slip("rows", checks.PAIR_SWAPPED, pair="held, np.setdiff1d(order, held)"),
    slip(["rows", "sizes"], checks.ONE_PAIR, end="return pairs[:1]"),
    slip("rows", checks.MASKS, pair="~np.isin(range(n), held), np.isin(range(n), held)"),
    slip("rows", checks.FLOAT_ROWS, pair="np.append([], np.setdiff1d(order, held)), held"),
    slip("rows", checks.NOT_JOINED, pair="groups[:i] + groups[i + 1 :], held"),
    slip("rows", checks.FROM_ONE, order="rng.permutation(n) + 1"),
    slip("rows", checks.REMAINDER_DROPPED, groups="np.split(order[: size * folds], folds)"),
    slip("sizes", checks.REMAINDER_IN_ONE, groups="np.split(order, size * np.arange(1, folds))"),
    slip(
        "rows", checks.FOLDS_OVERLAP, groups="[order[i * size :][: size + 1] for i in range(folds)]"
    ),
    slip(
        "rows", checks.FOLDS_OVERLAP, groups="[rng.permutation(n)[i::folds] for i in range(folds)]"
    ),
    slip("rows", checks.TRAINS_ON_VALIDATION, pair="order, held"),
    slip("rows", checks.TRAINS_ON_VALIDATION, pair="np.delete(order, held), held"),
    slip("rows", checks.TRAIN_INCOMPLETE, pair="groups[i - 1], held"),
    slip("rows", checks.NO_TRAIN_SIDE, end="return groups"),
    slip("rows", checks.SETS, pair="set(order) - set(held), set(held)"),
    slip("rows", checks.FIXED_FOLD, groups="[order[:size]] * folds"),
    slip(EVERY_PART, checks.TWO_LISTS, end="return tuple(zip(*pairs))"),
    slip(["rows", "sizes"], checks.FOLD_COUNT, end="return pairs[:-1]"),
    slip(
        "sizes",
        checks.ROUNDED_UP,
        groups="np.split(order, -(-n // folds) * np.arange(1, folds))",
    ),
    STEPS.slip(
        "This goes wrong when `folds` does not divide n. Does your way of cutting need equal "
        "parts?",
        groups="np.split(order, folds)",
        costs=["rows", "sizes"],
        symptom=True,
    ),
    slip("random", chance.NOT_SHUFFLED, order="np.arange(n)"),
    slip(
        "random",
        chance.NOT_SHUFFLED,
        order="np.arange(n)",
        end="return [pairs[(i + seed) % folds] for i in range(folds)]",
    ),
    slip("random", chance.SEED_IGNORED, groups="[np.arange(i, n, folds) for i in range(folds)]"),
    slip("random", chance.SEED_IGNORED, order="np.random.default_rng(0).permutation(n)"),
    slip("random", chance.NOT_SEEDED, order="np.random.default_rng().permutation(n)"),
    slip("random", chance.SEED_ZERO, order="np.random.default_rng(seed or None).permutation(n)"),
    slip(EVERY_PART, NO_RETURN, end="print(pairs)"),
    Mistake(
        FROM_SCRATCH.format("scikit-learn"),
        """
        from sklearn.model_selection import KFold
        return KFold(folds, shuffle=True, random_state=seed).split(np.arange(n))
        """,
        costs=EVERY_PART,
    ),
]

VARIANTS = [
    """
    import random
    rows = list(range(n))
    random.Random(seed).shuffle(rows)
    for i in range(folds):
        yield [row for row in rows if row not in rows[i::folds]], rows[i::folds]
    """,
    """
    np.random.seed(seed)
    label = np.random.permutation(np.arange(n) % folds)
    return [[np.flatnonzero(label != i), np.flatnonzero(label == i)] for i in range(folds)]
    """,
    """
    order = np.argsort(np.random.RandomState(seed).rand(n))
    edges = [i * n // folds for i in range(folds + 1)]
    return ((np.r_[order[:a], order[b:]], order[a:b]) for a, b in zip(edges, edges[1:]))
    """,
]

KFOLD_INDICES = Question(
    "kfold_indices(n, folds, seed)",
    examples=EXAMPLES,
    cases=cases,
    mistakes=MISTAKES,
    variants=VARIANTS,
    from_scratch=True,
)
