"""The steps that the five metrics share, and the slips in them."""

from regcourse.checks.verdict import CHANGED, FROM_SCRATCH
from regcourse.questions import Mistake, Question, Steps

from ..shared.slips import ALL_PAIRS, FLOOR, endings, loop_hints

NO_ABS = "The misses keep their signs. How do you make too high and too low count alike?"
CANCELS = "Misses in opposite directions cancel while they still have signs. Which step goes first?"
SUM = "This adds the samples up, so it grows with their number. Which step makes it an average?"
NOT_SUMMED_UP = "This is one value per sample. Which step turns them into a single number?"


def metric_steps(terms, total="used.sum() / n", finish="total", **others):
    return Steps(
        """
        y_true, y_pred = $inputs
        n, e = len(y_true), $residuals
        used = np.asarray($terms)[$samples]
        total = $total
        score = $finish
        $end
        """,
        inputs="y_true, y_pred",
        residuals="y_true - y_pred",
        terms=terms,
        samples=":",
        total=total,
        finish=finish,
        end="return score",
        **others,
    )


def averaging_slips(slip):
    return [
        slip(SUM, total="used.sum()"),
        slip(
            "This divides by n - 1, as a sample variance does. What does the formula divide by?",
            total="used.sum() / (n - 1)",
        ),
        slip(
            "This takes the median, which ignores how large the worst misses are. "
            "Which average fits?",
            total="np.median(used)",
        ),
        slip(NOT_SUMMED_UP, total="used"),
        slip("This divides by n + 1. Where does your count start?", total="used.sum() / (n + 1)"),
        slip("The total does not start from 0. What is added to it?", total="(1 + used.sum()) / n"),
        slip(
            "1 // n is rounded down to 0. Which division keeps fractions?",
            total="1 // n * used.sum()",
        ),
        slip("The sum is multiplied by n. What makes it an average?", total="used.sum() * n"),
        slip(NOT_SUMMED_UP, total="used / n"),
        slip(FLOOR, total="used.sum() // n"),
        slip(
            "The running total is divided by n again and again. Is the division inside your loop?",
            total="sum(term / n ** (n - i) for i, term in enumerate(used))",
        ),
        slip(
            "This takes the largest term alone. What about the other samples?", total="used.max()"
        ),
        slip(ALL_PAIRS, inputs="y_true.reshape(-1, 1), y_pred", total="used.mean()"),
        *[
            slip(hint, inputs=f"y_true[{kept}], y_pred[{kept}]")
            for kept, hint in loop_hints("sample").items()
        ],
    ]


def metric(name, reference, steps, *, examples, cases, mistakes, variants):
    """A question with its own mistakes, and then those that spoil any metric."""
    slip = steps.slip
    library = f"from sklearn.metrics import {reference.__name__} as f\nreturn f(y_true, y_pred)"
    common = [
        *[slip(hint, samples=kept) for kept, hint in loop_hints("sample").items()],
        *endings(steps),
        slip(
            "The predictions are added to the targets. Which operation gives a miss?",
            residuals="y_true + y_pred",
        ),
        slip(
            "The predictions are compared with the mean target. What is each one's own target?",
            residuals="y_true.mean() - y_pred",
        ),
        slip(
            "The arrays are sorted, so predictions lose their targets. Need they be?",
            inputs="np.sort(y_true), np.sort(y_pred)",
        ),
        slip(
            "The inputs lose their decimals on the way. Which step turns them into integers?",
            inputs="y_true.astype(int), y_pred.astype(int)",
        ),
        slip(
            FLOOR,
            residuals="np.trunc(y_true - y_pred)",
        ),
        slip(
            "With integer targets, the residuals lose their decimals. Where are they stored?",
            residuals="(y_true - y_pred).astype(y_true.dtype)",
        ),
        slip(ALL_PAIRS, inputs="y_true.reshape(-1, 1), y_pred"),
        Mistake(CHANGED, steps.code(end="y_pred[:] = e\nreturn score")),
        Mistake(FROM_SCRATCH.format("scikit-learn"), library),
    ]
    return Question(
        f"{name}(y_true, y_pred)",
        from_scratch=True,
        reference=reference,
        examples=examples,
        cases=cases,
        mistakes=[*mistakes, *common],
        variants=variants,
    )
