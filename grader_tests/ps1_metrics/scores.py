"""The five metrics: their visible examples, known mistakes and right variants."""

from sklearn import metrics

from regcourse.checks.verdict import CHANGED, FROM_SCRATCH, NO_RETURN
from regcourse.questions import Mistake, Question

from .score_cases import error_cases, mape_cases, pair, r2_cases

ROUNDED = "This is the right value, rounded. Return it in full, and round only when you print."
TRUNCATED = "The inputs lose their decimals on the way. Which step turns them into integers?"
WHOLE_RESIDUALS = "With integer targets, the residuals lose their decimals. Where are they stored?"
LAST_SKIPPED = "The last sample is left out. Where does your loop or slice stop?"
FIRST_SKIPPED = "The first sample is left out. At which index does Python start counting?"
ALL_PAIRS = (
    "Every target is compared with every prediction. "
    "What shape do you get when you subtract a flat array from a column?"
)
FIRST_ONLY = "Only the first sample counts. Does your function return before its loop has finished?"
LAST_ONLY = "Only the last sample counts. Does your loop add to its total, or overwrite it?"
N_MINUS_1 = "This divides by n - 1, as a sample variance does. What does the formula divide by?"
SUM = "This adds the samples up, so it grows with their number. Which step makes it an average?"
MEDIAN = "This takes the median, which ignores how large the worst misses are. Which average fits?"
CANCELS = (
    "Misses in opposite directions cancel before their sign is removed. Which step goes first?"
)
NO_ABS = "The misses keep their signs. How do you make too high and too low count alike?"
NOT_SUMMED_UP = "This is one value per sample. Which step turns them into a single number?"
FLOOR = "The result has lost its decimals. Are you using // or int() where you need plain division?"


def metric(name, reference, formula, *, examples, cases, mistakes, variants):
    """A question with its own mistakes, and the slips that spoil any right `formula`.

    Here a mistake is a hint and an expression, in which `e` stands for the residuals.
    """

    def returning(expression, first=""):
        return f"{first}\ne = y_true - y_pred\nreturn {expression}"

    def on(true, predicted):
        return returning(formula, f"y_true, y_pred = {true}, {predicted}")

    slips = [
        *[(ROUNDED, returning(f"round({formula}, {digits})")) for digits in range(1, 7)],
        (TRUNCATED, on("y_true.astype(int)", "y_pred.astype(int)")),
        (LAST_SKIPPED, on("y_true[:-1]", "y_pred[:-1]")),
        (FIRST_SKIPPED, on("y_true[1:]", "y_pred[1:]")),
        (LAST_SKIPPED, on("y_true", "np.append(y_pred[:-1], y_true[-1])")),
        (FIRST_SKIPPED, on("y_true", "np.append(y_true[0], y_pred[1:])")),
        (WHOLE_RESIDUALS, f"e = (y_true - y_pred).astype(y_true.dtype)\nreturn {formula}"),
        (ALL_PAIRS, on("y_true.reshape(-1, 1)", "y_pred")),
        (NO_RETURN, f"e = y_true - y_pred\nprint({formula})"),
        (CHANGED, f"e = y_true - y_pred\nscore = {formula}\ny_pred[:] = e\nreturn score"),
        (
            FROM_SCRATCH.format("scikit-learn"),
            f"from sklearn.metrics import {reference.__name__} as f\nreturn f(y_true, y_pred)",
        ),
    ]
    own = [(hint, returning(expression)) for hint, expression in mistakes]
    return Question(
        f"{name}(y_true, y_pred)",
        from_scratch=True,
        reference=reference,
        examples=examples,
        cases=cases,
        mistakes=[Mistake(hint, code) for hint, code in own + slips],
        variants=variants,
    )


# Both signs, the largest miss in each direction, decimals, and a negative target.
MIXED = [pair([1.5, -2.0, 4.0, 8.0], [2.25, -4.5, 3.0, 15.0]), pair([9, -3, 6], [2, -1, 7])]

