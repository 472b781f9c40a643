"""tune_and_test: compared with scikit-learn's choice and score.

"score" offers a single k, so that a wrong choice of k costs only "choice".
"""

from functools import partial

import numpy as np

from regcourse.checks.recognise import ROUNDED
from regcourse.checks.verdict import NO_RETURN
from regcourse.questions import Mistake, Question, Steps, Wrong, case, items, numbers

from ..shared.slips import ALL_PAIRS, EVERY_ROW, NO_ROOT
from .select_k import SELECT_K, knn_rmse
from .selection_data import EDGES, NAMES, TINY, drawn, with_more_validation
from .selection_slips import POSITION, SELECT_STEPS, common_slips, rarer_slips

ARRAYS = ", ".join(NAMES)
CALL = f"tune_and_test({ARRAYS}, ks)"
ONLY_K, ONLY_SCORE = f"{CALL}[0]", f"{CALL}[1]"
WINNER_ALONE = f"""
    k, score = {CALL}
    score, tune_and_test({ARRAYS}, [int(k)] if k in ks else ks)[1]
"""

NOT_A_PAIR = "Two values are asked for. Do you return both the k and the test RMSE, and no more?"
SWAPPED = "The k comes second. Which of the two values comes first?"
OTHER_K = (
    "The score depends on the candidates that lost. Is the final model given the winning k, "
    "or the one that your loop ended on?"
)
FITTED_TWICE = (
    "Your final model knows only the validation rows. A second `fit` replaces the first: "
    "how can one fit see both parts?"
)
BY_TEST = (
    "These are the choices that the test rows would make, so the score is no longer honest. "
    "Which rows are there for choosing k?"
)


def reference(X_vtrain, y_vtrain, X_validation, y_validation, X_test, y_test, ks):
    k = SELECT_K.reference(X_vtrain, y_vtrain, X_validation, y_validation, ks)
    X, y = np.vstack([X_vtrain, X_validation]), np.concatenate([y_vtrain, y_validation])
    return k, knn_rmse(X, y, X_test, y_test, k)


def k_then_score(result, ks, **_):
    if not isinstance(result, list) or len(result) != 2:
        raise Wrong("Expected the pair (k, test_rmse).", NOT_A_PAIR)
    if result[1] in ks and result[0] not in ks:
        raise Wrong("Expected the pair (k, test_rmse).", SWAPPED)


def same_with_winner_alone(result, **_):
    among_others, alone = items(result, 2)
    if among_others != alone and not np.allclose(*numbers(np.ravel(result).tolist(), (2,))):
        raise Wrong("Both are scores of the same final model, so they should be equal.", OTHER_K)


EXAMPLES = [
    case(check=k_then_score, **TINY[0] | {"ks": [2]}),
    *[case(ONLY_K, part="choice", **with_more_validation(data)) for data in [*TINY, *EDGES[:2]]],
    case(ONLY_SCORE, part="score", **TINY[0] | {"ks": [3]}),
    case(ONLY_SCORE, part="score", **TINY[2] | {"ks": [2]}),
    case(ONLY_SCORE, part="score", **TINY[3] | {"ks": [3]}),
    case(WINNER_ALONE, part="score", check=same_with_winner_alone, **TINY[1]),
]


def cases(rng):
    integers, floats = drawn(rng)
    yield case(ONLY_K, part="choice", **integers)
    yield case(ONLY_SCORE, part="score", **integers | {"ks": [7]})
    yield case(ONLY_SCORE, part="score", **floats | {"ks": [11]})


STEPS = Steps(
    """
    $select
    k = ks[best]
    residuals = $residuals
    score = $metric
    $end
    """,
    residuals="$targets - knn($fitted_on, $rows, $final_k)",
    fitted_on="X, y",
    rows="X_test",
    targets="y_test",
    final_k="k",
    metric="rms(residuals)",
    end="return k, score",
    **SELECT_STEPS,
)
in_choice, in_score = (partial(STEPS.slip, costs=part) for part in ("choice", "score"))
BOTH = ["choice", "score"]

