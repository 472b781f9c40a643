"""The steps of choosing k, and the slips in them. select_k and tune_and_test share these."""

from ..shared.slips import ALL_PAIRS

SEEN_ROWS = (
    "These are the choices that come from scoring a model on rows it was fitted on. "
    "Which rows should fit each candidate, and which should score it?"
)
HIGHEST = "You pick the k with the worst score. Is a good RMSE high or low? And a good R²?"
POSITION = "That is the winner's position in `ks`. Which k stands at that position?"

# Mistakes run when a wrong answer is diagnosed, and on so few rows NumPy beats scikit-learn.
SELECT_STEPS = {
    "select": """
        def knn(X, y, X_new, k):
            distances = ((X_new[:, None] - X) ** 2).sum(axis=2)
            return y[$nearest].mean(axis=1)

        def rms(residuals):
            return np.sqrt(np.mean(residuals**2))

        X, y = np.vstack([X_vtrain, X_validation]), np.r_[y_vtrain, y_validation]
        $start
        scores = [$score for k in ks]
        best = $pick
    """,
    "nearest": "distances.argsort(axis=1)[:, :k]",
    "start": "",
    "misses": "y_validation - knn(X_vtrain, y_vtrain, X_validation, k)",
    "score": "rms($misses)",
    "pick": "np.argmin(scores)",
}


def common_slips(slip):
    return [
        slip(SEEN_ROWS, misses="y_vtrain - knn(X_vtrain, y_vtrain, X_vtrain, k)"),
        slip(HIGHEST, pick="np.argmax(scores)"),
    ]


def rarer_slips(slip, subtle):
    """A `subtle` slip does not show on data with a few rows and two candidates."""
    return [
        subtle(
            "These are the choices that MAE would make. Which metric does the question ask for?",
            score="np.abs($misses).mean()",
        ),
        subtle(
            "These are the choices you get when misses above and below cancel out. "
            "Do you square the residuals before you average them?",
            score="abs(np.mean($misses))",
        ),
        subtle(
            ALL_PAIRS, misses="y_validation[:, None] - knn(X_vtrain, y_vtrain, X_validation, k)"
        ),
        subtle(
            "These are the choices you get with rescaled features. Here, use them as they are.",
            start="sd = X_vtrain.std(axis=0)",
            misses="y_validation - knn(X_vtrain / sd, y_vtrain, X_validation / sd, k)",
        ),
        slip(
            "The last k always wins. Do you remember which k was best so far, and update the "
            "best score with it?",
            pick="len(ks) - 1",
        ),
        slip(
            "The first k always wins. Does your loop reach the others, does each model use its "
            "own k, and can a score beat the one that you start from?",
            pick="0",
        ),
        slip(
            "The smallest k always wins. Do you compare the scores or the ks, "
            "and is each model scored on rows that it has not seen?",
            pick="np.argmin(ks)",
        ),
        slip(
            "The largest k always wins. Do you compare the scores or the ks?", pick="np.argmax(ks)"
        ),
        subtle(
            "A k should have to beat the best RMSE so far. What do you compare it with?",
            pick="max(i for i in range(len(ks)) if i == 0 or scores[i] < scores[i - 1])",
        ),
        subtle(
            "You stop as soon as the RMSE rises. Could it fall again for a later k?",
            pick="np.argmax(np.diff([*scores, np.inf]) > 0)",
        ),
        slip(
            "The last k never wins, even when it is best. Does your loop reach the end of `ks`?",
            pick="np.argmin(scores[:-1] or scores)",
        ),
        slip(
            "The first k never wins, even when it is best. Where does your loop start?",
            pick="np.argmin([np.inf, *scores[1:]])",
        ),
    ]