RMSE = metric(
    "rmse",
    metrics.root_mean_squared_error,
    "np.sqrt(np.mean(e**2))",
    examples=[pair([3, 5], [1, 9]), *MIXED],
    cases=error_cases,
    mistakes=[
        (
            "That is the mean squared error. Which step brings it back to the units of y?",
            "np.mean(e**2)",
        ),
        (
            "That is the mean absolute error: a root taken before the mean just undoes the square. "
            "Which step comes last?",
            "np.mean(np.sqrt(e**2))",
        ),
        (
            "The residuals are averaged before they are squared, so they cancel. "
            "Which step goes first?",
            "np.sqrt(np.mean(e) ** 2)",
        ),
        (
            "The residuals are added up before they are squared, so they cancel. "
            "Which step goes first?",
            "np.sqrt(np.sum(e) ** 2 / len(e))",
        ),
        (SUM, "np.sqrt(np.sum(e**2))"),
        ("That is the sum of squared errors. Which two steps are still to come?", "np.sum(e**2)"),
        (N_MINUS_1, "np.sqrt(np.sum(e**2) / (len(e) - 1))"),
        (
            "The division by n happens after the root. Which of the two does the formula do first?",
            "np.sqrt(np.sum(e**2)) / len(e)",
        ),
        (
            "That is the standard deviation of the residuals, which forgives a model that is "
            "always off by the same amount. Should their mean be subtracted?",
            "np.std(e)",
        ),
        (
            "That is half the mean squared error. In `** 1/2`, which operator acts first?",
            "np.mean(e**2) ** 1 / 2",
        ),
        ("The residuals are never squared. What keeps them from cancelling?", "np.sqrt(e.mean())"),
        (
            "This is the root of the mean absolute error. What should happen to each residual?",
            "np.sqrt(np.mean(np.abs(e)))",
        ),
        (
            "The residuals are doubled, not squared. How is a power written?",
            "np.mean(e * 2) ** 0.5",
        ),
        ("In Python, ^ is not a power. Which operator is?", "np.sqrt(np.mean(e ^ 2))"),
        (
            "Only the predictions are squared. Where do the parentheses belong?",
            "np.sqrt(np.mean(y_true - y_pred**2))",
        ),
        (
            "This subtracts squares instead of squaring a difference. Which step goes first?",
            "np.sqrt(np.mean(y_true**2 - y_pred**2))",
        ),
        (MEDIAN, "np.sqrt(np.median(e**2))"),
        (NOT_SUMMED_UP, "np.sqrt(e**2)"),
        (FIRST_ONLY, "np.sqrt(e[0] ** 2 / len(e))"),
        (LAST_ONLY, "np.sqrt(e[-1] ** 2 / len(e))"),
        (FLOOR, "np.sqrt(np.sum(e**2) // len(e))"),
    ],
    variants=[
        "return np.linalg.norm(y_pred - y_true) / np.sqrt(y_true.size)",
        "e = y_true - y_pred\nprint(e)\nreturn float(e @ e / len(e)) ** 0.5",
        """
        import math
        total = 0
        for i in range(len(y_true)):
            total += math.pow(y_true[i] - y_pred[i], 2)
        return math.sqrt(total / len(y_true))
        """,
        "e = y_true - y_pred\nreturn np.hypot(e.mean(), e.std())",
        """
        from sklearn.metrics import root_mean_squared_error
        mine = np.sqrt(np.square(y_true - y_pred).mean())
        assert np.isclose(mine, root_mean_squared_error(y_true, y_pred))
        return mine
        """,
    ],
)

