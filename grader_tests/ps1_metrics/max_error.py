"""max_error: its visible examples, known mistakes and right variants."""

from sklearn.metrics import max_error

from regcourse.questions import Mistake

from ..shared.slips import SIGNS_FIRST
from .metric_cases import EXAMPLES, ONE_SAMPLE, ZERO_TARGET, error_cases, pair
from .metric_steps import NOT_SUMMED_UP, metric, metric_steps

STEPS = metric_steps("np.abs(e)", total="used.max()")
slip = STEPS.slip

ONE_SIDED = "The misses keep their signs. How do you make too high and too low count alike?"
SIGN_LATE = "A residual is picked before its sign is removed. Which step goes first?"
SIGNED = "This is the worst miss, but with its sign. Can a size be negative?"

MAX_ERROR = metric(
    "max_error",
    max_error,
    STEPS,
    examples=[pair([3, 5], [1, 9]), pair([7, 9], [4, 8]), *EXAMPLES, ONE_SAMPLE, ZERO_TARGET],
    cases=error_cases,
    mistakes=[
        *[slip(ONE_SIDED, terms=e) for e in ("e", "-e", "np.maximum(e, 0)", "np.maximum(-e, 0)")],
        *[slip(SIGN_LATE, terms=e, finish="np.abs(total)") for e in ("e", "-e")],
        *[slip(SIGNED, total=f"{e}[np.argmax(used)]") for e in ("e", "-e")],
        slip("This is the position of a miss. How large is it?", total="np.argmax(used)"),
        slip("This picks the smallest. Which miss is asked for?", total="used.min()"),
        slip("This averages the misses. Which one is asked for?", total="used.mean()"),
        slip("This adds the misses up. Which one is asked for?", total="used.sum()"),
        slip("The misses are squared. Is the result in the units of y?", terms="e**2"),
        slip("The result is divided by n. Is anything averaged here?", finish="total / n"),
        slip(
            "Each miss is divided by its target. Is the result in the units of y?",
            terms="np.abs(e / y_true)",
        ),
        *[
            Mistake(
                "This compares the largest target with the largest prediction, which may belong to "
                "different samples. Which step goes first?",
                f"return {size}(np.max(y_true) - np.max(y_pred))",
            )
            for size in ("abs", "")
        ],
        slip(SIGNS_FIRST, residuals="np.abs(y_true) - np.abs(y_pred)"),
        slip(SIGNS_FIRST, terms="np.abs(y_true) - np.abs(y_pred)"),
        slip(NOT_SUMMED_UP, total="used"),
        slip(
            "This is the distance between two misses. Which one is asked for?",
            terms="e",
            total="np.ptp(used)",
        ),
        *[
            slip(
                "This is a value at the worst miss. How large is the miss?",
                total=f"{y}[np.argmax(used)]",
            )
            for y in ("y_true", "y_pred")
        ],
        *[
            slip(
                "The worst so far is kept with its sign. What do you store and compare?",
                total=f"[w := 0, *[w := (d if abs(d) > w else w) for d in {e}]][-1]",
            )
            for e in ("e", "-e")
        ],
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
