"""Knows a copy or a scratch notebook by its name."""

import re

# What Jupyter, nbconvert, editors, file managers, browsers and sync clients call them.
_NAME = re.compile(
    r"(?i)^untitled\d*$|^copy of |[-_ ]copy ?\d*$| \(\d+\)$|\.nbconvert$|-checkpoint$"
    r"|conflicted copy|sync-conflict|^[.~]|[-_. ](?:bak|backup)$"
)


def is_left_behind(notebook: str) -> bool:
    """`notebook` is a file name without .ipynb."""
    return bool(_NAME.search(notebook))