MAE = metric(
    "mae",
    metrics.mean_absolute_error,
    "np.mean(np.abs(e))",
    examples=[pair([3, 5], [1, 9]), *MIXED],
    cases=error_cases,
    mistakes=[
        (NO_ABS, "np.mean(e)"),
        (NO_ABS, "np.mean(-e)"),
        (CANCELS, "np.abs(np.mean(e))"),
        (SUM, "np.sum(np.abs(e))"),
        (N_MINUS_1, "np.sum(np.abs(e)) / (len(e) - 1)"),
        (MEDIAN, "np.median(np.abs(e))"),
        ("That is the mean squared error. How else can a miss lose its sign?", "np.mean(e**2)"),
        ("That is the RMSE. Does the MAE square anything?", "np.sqrt(np.mean(e**2))"),
        ("There is a root too many. Was anything squared?", "np.sqrt(np.mean(np.abs(e)))"),
        *[
            ("The signs are removed before subtracting. What should the bars enclose?", expression)
            for expression in (
                "np.mean(np.abs(y_true) - np.abs(y_pred))",
                "np.mean(np.abs(np.abs(y_true) - np.abs(y_pred)))",
            )
        ],
        (NOT_SUMMED_UP, "np.abs(e)"),
        (FIRST_ONLY, "np.abs(e[0]) / len(e)"),
        (LAST_ONLY, "np.abs(e[-1]) / len(e)"),
        (FLOOR, "np.sum(np.abs(e)) // len(e)"),
    ],
    variants=[
        "return np.linalg.norm(y_true - y_pred, 1) / len(y_true)",
        "import statistics\nreturn statistics.fmean(abs(a - b) for a, b in zip(y_true, y_pred))",
        "return (np.maximum(y_true, y_pred) - np.minimum(y_true, y_pred)).mean()",
        """
        total = 0
        for true, predicted in zip(y_true.tolist(), y_pred.tolist()):
            if true > predicted:
                total += true - predicted
            else:
                total += predicted - true
        return total / len(y_true)
        """,
    ],
)

MAPE = metric(
    "mape",
    metrics.mean_absolute_percentage_error,
    "np.mean(np.abs(e / y_true))",
    examples=[pair([10, 20], [12, 10]), *MIXED],
    cases=mape_cases,
    mistakes=[
        (
            "Each miss is divided by the prediction. What should it be a fraction of?",
            "np.mean(np.abs(e / y_pred))",
        ),
        (
            "Each miss is divided by the prediction. What should it be a fraction of?",
            "np.mean(np.abs(e) / y_pred)",
        ),
        (
            "A negative target makes its term negative. What should the absolute value enclose?",
            "np.mean(np.abs(e) / y_true)",
        ),
        (
            "That is a percentage. The question asks for a fraction: 0.25, not 25.",
            "100 * np.mean(np.abs(e / y_true))",
        ),
        (
            "That is a percentage, where a fraction is wanted, and a negative target makes its "
            "term negative. What should the absolute value enclose?",
            "100 * np.mean(np.abs(e) / y_true)",
        ),
        *[
            (
                "This divides one total by another. Each miss needs dividing by its own target.",
                f"np.sum(np.abs(e)) / {total}",
            )
            for total in ("np.sum(np.abs(y_true))", "np.sum(y_true)", "np.abs(np.sum(y_true))")
        ],
        (NO_ABS, "np.mean(e / y_true)"),
        (NO_ABS, "np.mean(e / np.abs(y_true))"),
        (CANCELS, "np.abs(np.mean(e / y_true))"),
        (SUM, "np.sum(np.abs(e / y_true))"),
        (MEDIAN, "np.median(np.abs(e / y_true))"),
        (N_MINUS_1, "np.sum(np.abs(e / y_true)) / (len(e) - 1)"),
        ("That is the MAE. What should each miss be compared with?", "np.mean(np.abs(e))"),
        (
            "Only the prediction is divided: / comes before -. Where do the parentheses belong?",
            "np.mean(np.abs(y_true - y_pred / y_true))",
        ),
        (
            "That is the symmetric MAPE, a different metric. What does the formula divide by?",
            "np.mean(2 * np.abs(e) / (np.abs(y_true) + np.abs(y_pred)))",
        ),
        (
            "Targets smaller than 1 are replaced by 1. No target is zero, so is a guard needed?",
            "np.mean(np.abs(e) / np.maximum(np.abs(y_true), 1))",
        ),
        (NOT_SUMMED_UP, "np.abs(e / y_true)"),
        (FIRST_ONLY, "np.abs(e / y_true)[0] / len(e)"),
        (LAST_ONLY, "np.abs(e / y_true)[-1] / len(e)"),
    ],
    variants=[
        "return np.abs(1 - y_pred / y_true).mean()",
        "return sum(abs(t - p) / abs(t) for t, p in zip(y_true, y_pred)) / len(y_true)",
        "return mae(np.ones(len(y_true)), y_pred / y_true)",
        "return np.mean(np.abs(y_true - y_pred) / np.maximum(np.abs(y_true), 1e-12))",
        "return np.mean(np.abs(y_true - y_pred) / (np.abs(y_true) + 1e-10))",
    ],
)

