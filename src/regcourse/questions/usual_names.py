"""The names that a known mistake's code may use without importing them, as in a notebook."""

import importlib
import re
from typing import Any

import numpy as np

LIBRARIES = {"pd": "pandas", "plt": "matplotlib.pyplot", "sns": "seaborn"}


def usual_names(code: str) -> dict[str, Any]:
    """A library is imported only if the code names it. Printing does nothing."""
    used = LIBRARIES.keys() & set(re.findall(r"\b(\w+)\.", code))
    libraries = {name: importlib.import_module(LIBRARIES[name]) for name in used}
    return {"np": np, "print": lambda *_, **__: None, **libraries}
