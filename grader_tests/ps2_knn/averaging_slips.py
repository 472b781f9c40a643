"""Slips in turning neighbours into predictions, for `averaging.PREDICT_STEPS`."""

from regcourse.checks.recognise import ROUNDED, WRAPPED
from regcourse.checks.verdict import CHANGED, NO_RETURN
from regcourse.questions import Mistake

VOTE = (
    "This takes the neighbours' most common target, as a classifier does. What does regression do?"
)
WEIGHTED = "Nearer neighbours count for more here. How much should each of the k count?"
WHOLE_RESULT = "The predictions lose their decimals. Are they stored in an array of integers?"
FIRST_ROW = "Only the first row is predicted. Do you return before the loop has finished?"
LAST_ROW = "Only the last row's prediction is kept. Where are the others collected?"
CARRIED_OVER = "Each prediction takes in those of earlier rows. What should start afresh for each?"


def averaging_slips(steps, main, main_and_ties, every_part):
    """The last three arguments are what each kind of slip costs."""

    def mean(hint, code, costs=main):
        return steps.slip(hint, mean=code, costs=costs)

    def end(hint, code):
        return steps.slip(hint, end=f"return {code}", costs=main)

    return [
        mean(
            "This takes the neighbours' median. Which average is asked for?", "np.median(targets)"
        ),
        mean(
            "This takes the neighbours' total. Which step makes it an average?",
            "targets.sum()",
            main_and_ties,
        ),
        *[
            mean(VOTE, f"max({order}, key=list(targets).count)", main_and_ties)
            for order in ("targets", "sorted(targets)", "set(targets)", "sorted(targets)[::-1]")
        ],
        mean(VOTE, "np.bincount(targets).argmax()", main_and_ties),
        mean(
            "This averages the distances. What should be averaged?", "far[near].mean()", every_part
        ),
        mean("This averages the row numbers. What should be averaged?", "near.mean()", every_part),
        *[
            mean("This averages the features. What should be averaged?", code, every_part)
            for code in ("X_train[near].mean()", "X_train[near].mean(axis=0)")
        ],
        mean(
            "These are the neighbours' targets. How do they become one number?",
            "targets",
            main_and_ties,
        ),
        mean(
            "The total is divided by the number of training rows. How many went into it?",
            "targets.sum() / len(y_train)",
            every_part,
        ),
        mean(
            "The mean is rounded down. Are you using // where you need plain division?",
            "targets.sum() // k",
        ),
        mean(
            "Neighbours with equal targets are counted once. Does a set or np.unique lose some?",
            "np.unique(targets).mean()",
        ),
        *[
            mean(WEIGHTED, f"np.average(targets, weights=1 / (far[near] + {guard}))", main_and_ties)
            for guard in (0, 1e-10, 1e-9, 1e-8, 1e-6, 1e-5)
        ],
        *[
            end(WHOLE_RESULT, f"np.array(predictions).astype({dtype})")
            for dtype in ("int", "y_train.dtype", "X_new.dtype")
        ],
        *[
            Mistake(ROUNDED, steps.code(end=f"return np.round(predictions, {digits})"), costs=main)
            for digits in (0, 2, 6)
        ],
        Mistake(WRAPPED, steps.code(end="return np.array(predictions)[:, None]"), costs=main),
        end(FIRST_ROW, "predictions[:1]"),
        end(FIRST_ROW, "predictions[0]"),
        end(FIRST_ROW, "predictions[:1] + [0] * (len(X_new) - 1)"),
        end(LAST_ROW, "predictions[-1:]"),
        mean(
            "The rows are sorted by their targets. What should decide which are nearest?",
            "np.sort(y_train)[:k].mean()",
            every_part,
        ),
        end(LAST_ROW, "predictions[-1]"),
        end(
            "A single prediction comes back as a bare number. Which step drops the list around it?",
            "np.squeeze(predictions)",
        ),
        end(
            "The new rows' predictions are averaged into one. Along which axis is the mean?",
            "np.mean(predictions)",
        ),
        mean(CARRIED_OVER, "np.mean(earlier := earlier + list(targets))"),
        mean(CARRIED_OVER, "np.sum(earlier := earlier + list(targets)) / k"),
        steps.slip(
            "Distances from earlier rows are still in the list. Where should it start empty?",
            near="earlier += zip(far, range(len(far)))\n"
            "near = np.array([row for _, row in sorted(earlier)[:k]])",
            costs=main,
        ),
        steps.slip(
            "This predicts for the training rows. Which argument holds the rows to predict for?",
            rows="X_train",
            costs=every_part,
        ),
    ]


def rule_breakers(steps, every_part):
    return [
        Mistake(NO_RETURN, steps.code(end="print(predictions)"), costs=every_part),
        Mistake(CHANGED, steps.code(end="X_new[:] = 0\nreturn predictions"), costs=every_part),
    ]
