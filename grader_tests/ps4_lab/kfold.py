"""kfold_indices: many ways of dealing the rows are right, so every case checks properties."""

from collections import Counter

from regcourse.checks.verdict import FROM_SCRATCH, NO_RETURN
from regcourse.questions import Mistake, Question, Wrong, case, items, numbers

from ..shared.randomness import (
    MANY_SEEDS,
    NOT_SEEDED,
    NOT_SHUFFLED,
    SEED_IGNORED,
    SEED_ZERO,
    check_independent,
    check_repeatable,
    check_shuffled,
    row_masks,
)

PAIR_SWAPPED = "Each pair is the wrong way round. Which rows come first, the many or the few?"
ONE_PAIR = "Only one round came back. Does your function return before its loop has finished?"
MASKS = "These are True/False masks. How do you get the row numbers at which a mask is True?"
FLOAT_ROWS = (
    "Floats cannot index an array. Did you start from a float array, or join your rows to an "
    "empty list, which NumPy takes for floats?"
)
NOT_JOINED = "Your row numbers are nested in lists. How do you join several folds into one?"
FROM_ONE = "Your row numbers run from 1 to n. What is the number of an array's first row?"
REMAINDER_DROPPED = "The folds do not divide n evenly here. Where do the rows left over go?"
REMAINDER_IN_ONE = "One fold took all the rows left over. How could they be shared more evenly?"
FOLDS_OVERLAP = (
    "Folds must not share rows. Do you shuffle just once, without repeats, and does each fold "
    "start where the one before it stops?"
)
TRAINS_ON_VALIDATION = (
    "A model must not be fitted on the rows that score it. Do you remove this fold's rows from "
    "train? Mind the difference between a row's number and its position after the shuffle."
)
TRAIN_INCOMPLETE = "Train is every row outside this round's fold. Are all the other folds in it?"


def read_rows(rows, n, name):
    if rows == []:
        raise Wrong(f"{name} has no rows.")
    if isinstance(rows, list) and all(isinstance(row, bool) for row in rows):
        raise Wrong(f"{name} should hold row numbers.", MASKS)
    if isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        raise Wrong(f"{name} should be one flat list of row numbers.", NOT_JOINED)
    array = numbers(rows, (None,), name)
    if array.dtype.kind == "f":
        raise Wrong(f"{name} should hold integers.", FLOAT_ROWS)
    if array.min() < 0 or array.max() >= n:
        raise Wrong(f"{name} should hold row numbers from 0 to {n - 1}.")
    return rows


def read_pairs(result, n, folds):
    """The (train, validation) lists of row numbers, once they have the right form."""
    if result is None:
        raise Wrong("A call returned None.", NO_RETURN)
    if isinstance(result, list) and len(result) != folds:
        hint = ONE_PAIR if len(result) == 1 else ""
        raise Wrong(f"Expected {folds} (train, validation) pairs, not {len(result)}.", hint)
    pairs = [items(pair, 2, "Each (train, validation) pair") for pair in items(result, folds)]
    first = [row for side in pairs[0] if isinstance(side, list) for row in side]
    if len(first) == n and all(row in first for row in range(1, n + 1)):
        raise Wrong(f"There is no row {n}.", FROM_ONE)
    return [
        (read_rows(train, n, f"Train of pair {i}"), read_rows(held, n, f"Validation of pair {i}"))
        for i, (train, held) in enumerate(pairs)
    ]


