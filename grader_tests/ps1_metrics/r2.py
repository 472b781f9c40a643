"""r2: its visible examples, known mistakes and right variants."""

from sklearn.metrics import r2_score

from regcourse.questions import Mistake

from .metric_cases import EXAMPLES, ZERO_TARGET, pair, r2_cases
from .metric_steps import metric, metric_steps

STEPS = metric_steps(
    "e**2",
    total="used.sum()",
    finish="$score",
    score="1 - $fraction",
    fraction="total / $bottom",
    bottom="np.sum(($values - $centre)[$samples] ** 2)",
    values="y_true",
    centre="y_true.mean()",
)
slip = STEPS.slip

UNEVEN = "The top and bottom of the fraction are divided by different counts. Are both plain sums?"
ABSOLUTE = "This uses absolute values. What does the formula do to each difference?"
NOT_SQUARED = "Some differences are not squared. What does the formula do to each, above and below?"

R2 = metric(
    "r2",
    r2_score,
    STEPS,
    examples=[
        pair([1, 2, 6], [2, 2, 4]),
        *EXAMPLES,
        pair([1, 2, 3], [5, 6, 8]),
        pair([1, 2, 6], [3.1, 3.1, 3.1]),
        ZERO_TARGET,
    ],
    cases=r2_cases,
    mistakes=[
        slip(
            "The baseline's error measures the spread of the predictions, as if the arguments "
            "were swapped. Whose spread should it be?",
            values="y_pred",
            centre="y_pred.mean()",
        ),
        slip(
            "The baseline here is the mean of the predictions. Which mean does the formula use?",
            centre="y_pred.mean()",
        ),
        slip(
            "The baseline is compared with the predictions. Which values should it be scored on?",
            values="y_pred",
        ),
        Mistake(
            "That is the squared correlation, which forgives predictions that are all shifted or "
            "stretched. Work from the residuals.",
            "return np.corrcoef(y_true, y_pred)[0, 1] ** 2",
        ),
        Mistake(
            "That is the correlation, a different measure. Work from the residuals.",
            "return np.corrcoef(y_true, y_pred)[0, 1]",
        ),
        slip(
            "Negative scores are cut off at 0. What should a model worse than the mean score?",
            finish="max(0, $score)",
        ),
        slip(
            "Negative scores lose their sign. What should a model worse than the mean score?",
            finish="abs($score)",
        ),
        slip("The fraction is returned as it is. What is it subtracted from?", score="$fraction"),
        slip(
            "The fraction is added to 1. Should more error raise the score?", score="1 + $fraction"
        ),
        slip("The subtraction is the wrong way round. Which comes first?", score="$fraction - 1"),
        slip("The fraction is upside down. Which sum goes on top?", fraction="$bottom / total"),
        slip(
            "The 1 has ended up on top of the fraction. Where do the parentheses belong?",
            score="(1 - total) / $bottom",
        ),
        slip("The baseline here predicts 0. What is subtracted from each target?", centre="0"),
        slip("The baseline here is the median. Which is asked for?", centre="np.median(y_true)"),
        slip("The baseline here is the sum of the targets. Is it divided?", centre="y_true.sum()"),
        slip(
            "The variance of the residuals forgives a model that is always off by the same "
            "amount. Should their mean be subtracted?",
            terms="(e - e.mean()) ** 2",
        ),
        slip(
            "This compares the spread of the predictions with that of the targets, which equals "
            "R² only for special models. Work from the residuals.",
            terms="(y_pred - $centre) ** 2",
            score="$fraction",
        ),
        slip(
            "With integer targets, their mean loses its decimals. Is it stored among integers?",
            centre="np.full_like(y_true, y_true.mean())",
        ),
        slip(UNEVEN, total="used.mean()"),
        slip(UNEVEN, total="used.sum() * n"),
        slip(UNEVEN, total="used.sum() * (n - 1)"),
        slip(UNEVEN, total="used.mean() * (n - 1)"),
        slip(
            "The fraction compares roots, as in RMSE. Does the formula take any?",
            fraction="np.sqrt(total / $bottom)",
        ),
        slip(
            "The result is squared once more. The formula gives R² as it stands.",
            finish="($score) ** 2",
        ),
        slip("This is a percentage. A perfect model should score 1.", finish="100 * ($score)"),
        slip(ABSOLUTE, terms="np.abs(e)", bottom="np.sum(np.abs($values - $centre))"),
        slip(ABSOLUTE, terms="np.abs(e)"),
        slip(ABSOLUTE, bottom="np.sum(np.abs($values - $centre))"),
        slip(NOT_SQUARED, terms="e"),
        slip(
            "The residuals are added up before they are squared, so they cancel. "
            "Which step goes first?",
            terms="e",
            total="used.sum() ** 2",
        ),
        slip(
            "The bottom of the fraction is a standard deviation. Does the formula take a root?",
            total="used.mean()",
            bottom="np.std($values)",
        ),
        slip(
            "This is the adjusted R², a different measure. Does the formula count anything?",
            score="1 - $fraction * (n - 1) / np.float64(n - 2)",
        ),
        slip(
            "The bottom of the fraction is summed before it is squared, so it is about 0. "
            "Which step goes first?",
            bottom="np.sum($values - $centre) ** 2",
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
