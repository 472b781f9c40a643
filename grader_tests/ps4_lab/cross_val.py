"""cross_val_rmse: compared with a scikit-learn pipeline.

Either ddof stretches every column alike, so it moves no neighbour and one value is right.
"""

import numpy as np
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from regcourse.checks.verdict import NO_RETURN
from regcourse.questions import Mistake, Question, Wrong, case, numbers


def reference(X, y, k, splits):
    model = make_pipeline(StandardScaler(), KNeighborsRegressor(k))
    scoring = "neg_root_mean_squared_error"
    return -cross_val_score(model, X, y, cv=splits, scoring=scoring, error_score="raise").mean()


def pairs(*folds):
    rows = np.concatenate(folds)
    return [(rows[~np.isin(rows, fold)], np.array(fold)) for fold in folds]


# With one column, scaling moves no neighbour: the part "average" tests everything else.
EXAMPLES = [
    case(
        part="average",
        X=np.array([[0.0], [1.0], [3.0], [7.0]]),
        y=np.array([2.0, 3.0, 10.0, 20.0]),
        k=1,
        splits=pairs([1, 3], [0, 2]),
    ),
    case(
        part="average",
        X=np.array([[0], [1], [4], [9], [15], [22], [32]]),
        y=np.array([5, -2, 8, 3, 12, 7, 1]),
        k=2,
        splits=pairs([0, 3, 6], [1, 5], [2, 4]),
    ),
    case(
        part="scaling",
        X=np.array([[8, 450], [6, 590], [11, 400], [4, 520], [1, 160], [2, 490], [7, 290]]),
        y=np.array([3, 14, 1, 20, 8, 31, 5]),
        k=1,
        splits=pairs([0, 2, 4], [1, 3, 5, 6]),
    ),
    case(
        part="scaling",
        X=np.array([[7, 200], [5, 100], [1, 500], [10, 220], [9, 520], [8, 560], [6, 600]]),
        y=np.array([3, 14, 1, 20, 8, 31, 5]),
        k=2,
        splits=pairs([0, 2, 4], [1, 3, 5, 6]),
    ),
]


def each_row_against_the_rest(result, X, y, k, splits):
    expected = np.mean([abs(y[row] - y[rest].mean()) for rest, row in splits])
    if not np.isclose(numbers(result, ()), expected, rtol=1e-6):
        raise Wrong(f"Expected {expected:.7g}.")


def cases(rng):
    def draw(part, seed, n, scales, k, folds, whole=False):
        # The features are fixed, so that no distances come near a tie and each wrong way of
        # scaling moves some neighbour. They are skewed, so that each fold has its own spread.
        legacy = np.random.RandomState(seed)
        X = legacy.lognormal(size=(n, len(scales))) * scales + rng.integers(-50, 50, len(scales))
        y = rng.normal(0, 300, n)
        if whole:
            X, y = X.round().astype(int), y.round().astype(int)
        splits = pairs(*np.array_split(legacy.permutation(n), folds))
        return case(part=part, X=X, y=y, k=k, splits=splits)

    # A check keeps this case out of the matching of mistakes: scaling a lone row by its own
    # spread gives NaN in some styles of answer and 0 in others.
    yield draw("average", 1, 4, [2], k=3, folds=4)._replace(check=each_row_against_the_rest)
    yield draw("average", 2, 27, [0.5], k=8, folds=2)
    yield draw("scaling", 3, 23, [900, -60, 200], k=3, folds=3, whole=True)
    yield draw("scaling", 4, 43, [0.2, 1000, -5, 30], k=4, folds=6)


def validate(
    start="",
    mean="A.mean(axis=0)",
    sd="A.std(axis=0)",
    held="(B - mean) / sd",
    predict="y[train][order[:, :k]].mean(axis=1)",
    score="np.sqrt(np.mean(residuals**2))",
    end="return np.mean(scores)",
):
    """A right answer, unless one of its steps is replaced."""
    return f"""
{start}
scores = []
for train, validation in splits:
    A, B = X[train], X[validation]
    mean, sd = {mean}, {sd}
    A, B = (A - mean) / sd, {held}
    order = ((B[:, None] - A) ** 2).sum(axis=2).argsort(axis=1)
    residuals = y[validation] - {predict}
    scores.append({score})
{end}
"""


SEEN_ROWS = (
    "Each model is scored on rows that it was fitted on. Which half of a pair does which job?"
)