MISTAKES = [
    in_choice(BY_TEST, misses="y_test - knn(X, y, X_test, k)"),
    in_choice(BY_TEST, misses="y_test - knn(X_vtrain, y_vtrain, X_test, k)"),
    *common_slips(in_choice),
    in_choice(POSITION, end="return best, score"),
    in_score(
        "Your final model was fitted on the validation-train rows alone. Once k is chosen, "
        "which other rows are free to learn from?",
        fitted_on="X_vtrain, y_vtrain",
    ),
    in_score(NO_ROOT, metric="np.mean(residuals**2)", alone="The score is a mean squared error."),
    in_score(FITTED_TWICE, fitted_on="X_validation, y_validation"),
    *[
        in_score(
            "Your final model was fitted on the test rows, so it has seen the answers. "
            "Which two parts make up the train set?",
            fitted_on=rows,
        )
        for rows in (
            "np.vstack([X, X_test]), np.r_[y, y_test]",
            "np.vstack([X_vtrain, X_test]), np.r_[y_vtrain, y_test]",
        )
    ],
    in_score(
        "Rows have lost their targets in the refit. Do you join X and y in the same order?",
        fitted_on="X, np.r_[y_validation, y_vtrain]",
    ),
    in_score(OTHER_K, final_k="ks[-1]"),
    in_score(
        "Your final model always has 5 neighbours, scikit-learn's default. Does it get your k?",
        final_k="5",
    ),
    in_score(
        "The score is measured on the validation rows. Which rows took no part in the choice?",
        rows="X_validation",
        targets="y_validation",
    ),
    in_score(
        "The score is measured on the validation rows. Which rows took no part in the choice?",
        fitted_on="X_vtrain, y_vtrain",
        rows="X_validation",
        targets="y_validation",
    ),
    in_score(
        "The score is measured on the rows that the model was fitted on. Which has it never seen?",
        rows="X",
        targets="y",
    ),
    in_score(
        "The final model gets rescaled features. Here, use them as they are.",
        fitted_on="X / X.std(axis=0), y",
        rows="X_test / X.std(axis=0)",
    ),
    in_score(ALL_PAIRS, targets="y_test[:, None]"),
    in_score(
        "The score is the MAE. Which metric does the question ask for?",
        metric="np.abs(residuals).mean()",
    ),
    in_score(
        "The score is R², which is what a model's `score` method gives. Which metric is wanted?",
        metric="1 - np.mean(residuals**2) / np.var($targets)",
    ),
    in_score(
        "The root is taken twice. Does the function that you call take one already?",
        metric="np.sqrt(rms(residuals))",
    ),
    Mistake(ROUNDED, STEPS.code(end="return k, round(score, 4)"), costs="score"),
    *rarer_slips(in_choice, in_choice),
    in_choice(EVERY_ROW, nearest="np.argpartition(distances, k, axis=1)[:, :k]", symptom=True),
    Mistake(SWAPPED, STEPS.code(end="return score, k"), costs=BOTH),
    Mistake(NOT_A_PAIR, STEPS.code(end="return score"), costs=BOTH),
    Mistake(NO_RETURN, STEPS.code(end="print(k, score)"), costs=BOTH),
]

VARIANTS = [
    STEPS.code(),
    """
    import math
    k = select_k(X_vtrain, y_vtrain, X_validation, y_validation, ks)
    rows = [*zip(X_validation, y_validation), *zip(X_vtrain, y_vtrain)]
    misses = []
    for x, target in zip(X_test, y_test):
        rows.sort(key=lambda row: math.dist(row[0], x))
        misses.append(target - sum(value for _, value in rows[:k]) / k)
    return [k, math.hypot(*misses) / math.sqrt(len(misses))]
    """,
    """
    from sklearn.model_selection import GridSearchCV, PredefinedSplit
    from sklearn.neighbors import KNeighborsRegressor
    split = PredefinedSplit([-1] * len(y_vtrain) + [0] * len(y_validation))
    search = GridSearchCV(
        KNeighborsRegressor(), {"n_neighbors": ks}, cv=split, scoring="neg_root_mean_squared_error"
    ).fit(np.r_[X_vtrain, X_validation], np.r_[y_vtrain, y_validation])
    return np.array([search.best_params_["n_neighbors"], -search.score(X_test, y_test)])
    """,
]

TUNE_AND_TEST = Question(
    CALL, examples=EXAMPLES, cases=cases, reference=reference, mistakes=MISTAKES, variants=VARIANTS
)
