"""On a class's small data, most of scikit-learn's time goes into looking at what it was given."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from regcourse.run.inside.shortcuts.patch import intercept


@cache
def shorten_estimators_checks() -> None:
    """For when scikit-learn has been imported."""
    for test in ("is_into_dataframe", "is_into_series"):
        intercept(sys.modules.get("narwhals.dependencies"), test, _never_an_array)
    intercept(sys.modules.get("sklearn.utils._param_validation"), "signature", _signature)
    base = getattr(sys.modules.get("sklearn.base"), "BaseEstimator", None)
    if base and (method := vars(base).get("_get_param_names")):
        names: Any = cache(lambda kind, _init: method.__func__(kind))
        base._get_param_names = classmethod(lambda kind: list(names(kind, kind.__init__)))


def _never_an_array(test: Callable[[Any], bool], value: Any) -> bool:
    return type(value) is not np.ndarray and test(value)


@cache
def _signature(signature: Callable[[Any], Any], function: Any) -> Any:
    return signature(function)
