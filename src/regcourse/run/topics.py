"""What is worth loading before a run: slow imports, and first uses, which are slow too.

The warm process is not confined, and every student's process is a copy of it. So it is only ever
told the names in this table, and runs only the code in this table.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Topic(NamedTuple):
    words: str  # any one of them in an import calls for the topic
    code: str


# With the two options that make scikit-learn import pandas.
_IMPORTS = re.compile(r"from +[\w.]+ +import[\w, (]*|import +[\w., ]+|as_frame|set_output")
ALWAYS = "basics"
SMALL_DATA = "X, y = np.arange(24.0).reshape(12, 2) ** 2 % 7, np.arange(12.0)\n"
TOPICS = {
    ALWAYS: Topic(
        "",
        """
import collections, concurrent.futures.thread, heapq, itertools, math, statistics
import numpy.testing
rng = np.random.default_rng(0)
rng.permutation(5), rng.normal(size=5), rng.uniform(size=5), rng.choice(5, 2, replace=False)
print(X, f"{y.mean():.2f}", np.unique(y), np.median(y), np.linalg.norm(X, axis=1), X.std(axis=0))
np.allclose(np.argsort(y), y)
""",
    ),
    "matplotlib": Topic(
        "matplotlib seaborn",
        """
import matplotlib.pyplot as plt, string
fig, (left, right) = plt.subplots(1, 2, figsize=(8, 4))
left.plot(y, y, "o", color="#999999", markersize=4, label=string.ascii_letters)
left.plot(y, -y, "s--", color="black", drawstyle="steps-mid", label=string.digits + " .,:=()-?")
left.axhline(0), left.text(0, 0, "text"), left.legend(loc="upper center", ncols=2, fontsize=9)
left.set(title="Title", xlabel="x", ylabel="y", ylim=(-2, 7), xticks=[0, 5])
right.scatter(y, y, label="points"), right.bar([0], [1]), right.legend()
plt.show()
""",
    ),
    "pandas": Topic(
        "pandas as_frame set_output seaborn",
        """
import pandas
frame = pandas.DataFrame({"a": y, "b": -y}, index=[f"row {n}" for n in y])
frame["c"] = frame["a"] - frame["b"]
frame.describe(), frame.sort_values("c", key=abs).head().round(1)
frame
""",
    ),
    "scipy": Topic("scipy", "import scipy.spatial, scipy.stats"),
    "seaborn": Topic(
        "seaborn",
        """
import pandas, seaborn
frame = pandas.DataFrame({"a": y, "b": -y})
frame.plot.scatter("a", "b", ax=seaborn.scatterplot(frame, x="a", y="b"))
seaborn.relplot(frame, x="a", y="b").refline(y=0)
""",
    ),
    "sklearn": Topic(
        "sklearn",
        """
from sklearn import dummy, linear_model, metrics, model_selection
from sklearn import neighbors, pipeline, preprocessing
for algorithm in ["kd_tree", "brute"]:
    model = neighbors.KNeighborsRegressor(2, algorithm=algorithm)
    model = pipeline.make_pipeline(preprocessing.StandardScaler(), model).fit(X, y)
    metrics.mean_squared_error(y, model.predict(X)), metrics.r2_score(y, y)
grid, scoring = {"kneighborsregressor__n_neighbors": [1, 2]}, "neg_root_mean_squared_error"
model_selection.GridSearchCV(model, grid, cv=2, scoring=scoring).fit(X, y)
model_selection.cross_val_score(model, X, y, cv=2), dummy.DummyRegressor().fit(X, y).predict(X)
metrics.root_mean_squared_error(y, y), model_selection.train_test_split(X, y, random_state=0)
""",
    ),
    "sklearn.datasets": Topic(
        "datasets", "import sklearn.datasets\nsklearn.datasets.load_diabetes()"
    ),
    "sklearn.ensemble": Topic("ensemble", "import sklearn.ensemble"),
    "widgets": Topic("ipywidgets", "import ipywidgets"),
}


def topics_in(code: Iterable[str]) -> frozenset[str]:
    text = " ".join(_IMPORTS.findall("\n".join(code)))
    named = [
        name for name, topic in TOPICS.items() if any(word in text for word in topic.words.split())
    ]
    return frozenset([ALWAYS, *named])
