"""tune: the scores are judged on the student's own candidates, and the winner on their scores."""

import numpy as np

from regcourse.questions import Steps, Variables, Wrong, numbers, variable

from .patients import GIVEN, KNN, SPLITS, X_TRAIN, Y_TRAIN, predictions_by_k, rmse

LARGEST_K = min(len(train) for train, _ in SPLITS)
SCORES = np.mean(
    [
        rmse(Y_TRAIN[held], predictions_by_k(X_TRAIN[fit], Y_TRAIN[fit], X_TRAIN[held])[:LARGEST_K])
        for fit, held in SPLITS
    ],
    axis=0,
)
# The digits after the second decimal recognise a score, and say nothing of its size.
LAST_DIGITS = (SCORES * 100 % 1).round(3)


def usable_ks(candidate_ks):
    ks = numbers(candidate_ks, (None,), "`candidate_ks`")
    if (ks != ks.round()).any() or (ks < 1).any() or (ks > LARGEST_K).any():
        raise Wrong(f"Each k must be a whole number from 1 to {LARGEST_K}.")
    return ks.astype(int)


def enough_candidates(candidate_ks):
    if len(set(usable_ks(candidate_ks))) < 5:
        raise Wrong("Try at least five different values of k.")


def scores_of(candidate_ks):
    return SCORES[usable_ks(candidate_ks) - 1]


def scores_look_right(cv_scores, candidate_ks):
    ks = usable_ks(candidate_ks)
    for k, score in zip(ks, numbers(cv_scores, ks.shape, "`cv_scores`"), strict=True):
        if abs((score * 100 - LAST_DIGITS[k - 1] + 0.5) % 1 - 0.5) > 0.01:
            raise Wrong(
                f"The score for k = {k} is not its cross-validated RMSE on X_train, y_train and "
                "train_splits, unrounded. Does your `cross_val_rmse` pass its own checks?"
            )


def has_the_lowest_score(best_k, candidate_ks, cv_scores):
    ks = numbers(candidate_ks, (None,), "`candidate_ks`")
    # A flipped sign is a slip in the scores, and is charged there.
    errors = abs(numbers(cv_scores, ks.shape, "`cv_scores`"))
    if numbers(best_k, (), "`best_k`") not in ks[errors <= errors.min() + 1e-9]:
        raise Wrong("That is not the candidate with the lowest of your own scores.")


STEPS = Steps(
    KNN
    + """
candidate_ks = $ks
fold_scores = []
for fit, held in $splits:
    A, B = X_train[fit], X_train[held]
    guesses = knn_by_k(scaled(A, $by), y_train[fit], scaled(B, $held_by))
    fold_scores.append(root_mean_square(y_train[held] - guesses)[np.array(candidate_ks) - 1])
cv_scores = $scores
best_k = $best
""",
    ks="[1, 9, 12, 30, 60, 150]",
    splits="train_splits",
    by="A",
    held_by="$by",
    scores="np.mean(fold_scores, axis=0)",
    best="candidate_ks[np.argmin(cv_scores)]",
)
ON_TEST = "test_errors[np.array(candidate_ks) - 1]"

MISTAKES = [
    STEPS.slip(
        "Those are RMSEs on the test patients. Tuning on the test set spends it: which patients "
        "should judge the candidates?",
        costs="scores",
        scores=ON_TEST,
    ),
    STEPS.slip(
        "That candidate does best on the test patients. Tuning on the test set spends it: which "
        "scores should pick the winner?",
        costs="best",
        best=f"candidate_ks[np.argmin({ON_TEST})]",
    ),
    STEPS.slip(
        "That is the worst of your candidates. Is a high RMSE good or bad?",
        costs="best",
        best="candidate_ks[np.argmax(cv_scores)]",
    ),
    STEPS.slip(
        "That is the winner's position in the list. Which k stands at that position?",
        costs="best",
        best="np.argmin(cv_scores)",
    ),
    STEPS.slip(
        "That is the winner's score. Which k earned it?", costs="best", best="min(cv_scores)"
    ),
    STEPS.slip(
        "Those are the scores without scaling. Are the features standardized in each round?",
        costs="scores",
        by="np.array([[-1], [1]])",
    ),
    STEPS.slip(
        "The scale came from all the train patients, so each fold leaked into its own model. "
        "Which rows may each round's scaler learn from?",
        costs="scores",
        by="X_train",
    ),
    STEPS.slip(
        "Each model is scored on the patients that it was fitted on, which always favours a small "
        "k. What is `train_splits` for?",
        costs="scores",
        splits="[(np.arange(len(y_train)), np.arange(len(y_train)))]",
    ),
    STEPS.slip(
        "Those scores come from the first fold alone. Does every fold get its turn?",
        costs="scores",
        scores="fold_scores[0]",
    ),
    STEPS.slip(
        "An RMSE is never negative. scikit-learn's scorers flip the sign: did you flip it back?",
        costs="scores",
        scores="-np.mean(fold_scores, axis=0)",
        best="candidate_ks[np.argmax(cv_scores)]",
    ),
]

TUNE = Variables(
    "tune",
    given=GIVEN,
    sets=[
        variable(
            "candidate_ks",
            lambda: [1, 5, 15, 50, 200],
            check=enough_candidates,
            self_check=enough_candidates,
            part="candidates",
        ),
        variable("cv_scores", scores_of, self_check=scores_look_right, part="scores"),
        variable(
            "best_k",
            lambda candidate_ks, cv_scores: candidate_ks[np.argmin(cv_scores)],
            check=has_the_lowest_score,
            self_check=has_the_lowest_score,
            part="best",
        ),
    ],
    off_limits=dict.fromkeys(
        ["X_test", "y_test"],
        "This cell uses the test patients. Tuning on the test set spends it: which patients should "
        "choose k?",
    ),
    mistakes=MISTAKES,
    variants=[
        STEPS.code(ks="range(283, 0, -1)"),
        """
        from sklearn.model_selection import GridSearchCV

        candidate_ks = np.array([40, 3, 10, 20, 120])
        search = GridSearchCV(
            make_pipeline(StandardScaler(), KNeighborsRegressor()),
            {"kneighborsregressor__n_neighbors": candidate_ks},
            cv=train_splits,
            scoring="neg_root_mean_squared_error",
        ).fit(X_train, y_train)
        cv_scores = pd.Series(-search.cv_results_["mean_test_score"], index=candidate_ks)
        best_k = cv_scores.idxmin()
        """,
    ],
)
