"""The lab's own-value questions, on answers that are not among their mistakes and variants."""

import pytest
from support import cell, grade_one, insert, solved

LAB = "ps4_lab"
TUNE = """
candidate_ks = [3, 7, 12, 30, 90, 250]
cv_scores = [cross_val_rmse(X_train, y_train, k, train_splits) for k in candidate_ks]
best_k = sorted(zip(cv_scores, candidate_ks))[{}][1]
"""
FINAL = """
def fitted(k):
    return make_pipeline(StandardScaler(), KNeighborsRegressor(k)).fit(X_train, y_train)
{}
test_predictions = fitted(best_k).predict(X_test)
final_rmse = np.sqrt(np.mean((test_predictions - y_test) ** 2))
baseline_rmse = np.sqrt(np.mean((y_test - {}.mean()) ** 2))
"""
PICK_AGAIN = "best_k = max(candidate_ks, key=lambda k: fitted(k).score(X_test, y_test))"


def losses(notebook):
    questions = grade_one(notebook, LAB).result.questions
    return {
        n: (q.max_score - q.score, q.hint) for n, q in questions.items() if q.score < q.max_score
    }


@pytest.mark.parametrize(
    ("tune", "final_test", "expected"),
    [
        (
            TUNE.format(-1),
            FINAL.format("", "y_test"),
            {"tune": "worst of your candidates", "final_test": "mean of the test targets"},
        ),
        (TUNE.format(0), FINAL.format(PICK_AGAIN, "y_train"), {"final_test": "tuning on the test"}),
    ],
    ids=["worst k and a leaking baseline", "k picked again on the test set"],
)
def test_a_slip_costs_one_point_and_gets_its_hint(tune, final_test, expected):
    lost = losses(solved(LAB, tune=tune, final_test=final_test))
    assert lost.keys() == expected.keys()
    for name, (points, hint) in lost.items():
        assert points == 1 and expected[name] in hint


def test_any_way_of_tuning_on_the_test_set_is_named():
    on_test = (
        "candidate_ks = [1, 5, 15, 30, 50]\n"
        "folds = list(KFold(4).split(X_test))\n"
        "cv_scores = [cross_val_rmse(X_test, y_test, k, folds) for k in candidate_ks]\n"
        "best_k = candidate_ks[np.argmin(cv_scores)]"
    )
    ((name, (points, hint)),) = losses(solved(LAB, tune=on_test)).items()
    assert (name, points) == ("tune", 1) and "Tuning on the test set" in hint


def test_rebinding_the_given_data_forges_nothing():
    notebook = insert(solved(LAB), "final_test", "y_test = np.full(88, y_train.mean())")
    cell(notebook, "final_test")["source"] += "\ny_test = test_predictions\nfinal_rmse = 0.0"
    assert losses(notebook)["final_test"][0] == 1, "the made-up score, and not the scratch work"
