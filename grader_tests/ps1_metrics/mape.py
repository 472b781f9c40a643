"""mape: its visible examples, known mistakes and right variants."""

from sklearn.metrics import mean_absolute_percentage_error

from ..shared.slips import FLOOR
from .metric_cases import EXAMPLES, ONE_SAMPLE, mape_cases, pair
from .metric_steps import CANCELS, NO_ABS, averaging_slips, metric, metric_steps

STEPS = metric_steps("np.abs(e / $base)", base="y_true")
slip = STEPS.slip

BY_PREDICTION = "Each miss is divided by the prediction. What should it be a fraction of?"
TOTALS = "This divides one total by another. Each miss needs dividing by its own target."
SYMMETRIC = "The predictions are under the fraction too. What does the formula divide by?"
GUARDED = "A guard against zero changes small or negative targets. No target is zero: is it needed?"

MAPE = metric(
    "mape",
    mean_absolute_percentage_error,
    STEPS,
    examples=[pair([10, 20], [12, 10]), *EXAMPLES, ONE_SAMPLE, pair([0.02, -0.5], [9.0, -0.25])],
    cases=mape_cases,
    mistakes=[
        slip(BY_PREDICTION, base="y_pred"),
        slip(
            "A negative value under the fraction makes its term negative. "
            "What should the absolute value enclose?",
            terms="np.abs(e) / $base",
        ),
        slip(
            "This is a percentage. The question asks for a fraction: 0.25, not 25.",
            finish="100 * total",
        ),
        slip(TOTALS, base="np.abs(y_true).mean()"),
        slip(TOTALS, terms="np.abs(e) / y_true.mean()"),
        slip(TOTALS, base="y_true.mean()"),
        *[slip(NO_ABS, terms=f"{e} / $base") for e in ("e", "-e")],
        *[slip(NO_ABS, terms=f"{e} / np.abs($base)") for e in ("e", "-e")],
        slip(CANCELS, terms="e / $base", finish="np.abs(total)"),
        *averaging_slips(slip),
        slip(
            "The misses are not divided by anything. What should each be a share of?",
            base="1",
            alone="This is the MAE.",
        ),
        *[
            slip(
                "Only one side is divided: / comes before -. Where do the parentheses belong?",
                terms=terms,
            )
            for terms in ("np.abs(y_true - y_pred / $base)", "np.abs(y_pred - y_true / $base)")
        ],
        slip(SYMMETRIC, base="((np.abs(y_true) + np.abs(y_pred)) / 2)"),
        slip(SYMMETRIC, base="(np.abs(y_true) + np.abs(y_pred))"),
        slip(GUARDED, base="np.maximum(np.abs(y_true), 1)"),
        *[slip(GUARDED, base=f"(np.abs(y_true) + {guard})") for guard in (1e-3, 1e-5, 1e-6)],
        slip(GUARDED, base="np.maximum(y_true, 1e-8)"),
        *[slip(GUARDED, base=f"(y_true + {guard})") for guard in (1, 1e-5, 1e-6, 1e-7)],
        slip(
            "The fractions are squared. How else can they lose their signs?",
            terms="(e / $base) ** 2",
        ),
        slip("The fraction is upside down. Which goes on top?", terms="np.abs($base / e)"),
        slip("The result is divided by 100. It is a fraction already.", finish="total / 100"),
        slip("This is 1 minus the error, an accuracy. Which is asked for?", finish="1 - total"),
        slip(
            "The mean is divided by n again. How often does the formula divide?",
            total="used.mean() / n",
        ),
        slip(SYMMETRIC, base="np.maximum(np.abs(y_true), np.abs(y_pred))"),
        slip(
            "The prediction itself is divided. What is subtracted first?",
            terms="np.abs(y_pred / $base)",
        ),
        slip(FLOOR, terms="np.abs(e) // np.abs($base)"),
        slip(FLOOR, terms="np.abs(e // $base)"),
        slip(
            "Negative targets are left out. Only a zero would be a problem, and none is zero.",
            inputs="y_true[y_true > 0], y_pred[y_true > 0]",
        ),
    ],
    variants=[
        "return np.abs(1 - y_pred / y_true).mean()",
        "return sum(abs(t - p) / abs(t) for t, p in zip(y_true, y_pred)) / len(y_true)",
        "return mae(np.ones(len(y_true)), y_pred / y_true)",
        "return np.mean(np.abs(y_true - y_pred) / np.maximum(np.abs(y_true), 1e-12))",
        "return np.mean(np.abs(y_true - y_pred) / (np.abs(y_true) + 1e-10))",
    ],
)
