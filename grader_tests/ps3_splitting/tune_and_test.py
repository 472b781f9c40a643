"""tune_and_test: compared with scikit-learn's choice and score."""

import numpy as np

from regcourse.checks.verdict import NO_RETURN
from regcourse.questions import Mistake, Question, case

from .select_k import BY_MAE, HIGHEST, PLAIN_KNN, POSITION, SEEN_ROWS, SELECT_K, knn_rmse
from .selection_data import NAMES, TINY, datasets

CALL = f"tune_and_test({', '.join(NAMES)}, ks)"
ONLY_K = f"list({CALL})[0]"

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


EXAMPLES = [
    case(ONLY_K, part="choice", **TINY[0]),
    case(ONLY_K, part="choice", **TINY[1]),
    case(part="score", **TINY[0] | {"ks": [2, 4]}),
    case(part="score", **TINY[2]),
]


def cases(rng):
    data = datasets(rng)
    yield case(ONLY_K, part="choice", **data.pop("close call"))
    for inputs in data.values():
        yield case(part="score", **inputs)


def tune(
    score="rms(y_validation - knn(X_vtrain, y_vtrain, X_validation, k))",
    pick="ks[np.argmin(scores)]",
    residuals="y_test - knn(X, y, X_test, k)",
    end="return k, rms(residuals)",
):
    """A right answer, unless one of its steps is replaced."""
    return (
        f"{PLAIN_KNN}\nX, y = np.vstack([X_vtrain, X_validation]), np.r_[y_vtrain, y_validation]\n"
        f"scores = [{score} for k in ks]\nk = {pick}\nresiduals = {residuals}\n{end}"
    )


MISTAKES = [
    Mistake(BY_TEST, tune(score="rms(y_test - knn(X, y, X_test, k))")),
    Mistake(BY_TEST, tune(score="rms(y_test - knn(X_vtrain, y_vtrain, X_test, k))")),
    Mistake(SEEN_ROWS, tune(score="rms(y_vtrain - knn(X_vtrain, y_vtrain, X_vtrain, k))")),
    Mistake(SEEN_ROWS, tune(score="rms(y_validation - knn(X, y, X_validation, k))")),
    Mistake(HIGHEST, tune(pick="ks[np.argmax(scores)]")),
    Mistake(POSITION, tune(end="return ks.index(k), rms(residuals)")),
    Mistake(
        BY_MAE, tune(score="np.abs(y_validation - knn(X_vtrain, y_vtrain, X_validation, k)).mean()")
    ),
    Mistake(
        "Your final model was fitted on the validation-train rows alone. Once k is chosen, "
        "which other rows are free to learn from?",
        tune(residuals="y_test - knn(X_vtrain, y_vtrain, X_test, k)"),
    ),
    Mistake(FITTED_TWICE, tune(residuals="y_test - knn(X_validation, y_validation, X_test, k)")),
    # The same slip, where scikit-learn refuses a k above the number of rows.
    Mistake(
        FITTED_TWICE,
        "from sklearn.neighbors import KNeighborsRegressor as KNN\n"
        + tune(residuals="y_test - KNN(k).fit(X_validation, y_validation).predict(X_test)"),
    ),
    Mistake(
        "Your final model was fitted on the test rows too, so it has seen the answers. "
        "Which two parts make up the train set?",
        tune(residuals="y_test - knn(np.vstack([X, X_test]), np.r_[y, y_test], X_test, k)"),
    ),
    Mistake(
        "Rows have lost their targets in the refit. Do you join X and y in the same order?",
        tune(residuals="y_test - knn(X, np.r_[y_validation, y_vtrain], X_test, k)"),
    ),
    Mistake(
        "You report the best k, but refit with the last of `ks`. Which k does the final model get?",
        tune(residuals="y_test - knn(X, y, X_test, ks[-1])"),
    ),
    Mistake(
        "Your final model always has 5 neighbours, scikit-learn's default. Does it get your k?",
        tune(residuals="y_test - knn(X, y, X_test, 5)"),
    ),
    Mistake(
        "That is the winner's validation RMSE. Which rows took no part in the choice?",
        tune(end="return k, min(scores)"),
    ),
    Mistake(
        "That is the final model's training RMSE. Which rows has it never seen?",
        tune(residuals="y - knn(X, y, X, k)"),
    ),
    Mistake(
        "Every target was compared with every prediction. Print the shape of your residuals: "
        "is one side a column?",
        tune(residuals="y_test[:, None] - knn(X, y, X_test, k)"),
    ),
    Mistake(
        "That is the mean squared error. Which step brings it back to the units of y?",
        tune(end="return k, np.mean(residuals**2)"),
    ),
    Mistake(
        "That score is the test MAE. Which metric does the question ask for?",
        tune(end="return k, np.abs(residuals).mean()"),
    ),
    Mistake(
        "That score is R², which is what a model's `score` method gives. Which metric is wanted?",
        tune(end="return k, 1 - np.mean(residuals**2) / np.var(y_test)"),
    ),
    Mistake(
        "Both values are right, but in the wrong order. Which comes first?",
        tune(end="return rms(residuals), k"),
    ),
    Mistake(NO_RETURN, tune(end="print(k, rms(residuals))")),
]

VARIANTS = [
    tune(),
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
