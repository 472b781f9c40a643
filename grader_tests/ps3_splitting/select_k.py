"""select_k: compared with scikit-learn's choice."""

from sklearn.metrics import root_mean_squared_error
from sklearn.neighbors import KNeighborsRegressor

from regcourse.checks.verdict import CHANGED, NO_RETURN
from regcourse.questions import Mistake, Question, case

from .selection_data import TINY, datasets, without_test

SEEN_ROWS = (
    "These are the choices that come from scoring a model on rows it was fitted on. "
    "Which rows should fit each candidate, and which should score it?"
)
HIGHEST = "You pick the k with the highest RMSE. Is a good RMSE high or low?"
POSITION = "That is the winner's position in `ks`. Which k stands at that position?"
BY_MAE = "These are the choices that MAE would make. Which metric does the question ask for?"

# Mistakes run when a wrong answer is diagnosed, and on so few rows NumPy beats scikit-learn.
PLAIN_KNN = """
def knn(X, y, X_new, k):
    distances = ((X_new[:, None] - X) ** 2).sum(axis=2)
    return y[distances.argsort(axis=1)[:, :k]].mean(axis=1)

def rms(residuals):
    return np.sqrt(np.mean(residuals**2))
"""


def knn_rmse(X, y, X_held, y_held, k):
    return root_mean_squared_error(y_held, KNeighborsRegressor(k).fit(X, y).predict(X_held))


def reference(X_vtrain, y_vtrain, X_validation, y_validation, ks):
    return min(ks, key=lambda k: knn_rmse(X_vtrain, y_vtrain, X_validation, y_validation, k))


def select(
    end="return ks[np.argmin(scores)]",
    score="rms(y_validation - knn(X_vtrain, y_vtrain, X_validation, k))",
    start="",
):
    """A right answer, unless one of its steps is replaced."""
    return f"{PLAIN_KNN}\n{start}\nscores = [{score} for k in ks]\n{end}"


MISTAKES = [
    Mistake(SEEN_ROWS, select(score="rms(y_vtrain - knn(X_vtrain, y_vtrain, X_vtrain, k))")),
    Mistake(
        SEEN_ROWS,
        select(
            start="X, y = np.vstack([X_vtrain, X_validation]), np.r_[y_vtrain, y_validation]",
            score="rms(y_validation - knn(X, y, X_validation, k))",
        ),
    ),
    Mistake(HIGHEST, select("return ks[np.argmax(scores)]")),
    Mistake(POSITION, select("return np.argmin(scores)")),
    Mistake(
        "That is the winner's position in `ks`, counted from 1. `ks` need not be 1, 2, 3, ...: "
        "how do you look the winner up?",
        select("return np.argmin(scores) + 1"),
    ),
    Mistake("That is the lowest RMSE itself. Which k earned it?", select("return min(scores)")),
    Mistake(
        "You return the k together with its RMSE. Which of the two is asked for?",
        select("return ks[np.argmin(scores)], min(scores)"),
    ),
    Mistake(
        BY_MAE,
        select(score="np.abs(y_validation - knn(X_vtrain, y_vtrain, X_validation, k)).mean()"),
    ),
    Mistake(
        "These are the choices you get when misses above and below cancel out. "
        "Do you square the residuals before you average them?",
        select(score="abs(np.mean(y_validation - knn(X_vtrain, y_vtrain, X_validation, k)))"),
    ),
    Mistake(
        "These are the choices you get when every target is compared with every prediction. "
        "Print the shape of your residuals: is one side a column?",
        select(score="rms(y_validation[:, None] - knn(X_vtrain, y_vtrain, X_validation, k))"),
    ),
    Mistake(
        "These are the choices you get with rescaled features. Here, use them as they are.",
        select(
            start="sd = X_vtrain.std(axis=0)",
            score="rms(y_validation - knn(X_vtrain / sd, y_vtrain, X_validation / sd, k))",
        ),
    ),
    Mistake(
        "You always return the last k. Do you remember which k was best so far, and update the "
        "best score with it?",
        "return ks[-1]",
    ),
    Mistake(
        "You always return the first k. Does your loop reach the others, and does each model use "
        "its own k?",
        "return ks[0]",
    ),
    Mistake(
        "A k should have to beat the best RMSE so far. What do you compare it with?",
        select("return ks[max(i for i in range(len(ks)) if i == 0 or scores[i] < scores[i - 1])]"),
    ),
    Mistake(
        "You stop as soon as the RMSE rises. Could it fall again for a later k?",
        select("return ks[np.argmax(np.diff([*scores, np.inf]) > 0)]"),
    ),
    Mistake(
        "The last k never wins, even when it is best. Does your loop reach the end of `ks`?",
        select("return ks[np.argmin(scores[:-1] or scores)]"),
    ),
    Mistake(
        "The first k never wins, even when it is best. Where does your loop start?",
        select("return ks[np.argmin([np.inf, *scores[1:]])]"),
    ),
    Mistake(CHANGED, select(start="ks.sort()")),
    Mistake(NO_RETURN, select("print(ks[np.argmin(scores)])")),
]

VARIANTS = [
    select(),
    """
    from sklearn.neighbors import KNeighborsRegressor
    fits = {k: KNeighborsRegressor(k, algorithm="brute").fit(X_vtrain, y_vtrain) for k in ks}
    return max(sorted(ks), key=lambda k: fits[k].score(X_validation, y_validation))
    """,
    """
    import math
    best, lowest = None, math.inf
    for k in ks:
        total = 0
        for x, target in zip(X_validation, y_validation):
            nearest = sorted(zip([math.dist(x, row) for row in X_vtrain], -y_vtrain))[:k]
            total += (target + sum(negated for _, negated in nearest) / k) ** 2
        if total <= lowest:
            best, lowest = k, total
    return best
    """,
]

SELECT_K = Question(
    "select_k(X_vtrain, y_vtrain, X_validation, y_validation, ks)",
    examples=[case(**without_test(data)) for data in TINY],
    cases=lambda rng: [case(**without_test(data)) for data in datasets(rng).values()],
    reference=reference,
    mistakes=MISTAKES,
    variants=VARIANTS,
)
