"""final_test: the predictions follow the student's own k, and the score their own predictions."""

import numpy as np

from regcourse.questions import Steps, Variables, Wrong, numbers, variable

from .patients import GIVEN, KNN, X_TEST, X_TRAIN, Y_TRAIN, predictions_by_k, rmse

PREDICTIONS = predictions_by_k(X_TRAIN, Y_TRAIN, X_TEST)
WEIGHTS = np.linspace(0.1, 0.2, len(X_TEST)).round(4)
# The decimals of a weighted sum recognise each k's predictions, and give none of them away.
LAST_DIGITS = (PREDICTIONS @ WEIGHTS % 1).round(4)
OTHER_K = (
    "Those are the predictions for another k than the `best_k` that cross-validation chose. "
    "Picking k again here would be tuning on the test set."
)


def row_of(best_k):
    k = numbers(best_k, (), "`best_k`")
    if k not in range(1, len(LAST_DIGITS) + 1):
        raise Wrong(f"`best_k` must be a whole number from 1 to {len(LAST_DIGITS)}.")
    return int(k) - 1


def are_the_predictions(test_predictions, best_k):
    given = numbers(test_predictions, WEIGHTS.shape, "`test_predictions`")
    agree = np.isclose(given, PREDICTIONS, rtol=1e-6)
    row = row_of(best_k)
    if not agree[row].all():
        first = agree[row].argmin()
        raise Wrong(
            f"With your own best_k = {best_k}, item {first} should be "
            f"{PREDICTIONS[row, first]:.6g}, not {given[first]:.6g}.",
            OTHER_K if agree.all(axis=1).any() else "",
        )


def predictions_look_right(test_predictions, best_k):
    total = numbers(test_predictions, WEIGHTS.shape, "`test_predictions`") @ WEIGHTS
    if abs((total - LAST_DIGITS[row_of(best_k)] + 0.5) % 1 - 0.5) > 0.003:
        raise Wrong(
            f"KNN with k = {best_k} predicts something else. Is it fitted on the train patients "
            "alone, and are both sets standardized by the train patients' numbers?"
        )


def score_looks_right(final_rmse, test_predictions, y_test):
    misses = numbers(test_predictions, WEIGHTS.shape, "`test_predictions`") - y_test
    if not np.isclose(final_rmse * len(misses) ** 0.5, np.linalg.norm(misses), rtol=1e-6):
        raise Wrong("That is not the RMSE of your `test_predictions`, unrounded.")


def score_of(test_predictions, y_test):
    return rmse(y_test, numbers(test_predictions, y_test.shape, "Your `test_predictions`"))


STEPS = Steps(
    KNN
    + """
A, targets, B = $fit_on, $targets, X_test
test_predictions = knn_by_k($train, targets, $test)[$k - 1]
final_rmse = $score
baseline_rmse = $baseline
""",
    fit_on="X_train",
    targets="y_train",
    by="X_train",
    train="scaled(A, $by)",
    test="scaled(B, $by)",
    k="best_k",
    score="root_mean_square(y_test - test_predictions)",
    baseline="root_mean_square(y_test - y_train.mean())",
)
EVERYONE = {"fit_on": "np.r_[X_train, X_test]", "targets": "np.r_[y_train, y_test]"}
TEST_ONLY = {"fit_on": "X_test", "targets": "y_test"}
SEEN_TEST_ROWS = (
    "The model was fitted on test rows, so each test patient is its own nearest neighbour. "
    "Which patients may it learn from?"
)


def in_predictions(hint, **changes):
    return STEPS.slip(hint, costs="predictions", **changes)


MISTAKES = [
    in_predictions(
        "Those are the predictions without scaling. Does the model get standardized features?",
        train="A",
        test="B",
    ),
    in_predictions(SEEN_TEST_ROWS, **TEST_ONLY),
    in_predictions(SEEN_TEST_ROWS, **TEST_ONLY, by="A"),
    in_predictions(SEEN_TEST_ROWS, **EVERYONE),
    in_predictions(SEEN_TEST_ROWS, **EVERYONE, by="A"),
    in_predictions(
        "The test patients were scaled by their own numbers. Whose should they use?",
        test="scaled(B, B)",
    ),
    in_predictions(
        "The scaler was fitted on test rows too, which is a leak. Which patients set the scale?",
        by="np.r_[X_train, X_test]",
    ),
    in_predictions(
        "The scale came from the test rows. Which array does `standardize` take first?", by="X_test"
    ),
    in_predictions(
        "The model is fitted on scaled rows, but predicts unscaled ones. What does it need?",
        test="B",
    ),
    in_predictions(OTHER_K, k="1 + np.argmin(test_errors)"),
    STEPS.slip(
        "That is the mean squared error. Which step brings it back to points?",
        costs="score",
        score="np.mean((y_test - test_predictions) ** 2)",
    ),
    STEPS.slip(
        "That is the MAE. Which metric does the question ask for?",
        costs="score",
        score="np.mean(abs(y_test - test_predictions))",
    ),
    STEPS.slip(
        "That baseline predicts the mean of the test targets, which no model may know in advance. "
        "Which mean is known before the test?",
        costs="baseline",
        baseline="y_test.std()",
    ),
    STEPS.slip(
        "That is the baseline's RMSE on the train patients. On whom is the model scored?",
        costs="baseline",
        baseline="y_train.std()",
    ),
    STEPS.slip(
        "That is the mean squared error. Which step brings it back to points?",
        costs="baseline",
        baseline="np.mean((y_test - y_train.mean()) ** 2)",
    ),
    STEPS.slip(
        "That is what the baseline predicts. How far off is it on the test patients?",
        costs="baseline",
        baseline="y_train.mean()",
    ),
]

FINAL_TEST = Variables(
    "final_test",
    given=GIVEN,
    own={"best_k": 15},
    sets=[
        variable(
            "test_predictions",
            lambda best_k: PREDICTIONS[row_of(best_k)],
            check=are_the_predictions,
            self_check=predictions_look_right,
            part="predictions",
        ),
        variable("final_rmse", score_of, self_check=score_looks_right, part="score"),
        variable(
            "baseline_rmse", lambda y_train, y_test: rmse(y_test, y_train.mean()), part="baseline"
        ),
    ],
    mistakes=MISTAKES,
    variants=[
        """
        from sklearn.dummy import DummyRegressor

        pipeline = make_pipeline(StandardScaler(), KNeighborsRegressor(best_k))
        test_predictions = list(pipeline.fit(X_train, y_train).predict(X_test))
        final_rmse = mean_squared_error(y_test, test_predictions) ** 0.5
        dummy = DummyRegressor().fit(X_train, y_train)
        baseline_rmse = mean_squared_error(y_test, dummy.predict(X_test)) ** 0.5
        """
    ],
)
