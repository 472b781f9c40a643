"""cross_val_rmse: compared with a scikit-learn pipeline."""

from functools import partial

from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from regcourse.checks.recognise import ROUNDED
from regcourse.checks.verdict import NO_RETURN
from regcourse.questions import Mistake, Question, Steps

from ..shared.slips import ALL_PAIRS, NO_ROOT
from .cross_val_cases import EXAMPLES, cases


def reference(X, y, k, splits):
    model = make_pipeline(StandardScaler(), KNeighborsRegressor(k))
    scoring = "neg_root_mean_squared_error"
    return -cross_val_score(model, X, y, cv=splits, scoring=scoring, error_score="raise").mean()


STEPS = Steps(
    """
    scores, misses = [], []
    for train, validation in $splits:
        A, B = X[train], X[validation]
        mean, sd = $mean, $sd
        A, B = $fit, $held
        order = ((B[:, None] - A) ** 2).sum(axis=2).argsort(axis=1)
        residuals = y[validation] - $predict
        misses += list(residuals)
        scores.append($score)
    return $result
    """,
    splits="splits",
    mean="A.mean(axis=0)",
    sd="A.std(axis=0)",
    fit="(A - mean) / sd",
    held="(B - mean) / sd",
    predict="y[train][order[:, :$k]].mean(axis=1)",
    k="k",
    score="np.sqrt(np.mean(residuals**2))",
    result="np.mean(scores)",
)
BOTH = ["average", "scaling"]
in_average, in_scaling, in_both = (
    partial(STEPS.slip, costs=costs) for costs in ("average", "scaling", BOTH)
)

SEEN_ROWS = (
    "Each model is scored on rows that it was fitted on. Which half of a pair does which job?"
)
OWN_STATISTICS = "The validation rows were scaled with their own statistics. Whose should they use?"
LAST_FOLD = "Only the last fold counts. Do you keep the score of every round?"
FIRST_FOLD = "Only the first fold counts. Do you return before the loop has finished?"

MISTAKES = [
    in_scaling(
        "The scale came from all the rows, so each validation fold leaked into its own model. "
        "Where in the loop does standardizing belong, and on which rows?",
        mean="X.mean(axis=0)",
        sd="X.std(axis=0)",
    ),
    in_scaling(
        "The features keep their own spreads. Does the model get the standardized arrays?",
        mean="0",
        sd="1",
    ),
    in_scaling(OWN_STATISTICS, held="(B - B.mean(axis=0)) / B.std(axis=0)"),
    in_scaling(
        "The scale came from the validation rows. Which array does `standardize` take first?",
        mean="B.mean(axis=0)",
        sd="B.std(axis=0)",
    ),
    in_both(ALL_PAIRS, predict="y[train][order[:, :$k]].mean(axis=1, keepdims=True)"),
    in_scaling(
        "The model is fitted on scaled rows, but predicts unscaled ones. What does it need?",
        held="B",
    ),
    in_scaling(
        "The features are scaled by their range. Which two statistics does standardizing use?",
        sd="np.ptp(A, axis=0)",
    ),
    in_average(LAST_FOLD, result="scores[-1]"),
    in_average(FIRST_FOLD, result="scores[0]"),
    in_average("The folds' scores are added up. What makes that a mean?", result="sum(scores)"),
    in_average(
        "You divided by k, the number of neighbours. How many scores are you averaging?",
        result="sum(scores) / k",
    ),
    in_average(
        "These are the folds' separate scores. Which one number sums them up?", result="scores"
    ),
    in_average(
        NO_ROOT, score="np.mean(residuals**2)", alone="This is the folds' mean squared error."
    ),
    in_average(
        "You take the root after averaging over the folds. Does each fold get its own RMSE first?",
        result="np.sqrt(np.mean(np.square(scores)))",
    ),
    in_average(
        "This is one RMSE of all the predictions together. Does each fold get its own RMSE first?",
        result="np.sqrt(np.mean(np.square(misses)))",
    ),
    in_average(
        "You weight the folds by their sizes. Here every fold counts equally.",
        result="np.average(scores, weights=[len(held) for _, held in splits])",
    ),
    in_average(
        "Each fold is scored by its MAE. Which metric does the question ask for?",
        score="np.abs(residuals).mean()",
    ),
    in_average(
        "An RMSE is never negative. scikit-learn's scorers flip the sign: did you flip it back?",
        result="-np.mean(scores)",
    ),
    in_average(LAST_FOLD, result="scores[-1] / len(splits)"),
    in_average(FIRST_FOLD, result="scores[0] / len(splits)"),
    in_average("This is the best fold's score. What about the others?", result="min(scores)"),
    in_average(
        "This is the median of the folds. Which average is asked for?", result="np.median(scores)"
    ),
    in_average(
        "You divided by the number of rows. How many scores are you averaging?",
        result="sum(scores) / len(y)",
    ),
    in_average(
        "The root is taken twice. Does the function that you call take one already?",
        score="np.mean(residuals**2) ** 0.25",
    ),
    in_average(
        "Each fold's squared errors are added up, not averaged. What is the M in RMSE?",
        score="np.sqrt(np.sum(residuals**2))",
    ),
    in_both(
        "Each fold is scored by R², which is what a model's `score` method gives. "
        "Which metric is wanted?",
        score="1 - np.mean(residuals**2) / np.var(y[validation])",
    ),
    in_scaling(
        "The model is fitted on unscaled rows, but predicts scaled ones. What does it need?",
        fit="A",
    ),
    in_scaling(
        "The features are divided by their variance. Which statistic does standardizing use?",
        sd="A.var(axis=0)",
    ),
    in_scaling(OWN_STATISTICS, held="(B - mean) / B.std(axis=0)"),
    in_both(
        "The folds are blocks of rows that you make yourself. Where do you use `splits`?",
        splits="[(np.delete(np.arange(len(y)), fold), fold) "
        "for fold in np.array_split(np.arange(len(y)), len(splits))]",
    ),
    in_average("Only the first k folds are used. Does k count folds?", splits="splits[:k]"),
    in_both(SEEN_ROWS, splits="[(train, train) for train, _ in splits]"),
    in_both(SEEN_ROWS, splits="[(np.r_[a, b], b) for a, b in splits]"),
    in_both(
        "Each model is fitted on the fold and scored on the rest. In which order is a pair?",
        splits="[(b, a) for a, b in splits]",
    ),
    in_both(
        "The model always has 5 neighbours, scikit-learn's default. Does it get your k?", k="5"
    ),
    in_both(
        "The number of folds is used as the number of neighbours. Which of the two is k?",
        k="len(splits)",
    ),
    in_average(
        "The targets were scaled too. Which units should the RMSE be in?",
        score="np.sqrt(np.mean(residuals**2)) / y[train].std()",
    ),
    in_average(
        "Your predictions are cut to whole numbers. Do you store them in an array of y's type?",
        predict="y[train][order[:, :$k]].mean(axis=1).astype(y.dtype)",
    ),
    Mistake(ROUNDED, STEPS.code(result="round(np.mean(scores), 4)"), costs="average"),
    Mistake(NO_RETURN, STEPS.code(result="print(np.mean(scores))"), costs=BOTH),
]

VARIANTS = [
    STEPS.code(sd="A.std(axis=0, ddof=1) + 1e-8"),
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