TOTAL = "np.sum((y_true - y_true.mean()) ** 2)"
UNEVEN = "The top and bottom of the fraction are divided by different counts. Are both plain sums?"

R2 = metric(
    "r2",
    metrics.r2_score,
    f"1 - np.sum(e**2) / {TOTAL}",
    examples=[pair([1, 2, 6], [2, 2, 4]), *MIXED, pair([1, 2, 3], [5, 6, 8])],
    cases=r2_cases,
    mistakes=[
        (
            "The bottom of the fraction measures the spread of the predictions, as if the "
            "arguments were swapped. Whose spread should it be?",
            "1 - np.sum(e**2) / np.sum((y_pred - y_pred.mean()) ** 2)",
        ),
        (
            "The baseline here is the mean of the predictions. Which mean does the formula use?",
            "1 - np.sum(e**2) / np.sum((y_true - y_pred.mean()) ** 2)",
        ),
        (
            "The bottom of the fraction compares the predictions with the mean. Which values "
            "should it compare?",
            "1 - np.sum(e**2) / np.sum((y_pred - y_true.mean()) ** 2)",
        ),
        (
            "That is the squared correlation, which forgives predictions that are all shifted or "
            "stretched. Work from the residuals.",
            "np.corrcoef(y_true, y_pred)[0, 1] ** 2",
        ),
        (
            "That is the correlation, a different measure. Work from the residuals.",
            "np.corrcoef(y_true, y_pred)[0, 1]",
        ),
        (
            "Negative scores are cut off at 0. What should a model worse than the mean score?",
            f"max(0, 1 - np.sum(e**2) / {TOTAL})",
        ),
        (
            "Negative scores lose their sign. What should a model worse than the mean score?",
            f"abs(1 - np.sum(e**2) / {TOTAL})",
        ),
        (
            "That is the share of error left, so a perfect model gets 0. What should it get?",
            f"np.sum(e**2) / {TOTAL}",
        ),
        ("The fraction is upside down. Which sum goes on top?", f"1 - {TOTAL} / np.sum(e**2)"),
        (
            "The 1 has ended up on top of the fraction. Where do the parentheses belong?",
            f"(1 - np.sum(e**2)) / {TOTAL}",
        ),
        (
            "The bottom of the fraction squares the targets themselves. What is subtracted first?",
            "1 - np.sum(e**2) / np.sum(y_true**2)",
        ),
        (
            "The variance of the residuals forgives a model that is always off by the same "
            "amount. Should their mean be subtracted?",
            "1 - np.var(e) / np.var(y_true)",
        ),
        (
            "This compares the spread of the predictions with that of the targets, which equals "
            "R² only for special models. Work from the residuals.",
            f"np.sum((y_pred - y_true.mean()) ** 2) / {TOTAL}",
        ),
        (
            "With integer targets, their mean loses its decimals. Is it stored among integers?",
            "1 - np.sum(e**2) / np.sum((y_true - np.full_like(y_true, y_true.mean())) ** 2)",
        ),
        (UNEVEN, f"1 - np.mean(e**2) / {TOTAL}"),
        (UNEVEN, "1 - np.sum(e**2) / np.var(y_true)"),
        (UNEVEN, "1 - np.mean(e**2) / np.var(y_true, ddof=1)"),
        (
            "The fraction compares roots, as in RMSE. Does the formula take any?",
            f"1 - np.sqrt(np.sum(e**2) / {TOTAL})",
        ),
        (
            "This uses absolute values. What does the formula do to each difference?",
            "1 - np.sum(np.abs(e)) / np.sum(np.abs(y_true - y_true.mean()))",
        ),
        (
            "The residuals are added up before they are squared, so they cancel. "
            "Which step goes first?",
            f"1 - np.sum(e) ** 2 / {TOTAL}",
        ),
    ],
    variants=[
        "return 1 - np.mean((y_true - y_pred) ** 2) / np.var(y_true)",
        "return 1 - (rmse(y_true, y_pred) / y_true.std()) ** 2",
        """
        e = y_true - y_pred
        spread = y_true @ y_true - y_true.sum() ** 2 / len(y_true)
        return (spread - e @ e) / spread
        """,
        """
        mean = sum(y_true) / len(y_true)
        top = bottom = 0.0
        for true, predicted in zip(y_true, y_pred):
            top += (true - predicted) ** 2
            bottom += (true - mean) ** 2
        return 1 - top / bottom if bottom else 0.0
        """,
    ],
)