MISTAKES = [
    Mistake(
        "The scale came from all the rows, so each validation fold leaked into its own model. "
        "Where in the loop does standardizing belong, and on which rows?",
        validate(mean="X.mean(axis=0)", sd="X.std(axis=0)"),
    ),
    Mistake(
        "That is the score with unscaled features. Does the model get the standardized arrays?",
        validate(mean="0", sd="1"),
    ),
    Mistake(
        "The validation rows were scaled with their own statistics. Whose should they use?",
        validate(held="(B - B.mean(axis=0)) / B.std(axis=0)"),
    ),
    Mistake(
        "The scale came from the validation rows. Which array does `standardize` take first?",
        validate(mean="B.mean(axis=0)", sd="B.std(axis=0)"),
    ),
    Mistake(
        "Every target was compared with every prediction. Print the shape of your residuals: "
        "is one side a column?",
        validate(predict="y[train][order[:, :k]].mean(axis=1, keepdims=True)"),
    ),
    Mistake(
        "The model is fitted on scaled rows, but predicts unscaled ones. What does it need?",
        validate(held="B"),
    ),
    Mistake(
        "That is the score with min-max scaling. Which two statistics does standardizing use?",
        validate(sd="np.ptp(A, axis=0)"),
    ),
    Mistake(
        "That is the last fold's RMSE alone. Do you keep the score of every round?",
        validate(end="return scores[-1]"),
    ),
    Mistake(
        "That is the first fold's RMSE alone. Do you return before the loop has finished?",
        validate(end="return scores[0]"),
    ),
    Mistake(
        "That is the sum of the folds' RMSE, not their mean.", validate(end="return sum(scores)")
    ),
    Mistake(
        "You divided by k, the number of neighbours. How many scores are you averaging?",
        validate(end="return sum(scores) / k"),
    ),
    Mistake(
        "Those are the folds' separate scores. Which one number sums them up?",
        validate(end="return scores"),
    ),
    Mistake(
        "That is the folds' mean squared error. Which step brings it back to the units of y?",
        validate(score="np.mean(residuals**2)"),
    ),
    Mistake(
        "You take the root after averaging over the folds. Does each fold get its own RMSE first?",
        validate(end="return np.sqrt(np.mean(np.square(scores)))"),
    ),
    Mistake(
        "That is one RMSE of all the predictions together. Does each fold get its own RMSE first?",
        validate(score="np.sum(residuals**2)", end="return np.sqrt(sum(scores) / len(y))"),
    ),
    Mistake(
        "You weight the folds by their sizes. Here every fold counts equally.",
        validate(end="return np.average(scores, weights=[len(held) for _, held in splits])"),
    ),
    Mistake(
        "That is the folds' MAE. Which metric does the question ask for?",
        validate(score="np.abs(residuals).mean()"),
    ),
    Mistake(
        "An RMSE is never negative. scikit-learn's scorers flip the sign: did you flip it back?",
        validate(end="return -np.mean(scores)"),
    ),
    Mistake(SEEN_ROWS, validate(start="splits = [(train, train) for train, _ in splits]")),
    Mistake(SEEN_ROWS, validate(start="splits = [(np.r_[a, b], b) for a, b in splits]")),
    Mistake(
        "Your predictions are cut to whole numbers. Do you store them in an array of y's type?",
        validate(predict="y[train][order[:, :k]].mean(axis=1).astype(y.dtype)"),
    ),
    Mistake(NO_RETURN, validate(end="print(np.mean(scores))")),
]

VARIANTS = [
    validate(sd="A.std(axis=0, ddof=1) + 1e-8"),
    """
    from sklearn import model_selection, neighbors, pipeline, preprocessing
    model = pipeline.make_pipeline(preprocessing.StandardScaler(), neighbors.KNeighborsRegressor(k))
    scoring = "neg_mean_squared_error"
    errors = model_selection.cross_val_score(model, X, y, cv=splits, scoring=scoring)
    return float(np.sqrt(-errors).mean())
    """,
    """
    import heapq, math
    total = 0
    for train, validation in splits:
        fit, held = standardize(X[train], X[validation])
        squares = []
        for x, target in zip(held, y[validation]):
            nearest = heapq.nsmallest(k, range(len(fit)), key=lambda i: math.dist(fit[i], x))
            squares.append((target - sum(y[train[i]] for i in nearest) / k) ** 2)
        total += math.sqrt(sum(squares) / len(squares))
    return total / len(splits)
    """,
]

CROSS_VAL_RMSE = Question(
    "cross_val_rmse(X, y, k, splits)",
    examples=EXAMPLES,
    cases=cases,
    reference=reference,
    mistakes=MISTAKES,
    variants=VARIANTS,
)
