"""mae: its visible examples, known mistakes and right variants."""

from sklearn.metrics import mean_absolute_error

from ..shared.slips import SIGNS_FIRST
from .metric_cases import EXAMPLES, ONE_SAMPLE, ZERO_TARGET, error_cases, pair
from .metric_steps import CANCELS, NO_ABS, averaging_slips, metric, metric_steps

STEPS = metric_steps("np.abs(e)")
slip = STEPS.slip

MAE = metric(
    "mae",
    mean_absolute_error,
    STEPS,
    examples=[pair([3, 5], [1, 9]), *EXAMPLES, ONE_SAMPLE, ZERO_TARGET],
    cases=error_cases,
    mistakes=[
        slip(NO_ABS, terms="e"),
        slip(NO_ABS, terms="-e"),
        slip(CANCELS, terms="e", finish="np.abs(total)"),
        *averaging_slips(slip),
        slip(
            "The misses are squared. How else can a miss lose its sign?",
            terms="e**2",
            alone="This is the mean squared error.",
        ),
        slip(
            "This squares and takes a root, as the RMSE does. Does the MAE square anything?",
            terms="e**2",
            finish="np.sqrt(total)",
        ),
        slip("There is a root too many. Does the MAE need one?", finish="np.sqrt(total)"),
        slip(SIGNS_FIRST, terms="np.abs(y_true) - np.abs(y_pred)"),
        slip(SIGNS_FIRST, terms="np.abs(y_pred) - np.abs(y_true)"),
        slip(SIGNS_FIRST, terms="np.abs(y_true) - y_pred"),
        slip(SIGNS_FIRST, residuals="np.abs(y_true) - np.abs(y_pred)"),
        *[
            slip("Misses in one direction count as 0. What does your other case add?", terms=terms)
            for terms in ("np.maximum(e, 0)", "np.maximum(-e, 0)")
        ],
        slip(
            "Each miss is divided by its target, as in the MAPE. Does the MAE do that?",
            terms="np.abs(e / y_true)",
        ),
        slip(
            "The mean is divided by n again. How often does the formula divide?",
            total="used.mean() / n",
        ),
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