ONE_SIDED = "Misses in one direction are overlooked. How do you make too high and too low alike?"

MAX_ERROR = metric(
    "max_error",
    metrics.max_error,
    "np.max(np.abs(e))",
    examples=[pair([3, 5], [1, 9]), *MIXED],
    cases=error_cases,
    mistakes=[
        *[(ONE_SIDED, f"np.max({e})") for e in ("e", "-e")],
        *[(ONE_SIDED, f"max(0, np.max({e}))") for e in ("e", "-e")],
        *[
            (
                "The largest residual is picked before its sign is removed. Which step goes first?",
                f"np.abs(np.max({e}))",
            )
            for e in ("e", "-e")
        ],
        *[
            ("This is the worst miss, but with its sign. Can a size be negative?", expression)
            for expression in ("e[np.argmax(np.abs(e))]", "-e[np.argmax(np.abs(e))]")
        ],
        ("That is the position of the worst miss. How large is it?", "np.argmax(np.abs(e))"),
        ("That is the smallest miss. Which one is asked for?", "np.min(np.abs(e))"),
        ("That is the average miss. Which one is asked for?", "np.mean(np.abs(e))"),
        ("That is the worst miss squared. Is it in the units of y?", "np.max(e**2)"),
        (
            "This compares the largest target with the largest prediction, which may belong to "
            "different samples. Which step goes first?",
            "np.abs(np.max(y_true) - np.max(y_pred))",
        ),
        (
            "The signs are removed before subtracting. What should the bars enclose?",
            "np.max(np.abs(np.abs(y_true) - np.abs(y_pred)))",
        ),
        (NOT_SUMMED_UP, "np.abs(e)"),
        (FIRST_ONLY, "np.abs(e[0])"),
        ("Only the last sample counts. When should the worst so far be replaced?", "np.abs(e[-1])"),
    ],
    variants=[
        "return np.linalg.norm(y_true - y_pred, np.inf)",
        "return sorted(abs(t - p) for t, p in zip(y_true, y_pred))[-1]",
        "e = y_pred - y_true\nreturn max(e.max(), -e.min())",
        """
        worst = 0
        for i in range(len(y_true)):
            miss = abs(float(y_true[i]) - float(y_pred[i]))
            if miss > worst:
                worst = miss
        return worst
        """,
    ],
)
