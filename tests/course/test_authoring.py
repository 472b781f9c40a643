"""The authoring guide works as written, and its questions judge answers that it does not show."""

import re
from copy import deepcopy

import nbformat
import pytest
from support import ROOT, cell, encoded, grade_class, hand_in, insert

from regcourse.course import Course
from regcourse.release.build import build_course
from regcourse.verify import verify

NAME = "ps5_shop"
ROLES = {
    "Read-only": {"locked": True},
    "Autograded answer": {"solution": True},
    "Autograded tests": {"grade": True, "locked": True, "points": 2},
}
# For each question: a right answer, a wrong one, and the start of the hint that this gets.
ANSWERS = {
    "spread": (
        "def spread(values): return max(values) - min(values)",
        "def spread(values): return values.max()",
        "That is the largest value",
    ),
    "days_open": (
        "import datetime\ndef days_open(lines):\n"
        "    day = datetime.date.fromisoformat\n"
        "    return {a[:4]: {day(b[5:]) for b in lines if b[:4] == a[:4]} for a in lines[::-1]}",
        "def days_open(lines): return {}",
        "",
    ),
    "by_city": (
        "def by_city(s): return s.pivot_table('units', 'city', aggfunc=['max', 'sum'])"
        ".droplevel(1, axis=1)[::-1]",
        "def by_city(s): return s.groupby('city').units.agg(['size', 'max'])"
        ".rename(columns={'size': 'sum'})",
        "That counts the rows",
    ),
    "fit_demand": (
        "from sklearn import linear_model, pipeline, preprocessing\ndef fit_demand(X, y):\n"
        "    steps = preprocessing.StandardScaler(), linear_model.LinearRegression()\n"
        "    return pipeline.make_pipeline(*steps).fit(X, y)",
        "from sklearn import linear_model\n"
        "def fit_demand(X, y): return linear_model.LinearRegression()",
        "The model has seen no data",
    ),
    "plot_units": (
        "import matplotlib.pyplot as plt\ndef plot_units(sales):\n"
        "    totals = sales.groupby('city').units.sum().sort_values()\n"
        "    plt.bar(range(len(totals)), totals, tick_label=totals.index)\n"
        "    plt.ylabel('Units'); plt.show()",
        "def plot_units(sales): sales.groupby('city').units.mean().plot.bar(ylabel='units')",
        "Those bars are means",
    ),
    "large_orders": (
        "revenue = sum(shop.units * shop.price)\ncutoff = 17.5\n"
        "large = shop.query('units > 17.5').reset_index(drop=True)",
        "shop = shop.assign(units=1)\nrevenue = shop.units @ shop.price\ncutoff = 5\nlarge = shop",
        "Each price is for one unit",
    ),
    "mean_price": ("mean_price = 1.77", "mean_price = 2", "That counts each order once"),
    "robust": ("robust = 'b'", "robust = 'A'", "Every value enters"),
    "in_units": ("in_units = {'C', 'A'}", "in_units = ['A', 'B', 'C']", "What does squaring do"),
}


def code_cell(role, name, source):
    metadata = {"schema_version": 3, "grade": False, "locked": False, "solution": False}
    metadata |= ROLES[role] | {"grade_id": name}
    return nbformat.v4.new_code_cell(source, metadata={"nbgrader": metadata})


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """A course that holds every block of Python in the guide, put where the guide says."""
    guide = (ROOT / "docs/authoring.md").read_text()
    cells, module = {}, []
    for lead_in, source in re.findall(r"(?s)((?:[^\n]+\n)+)\n```python\n(.*?)\n(?=```)", guide):
        if found := re.search(r"\*\*([\w -]+)\*\*, id `(\w+)`", lead_in):
            role, name = found.groups()
            cells[name] = code_cell(role, name, source)
            if role == "Autograded answer" and name != "spread":
                test = cells["test_spread"].source.replace("spread", name)
                cells[f"test_{name}"] = code_cell("Autograded tests", f"test_{name}", test)
        else:
            module.append(source)
    assert len(module) == len(ANSWERS)
    cells["summary"] = cells.pop("summary")
    root = tmp_path_factory.mktemp("shop")
    (root / "nbgrader_config.py").write_bytes((ROOT / "nbgrader_config.py").read_bytes())
    (root / "course.toml").touch()
    (root / "grader_tests").mkdir()
    (root / f"grader_tests/{NAME}.py").write_text("\n\n".join(module))
    (root / "source" / NAME).mkdir(parents=True)
    notebook = nbformat.v4.new_notebook(cells=[*cells.values()])
    (root / "source" / NAME / f"{NAME}.ipynb").write_bytes(encoded(notebook))
    build_course(Course(root), [])
    return Course(root)


def answered(shop, which):
    notebook = nbformat.read(shop.release / NAME / f"{NAME}.ipynb", 4)
    for name, answers in ANSWERS.items():
        cell(notebook, name)["source"] = answers[which]
    return notebook


def test_the_guides_assignment_verifies(shop):
    assert verify(shop, NAME).problems == []


def test_it_grades_right_and_wrong_answers_of_every_kind(shop):
    right, wrong = answered(shop, 0), answered(shop, 1)
    hedged = deepcopy(wrong)
    for option in "BC":
        insert(hedged, "test_robust", f"robust = {option!r}")
    for student, notebook in {"right": right, "wrong": wrong, "hedged": hedged}.items():
        hand_in(shop, student, notebook, NAME)
    results = grade_class(shop, NAME)[0]
    assert {n: q.message for n, q in results["right"].questions.items() if q.score < 2} == {}
    assert results["wrong"].score == results["hedged"].score == 0
    for name, (_, _, hint) in ANSWERS.items():
        assert results["wrong"].questions[name].hint.startswith(hint), name