def check_validated_once(pairs, n):
    turns = Counter(row for _, held in pairs for row in held)
    row, most = turns.most_common(1)[0]
    if most > 1:
        swapped = sorted(row for train, _ in pairs for row in train) == list(range(n))
        raise Wrong(
            f"Row {row} validates {most} times.", PAIR_SWAPPED if swapped else FOLDS_OVERLAP
        )
    if missing := sorted(set(range(n)) - set(turns)):
        dropped = all(len(held) == n // len(pairs) for _, held in pairs)
        raise Wrong(f"Row {missing[0]} never validates.", REMAINDER_DROPPED if dropped else "")


def fold_rows(result, n, folds, seed):
    pairs = read_pairs(result, n, folds)
    check_validated_once(pairs, n)
    for i, (train, held) in enumerate(pairs):
        if shared := set(train) & set(held):
            raise Wrong(f"Row {min(shared)} is on both sides of pair {i}.", TRAINS_ON_VALIDATION)
        if missing := set(range(n)) - {*train, *held}:
            raise Wrong(f"Row {min(missing)} is on neither side of pair {i}.", TRAIN_INCOMPLETE)
        if len(train) + len(held) != n:
            raise Wrong(f"Train of pair {i} holds a row more than once.")


def fold_sizes(result, n, folds, seed):
    pairs = read_pairs(result, n, folds)
    sizes = [len(held) for _, held in pairs]
    if sum(sizes) != n:
        check_validated_once(pairs, n)
    if max(sizes) - min(sizes) > 1:
        raise Wrong(
            f"The folds have {sizes} rows. Their sizes may differ by at most 1.",
            REMAINDER_IN_ONE if sizes.count(n // folds) == folds - 1 else "",
        )


def folds_random(results, n, folds, seeds):
    runs = [read_pairs(result, n, folds) for result in items(results, len(seeds))]
    check_repeatable(results, seeds)
    # Following one row makes the same folds in another order count as the same.
    with_lowest = [min((held for _, held in pairs), key=min) for pairs in runs]
    check_shuffled(row_masks(with_lowest, n), seeds, "a fold")


def folds_well_mixed(results, n, seeds):
    masks = row_masks(items(results, len(seeds)), n)
    check_shuffled(masks == masks[:, :1], seeds, "a fold")
    check_independent(masks)


BY_SEED = "[kfold_indices(n, folds, seed) for seed in seeds]"

EXAMPLES = [
    case(part="rows", check=fold_rows, n=6, folds=3, seed=1),
    case(part="rows", check=fold_rows, n=11, folds=4, seed=2),
    case(part="sizes", check=fold_sizes, n=6, folds=3, seed=1),
    case(part="sizes", check=fold_sizes, n=11, folds=4, seed=2),
    case(BY_SEED, part="random", check=folds_random, n=40, folds=2, seeds=[1, 1, 2]),
    case(BY_SEED, part="random", check=folds_random, n=40, folds=2, seeds=[3, 0, 0, 3]),
]


def cases(rng):
    def seed():
        return int(rng.integers(100, 10**6))

    # In floating point, 7 * (61 / 7) falls just short of 61.
    for n, folds in [(2, 2), (5, 5), (7, 2), (9, 6), (20, 5), (24, 5), (61, 7)]:
        yield case(part="rows", check=fold_rows, n=n, folds=folds, seed=seed())
    yield case(part="rows", check=fold_rows, n=13, folds=3, seed=0)
    for n, folds in [(4, 4), (9, 6), (10, 4), (13, 4), (17, 3), (14, 12), (37, 10)]:
        yield case(part="sizes", check=fold_sizes, n=n, folds=folds, seed=seed())
    yield case(
        BY_SEED, part="random", check=folds_random, n=62, folds=4, seeds=[again := seed(), 7, again]
    )
    yield case(
        "[list(kfold_indices(n, 2, seed))[0][1] for seed in seeds]",
        part="random",
        check=folds_well_mixed,
        n=40,
        seeds=MANY_SEEDS,
    )


def deal(
    order="np.random.default_rng(seed).permutation(n)",
    groups="np.array_split(order, folds)",
    pair="np.setdiff1d(order, held), held",
    end="return pairs",
):
    """A right answer, unless one of its steps is replaced."""
    return (
        f"order, size = {order}, n // folds\ngroups = {groups}\n"
        f"pairs = [({pair}) for i, held in enumerate(groups)]\n{end}"
    )


MISTAKES = [
    Mistake(PAIR_SWAPPED, deal(pair="held, np.setdiff1d(order, held)")),
    Mistake(ONE_PAIR, deal(end="return pairs[:1]")),
    Mistake(MASKS, deal(pair="~np.isin(range(n), held), np.isin(range(n), held)")),
    Mistake(FLOAT_ROWS, deal(pair="np.append([], np.setdiff1d(order, held)), held")),
    Mistake(NOT_JOINED, deal(pair="groups[:i] + groups[i + 1 :], held")),
    Mistake(FROM_ONE, deal(order="np.random.default_rng(seed).permutation(n) + 1")),
    Mistake(REMAINDER_DROPPED, deal(groups="np.split(order[: size * folds], folds)")),
    Mistake(REMAINDER_IN_ONE, deal(groups="np.split(order, size * np.arange(1, folds))")),
    Mistake(FOLDS_OVERLAP, deal(groups="[order[i * size :][: size + 1] for i in range(folds)]")),
    Mistake(
        FOLDS_OVERLAP,
        "rng = np.random.default_rng(seed)\n"
        + deal(groups="[rng.permutation(n)[i::folds] for i in range(folds)]"),
    ),
    Mistake(TRAINS_ON_VALIDATION, deal(pair="order, held")),
    Mistake(TRAINS_ON_VALIDATION, deal(pair="np.delete(order, held), held")),
    Mistake(TRAIN_INCOMPLETE, deal(pair="groups[i - 1], held")),
    Mistake(NOT_SHUFFLED, deal(order="np.arange(n)")),
    Mistake(
        NOT_SHUFFLED,
        deal("np.arange(n)", end="return [pairs[(i + seed) % folds] for i in range(folds)]"),
    ),
    Mistake(SEED_IGNORED, deal(groups="[np.arange(i, n, folds) for i in range(folds)]")),
    Mistake(SEED_IGNORED, deal(order="np.random.default_rng(0).permutation(n)")),
    Mistake(NOT_SEEDED, deal(order="np.random.default_rng().permutation(n)")),
    Mistake(SEED_ZERO, deal(order="np.random.default_rng(seed or None).permutation(n)")),
    Mistake(NO_RETURN, deal(end="print(pairs)")),
    Mistake(
        FROM_SCRATCH.format("scikit-learn"),
        """
        from sklearn.model_selection import KFold
        return KFold(folds, shuffle=True, random_state=seed).split(np.arange(n))
        """,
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
