"""The table in docs/architecture.md is the order that import-linter enforces."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_documented_layers_are_the_enforced_ones():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    (contract,) = project["tool"]["importlinter"]["contracts"]
    first_column = re.findall(
        r"(?m)^\| (`.*?) \|", (ROOT / "docs/architecture.md").read_text("utf-8")
    )
    assert re.findall(r"`(\w+)`", " ".join(first_column)) == contract["layers"]
    assert contract["exhaustive"]
