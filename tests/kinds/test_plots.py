"""A plot is its data and its labels, however it was drawn."""

from functools import cache

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from kinds_support import assert_judged, function

TABLE = pd.DataFrame(
    {
        "x": [1.0, 2.0, 4.0, 7.0, 8.0, 9.5],
        "y": [2.0, -1.0, 3.0, 5.0, 4.0, 30.0],
        "kind": list("ababab"),
        "name": list("uvwpqr"),
        "k": [1, 5, 15, 50, 100, 200],
        "day": pd.date_range("2024-01-30", periods=6),
    }
)
NAMES = {"np": np, "pd": pd, "plt": plt, "sns": sns}
LABELS = "plt.xlabel('x'); plt.ylabel('y')"
BOTH = "for kind, g in t.groupby('kind'):"

# The first way of drawing is the reference. The others are right, or are told these words.
WAYS = {
    f"plt.scatter(t.x, t.y); plt.axhline(0); {LABELS}": {
        "t.plot.scatter('x', 'y').plot([0, 9], [0, 0], '--'); plt.show(); plt.close()": None,
        "sns.scatterplot(t, x='x', y='y', hue='kind').hlines(0, 1, 5)": None,
        "sns.relplot(t[::-1], x='x', y='y').refline(y=0)": None,
        "sns.regplot(t, x='x', y='y', ci=None).axline((0, 0), slope=0)": None,
        "plt.plot(t.x, t.y, 'o', t.x, 0 * t.x); plt.xlabel('X (m)'); plt.ylabel('y_value')": None,
        f"plt.scatter(t.x, -t.y); plt.axhline(0); {LABELS}": "no point at [1.0, 2.0]",
        f"plt.plot(t.x, t.y, 'o-'); plt.axhline(0); {LABELS}": "no point at",
        f"plt.scatter(t.x, t.y); plt.scatter(3, 3); plt.axhline(0); {LABELS}": "does not belong",
        f"plt.scatter(t.x, t.y); plt.axvline(0); {LABELS}": "no line at y = 0",
        "plt.scatter(t.x, t.y); plt.axhline(0); plt.xlabel('x')": "no y label",
        "t.plot.scatter('x', 'y', xlabel='max').axhline(0)": "Its x label is 'max'",
        "t.plot.scatter('x', 'y', logx=True).axhline(0)": "x scale",
        "plt.figure()": "Nothing is drawn",
        "return 1": "Nothing is drawn",
    },
    "plt.plot(t.x, t.y); plt.title('Growth')": {
        "t.plot('x', 'y', marker='o', title='Growth by year')": None,
        "sns.lineplot(t, x='x', y='y'); plt.scatter(t.x, t.y); plt.suptitle('growth')": None,
        "t.y.plot(title='Growth')": "no line through",
        "t.sort_values('y').plot('x', 'y', title='Growth')": "no line through",
    },
    "plt.plot(t.day, t.y)": {
        "t.plot('day', 'y')": None,
        "sns.lineplot(t, x='day', y='y')": None,
        "t.set_index('day').y.shift(1, 'D').plot()": "no line through [['2024-01-30'",
    },
    "plt.plot(t.name, t.y)": {
        "t.plot('name', 'y')": None,
        "sns.pointplot(t, x='name', y='y')": None,
    },
    "plt.bar(t.name, t.y)": {
        "t.plot.bar('name', 'y')": None,
        "sns.barplot(pd.concat([t, t]), x='name', y='y', capsize=0.2)": None,
        "plt.bar(range(6), t.y, yerr=1, capsize=2); plt.xticks(range(6), t.name)": None,
        "plt.bar(sorted(t.name), t.y)": "no bar of size 2.0 at 'u'",
        "plt.barh(t.name, t.y)": "no bar",
    },
    "plt.plot([f'n{i}' for i in range(30)], np.arange(30) ** 2)": {
        "pd.Series({f'n{i}': i**2 for i in range(30)}).plot()": None,
        "plt.plot(np.arange(30) ** 2)": "no line",
    },
    "plt.scatter(t.x, t.y - 2)": {
        "plt.scatter(t.x, t.y - 2); plt.yticks([0, 1, 30], ['0%', '1%', '30%'])": None,
    },
    "plt.plot(pd.date_range('2024-01', periods=6, freq='ME'), t.y)": {
        "t.y.set_axis(pd.date_range('2024-01', periods=6, freq='ME')).plot()": None,
        "t.y.set_axis(pd.date_range('2024-02', periods=6, freq='ME')).plot()": "no line",
    },
    "t.plot('day', 'y', legend=False, xlabel='')": {
        "plt.plot(t.day, t.y)": None,
        "t.set_index('day').y.plot()": None,
        "plt.plot(t.x, t.y)": "no line",
    },
    "plt.plot(t.x, t.y, 'o')": {
        "plt.scatter(t.x, t.y); plt.scatter(9.5, 30, c='r'); plt.show(); plt.clf()": None,
        "import seaborn.objects as so\nreturn so.Plot(t, x='x', y='y').add(so.Dot())": None,
    },
    "plt.scatter(t.x, t.y); plt.plot(t.x, 2 * t.x + 1)": {
        "plt.scatter(t.x, t.y); plt.axline((0, 1), slope=2)": None,
        "plt.plot(t.x, t.y, '.', [0, 10], [1, 21])": None,
        "plt.plot(t.x, t.y, '.', [0, 10], [1, 20])": "no reference line",
    },
    "plt.plot(['2024-01', '2024-02', '2024-03'], [1, 3, 2])": {
        "pd.Series([1, 3, 2], pd.period_range('2024-01', periods=3, freq='M')).plot()": None,
    },
    "plt.barh(t.k, t.y)": {"t.plot.barh('k', 'y')": None, "t.y.plot.barh()": "no horizontal bar"},
    "t.plot.bar('name', ['x', 'y'], xlabel='')": {
        "sns.barplot(t.melt('name', ['y', 'x']), x='name', y='value', hue='variable')": None,
        "t.plot.bar('name', ['x', 'y']).legend(['y', 'x'])": "The legend should call",
    },
    "plt.hist(t.x, bins=4)": {
        "t.x.plot.hist(bins=4)": None,
        "sns.histplot(t, x='x', bins=4)": None,
        "sns.histplot(t, x='x', bins=4, element='step')": None,
        "plt.hist(t.x, 4, histtype='step')": None,
        "plt.hist(t.x, 4, rwidth=0.8)": None,
        "plt.stairs(*np.histogram(t.x, 4))": None,
        "sns.displot(t, x='x', bins=4, kde=True)": None,
        "plt.hist(t.x, 5)": "no bar",
        "plt.hist(t.x, 4, density=True)": "no bar",
    },
    f"{BOTH} plt.scatter(g.x, g.y, label=kind)\nplt.legend()": {
        "sns.scatterplot(t, x='x', y='y', hue='kind')": None,
        "sns.relplot(t, x='x', y='y', hue='kind')": None,
        f"{BOTH} plt.plot(g.x, g.y, 's')\nplt.legend(['a', 'b'])": None,
        f"{BOTH} plt.plot(g.x, g.y, 's')\nplt.legend(['b', 'a'])": "The legend should call",
        "plt.scatter(t.x, t.y)": "needs a legend",
    },
    f"{BOTH} plt.plot(g.x, g.y, label=kind)\nplt.legend()": {
        "sns.lineplot(t, x='x', y='y', hue='kind')": None,
        "sns.lineplot(t, x='x', y='y', style='kind')": None,
    },
    "sns.boxplot(t, x='kind', y='y').set(xlabel='', ylabel='')": {
        "t.boxplot('y', by='kind')": None,
        "plt.boxplot([t.y[::2], t.y[1::2]], tick_labels=['a', 'b'])": None,
        "t.boxplot('x', by='kind')": "no box",
    },
    "plt.boxplot(t.y)": {"sns.boxplot(t.y)": None, "t.y.plot.box()": None},
    "plt.imshow(t[['x', 'y']].corr())": {
        "sns.heatmap(t[['x', 'y']].corr(), annot=True)": None,
        "sns.heatmap(t[['x', 'y']].cov())": "no grid",
    },
    "plt.pie(t.x, labels=t.name)": {
        "t.set_index('name').x.plot.pie()": None,
        "plt.pie(t.x); plt.legend(t.name)": None,
        "plt.pie(t.x)": "no slice",
    },
    "_, (a, b) = plt.subplots(2); a.plot(t.x); b.plot(t.y)": {
        "t[['x', 'y']].plot(subplots=True)": None,
        "t[['y', 'x']].plot(subplots=True)": "On axes 1",
        "t[['x', 'y']].plot()": "1 set of axes, not 2",
    },
}


@cache
def suite_for(reference):
    return function(lambda t: exec(reference, NAMES | {"t": t}), {"t": TABLE}, draws=True)


@pytest.mark.parametrize(("reference", "code"), [(r, c) for r, ways in WAYS.items() for c in ways])
def test_ways_of_drawing(reference, code):
    assert_judged(suite_for(reference), code, WAYS[reference][code], **NAMES)
    assert not plt.get_fignums()
