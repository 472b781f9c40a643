"""A library may check a from-scratch answer, and may not do its work."""

import pytest
from support import cell, grade_one, lost, solved

PS1 = "ps1_metrics"
IMPORT = "from sklearn.metrics import mean_absolute_error as theirs\n"
MINE = "def mae(y_true, y_pred):\n    mine = np.abs(y_true - y_pred).mean()\n"


def graded(source):
    notebook = solved(PS1)
    cell(notebook, "mae")["source"] = IMPORT + source
    return grade_one(notebook, PS1)


@pytest.mark.parametrize(
    "check",
    [
        "    assert np.isclose(mine, theirs(y_true, y_pred))",
        "    assert all([np.isclose(mine, theirs(a, y_pred)) for a in [y_true]])",
        "    def unused():\n        pass\n    print([theirs(a, y_pred) for a in [y_true]])",
        "    other = theirs(y_true, y_pred)\n    if other != mine:\n        print(other)",
    ],
)
def test_a_check_costs_nothing(check):
    assert not lost(
        graded(f"%matplotlib inline\n{MINE}{check}\n    return mine\nprint(other := 1)")
    )


@pytest.mark.parametrize(
    "source",
    [
        f"{MINE}    other = theirs(y_true, y_pred)\n    print(other)\n    return other",
        f"{MINE}    def inner():\n        return theirs(y_true, y_pred)\n    return inner()",
        "mae = lambda y_true, y_pred: theirs(y_true, y_pred)",
        "mae = lambda y_true, y_pred: next(theirs(a, y_pred) for a in [y_true])",
    ],
)
def test_the_work_earns_nothing(source):
    assert lost(graded(source)) == {"mae"}
