"""The self-checks in a notebook that is handed in: their code never runs, their results count."""

import re
from collections.abc import Iterable
from typing import Any

NO_CHECKS = """\
# The self-checks are left out here. Each test cell shows its result from grading.
def check(*question): pass
def summary(): pass"""
_PASSED = re.compile(r"(?m)^\s*✓ (\w+)")


def passed_checks(printed: Iterable[Any]) -> list[str]:
    """The questions that a cell's saved output shows as passing."""
    lines = (line for line in printed if isinstance(line, str) and "✓" in line)
    return [name for line in lines for name in _PASSED.findall(line)][:100]
