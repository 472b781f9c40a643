"""rmse: its visible examples, known mistakes and right variants."""

from sklearn.metrics import root_mean_squared_error

from ..shared.slips import CARET, HALVED, NO_ROOT, SQUARES_FIRST
from .metric_cases import EXAMPLES, ONE_SAMPLE, ZERO_TARGET, error_cases, pair
from .metric_steps import averaging_slips, metric, metric_steps

STEPS = metric_steps("e**2", finish="np.sqrt(total)")
slip = STEPS.slip

SQUARED_LATE = (
    "The residuals are added up before they are squared, so they cancel. What goes first?"
)

RMSE = metric(
    "rmse",
    root_mean_squared_error,
    STEPS,
    examples=[pair([3, 5], [1, 9]), *EXAMPLES, ONE_SAMPLE, ZERO_TARGET],
    cases=error_cases,
    mistakes=[
        slip(NO_ROOT, finish="total", alone="This is the mean squared error."),
        slip(
            "The misses count by their plain size. Is each one squared, "
            "and is the root taken only after the mean?",
            terms="np.abs(e)",
            finish="total",
            alone="This is the mean absolute error.",
        ),
        slip(SQUARED_LATE, terms="e", finish="np.abs(total)"),
        slip(SQUARED_LATE, terms="e", total="used.sum() ** 2 / n"),
        *averaging_slips(slip),
        slip(
            "The division by n happens after the root. Which of the two does the formula do first?",
            total="used.sum() / n**2",
        ),
        slip(
            "This is the standard deviation of the residuals, which forgives a model that is "
            "always off by the same amount. Should their mean be subtracted?",
            terms="(e - e.mean()) ** 2",
        ),
        slip(
            "A root is taken of each term. Should it come after the sum?",
            total="np.sqrt(used / n).sum() ** 2",
        ),
        slip(HALVED, finish="total**1 / 2"),
        slip("The mean is squared once more. Which step undoes a square?", finish="total**2"),
        *[
            slip("The residuals are never squared. What happens to each before the mean?", terms=e)
            for e in ("e", "-e", "np.abs(e)")
        ],
        *[
            slip("The residuals are doubled, not squared. How is a power written?", terms=e)
            for e in ("e * 2", "-e * 2")
        ],
        slip(CARET, terms="e ^ 2"),
        *[
            slip("Only one side is squared. Where do the parentheses belong?", terms=terms)
            for terms in ("y_true - y_pred**2", "y_pred - y_true**2")
        ],
        slip(SQUARES_FIRST, terms="y_true**2 - y_pred**2"),
        slip(SQUARES_FIRST, terms="y_pred**2 - y_true**2"),
        slip("The sum is divided by 2n. What does the formula divide by?", total="used.mean() / 2"),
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
