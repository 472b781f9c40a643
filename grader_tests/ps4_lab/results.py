"""results_table and plot_residuals."""

import numpy as np
import pandas as pd

from regcourse.checks.verdict import NO_RETURN
from regcourse.questions import Mistake, Question, Steps, case


def table(patients, y_true, y_pred):
    columns = {"actual": y_true, "predicted": y_pred, "residual": y_true - y_pred}
    return pd.DataFrame(columns, index=patients).iloc[np.argsort(-abs(y_true - y_pred))]


def some_patients(rng, n):
    y_true = rng.integers(25, 350, n)
    # No two misses have the same size, so there is one right order.
    misses = rng.permutation(np.arange(1, n + 1) * 7.5 + rng.uniform(0, 3, n).round(3)) * np.resize(
        [1, -1], n
    )
    return {"patients": rng.permutation(442)[:n], "y_true": y_true, "y_pred": y_true - misses}


THREE = {
    "patients": np.array([7, 42, 19]),
    "y_true": np.array([100, 250, 80]),
    "y_pred": np.array([110.0, 220.0, 135.0]),
}
ROUNDED = "The numbers are rounded. Round only what you print, not what you return."
TABLE = Steps(
    """
    import pandas as pd
    table = pd.DataFrame({"actual": $actual, "predicted": $predicted}, index=$index)
    table["residual"] = $residual
    $end
    """,
    actual="y_true",
    predicted="y_pred",
    index="patients",
    residual="y_true - y_pred",
    order='table.sort_values("residual", key=abs, ascending=False)',
    end="return $order",
)

RESULTS_TABLE = Question(
    "results_table(patients, y_true, y_pred)",
    reference=table,
    any_order="columns",
    examples=[case(**THREE), case(**THREE | {"y_pred": np.array([91.125, 261.375, 77.625])})],
    cases=lambda rng: [case(**some_patients(rng, n)) for n in (1, 4, 12)],
    mistakes=[
        TABLE.slip(
            "The residuals have the wrong sign. Which value is subtracted from which?",
            residual="y_pred - y_true",
        ),
        TABLE.slip(
            "The residuals have lost their signs. Sort by their size, but keep them as they are.",
            residual="abs(y_true - y_pred)",
        ),
        TABLE.slip(
            "The rows are sorted by the signed residual. Is a miss of -55 smaller than one of 30?",
            order='table.sort_values("residual", ascending=False)',
        ),
        TABLE.slip(
            "The rows are sorted by the signed residual. Is a miss of -55 smaller than one of 30?",
            order='table.sort_values("residual")',
        ),
        TABLE.slip(
            "The smallest miss comes first. Which way does `sort_values` sort by default?",
            order='table.sort_values("residual", key=abs)',
        ),
        TABLE.slip(
            "The rows are not sorted. `sort_values` returns a new table: do you keep it?",
            order="table",
        ),
        TABLE.slip("The rows are not labelled by patient. What does `index=` do?", index="None"),
        TABLE.slip(
            "The patients' labels were dropped after sorting. Do you reset the index?",
            end="return $order.reset_index(drop=True)",
        ),
        TABLE.slip(
            "The actual and the predicted values have changed places.",
            actual="y_pred",
            predicted="y_true",
        ),
        *(TABLE.slip(ROUNDED, end=f"return $order.round({digits})") for digits in (1, 2, 0)),
        TABLE.slip(NO_RETURN, end="print($order)"),
    ],
    variants=[
        """
        import pandas as pd
        rows = sorted(zip(patients, y_true - y_pred, y_pred, y_true), key=lambda r: -abs(r[1]))
        names = ["patient", "residual", "predicted", "actual"]
        return pd.DataFrame(rows, columns=names).set_index("patient")
        """
    ],
)


def residual_plot(results):
    import matplotlib.pyplot as plt

    axes = plt.figure().add_subplot(xlabel="predicted", ylabel="residual")
    axes.scatter(results["predicted"], results["residual"])
    axes.axhline(0)


PLOT = Steps(
    """
    import matplotlib.pyplot as plt
    plt.plot($points, $style)
    $zero
    $labels
    """,
    points="results[$x], $y",
    labels='plt.gca().set(xlabel="predicted", ylabel="residual")',
    x='"predicted"',
    y='results["residual"]',
    style='"o"',
    zero="plt.axhline(0)",
)

PLOT_RESIDUALS = Question(
    "plot_residuals(results)",
    reference=residual_plot,
    draws=True,
    examples=[case(results=table(**THREE))],
    cases=lambda rng: [case(results=table(**some_patients(rng, 9)))],
    mistakes=[
        PLOT.slip(
            "The actual values run along the bottom. Which does a doctor know in advance?",
            x='"actual"',
        ),
        PLOT.slip(
            "The heights are the actual values. Which column is asked for?", y="results.actual"
        ),
        PLOT.slip("The points are joined up. Patients have no order: use a scatter.", style='"-"'),
        PLOT.slip("Where would a perfect prediction lie? Mark it with `axhline`.", zero="pass"),
        PLOT.slip("The axes have no labels. What do `xlabel` and `ylabel` do?", labels="pass"),
        PLOT.slip(
            "The residuals have the wrong sign. The table has a column for them.",
            y="-results.residual",
        ),
        PLOT.slip(
            "Those are the residuals of a new straight-line fit, as `sns.residplot` draws. "
            "Your table already holds your model's: which function just draws points?",
            y="results.residual - np.polyval(np.polyfit(results.predicted, results.residual, 1), "
            "results.predicted)",
        ),
        Mistake(
            "The axes have changed places. Which value goes across, and which up?",
            PLOT.code(
                points="results.residual, results.predicted",
                zero="plt.axvline(0)",
                labels='plt.gca().set(xlabel="residual", ylabel="predicted")',
            ),
        ),
    ],
    variants=[
        """
        import seaborn as sns
        sns.relplot(results, x="predicted", y="residual").refline(y=0)
        """,
        """
        axes = results.plot.scatter("predicted", "residual", ylabel="Residuals (points)")
        axes.plot([0, 400], [0, 0], "--")
        return axes
        """,
    ],
)
