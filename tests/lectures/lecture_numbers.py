"""Compare written numbers, in a lecture's prose or in published.toml, with what its code gives.

Prose carries its own checks as HTML comments, which readers do not see:

    The lowest is 0.242<!-- validation_rmse[10] -->, below k = 1<!-- true: best < worst -->.
"""

import re
import tomllib
from pathlib import Path

import numpy as np
from lecture_run import cells

PUBLISHED = tomllib.loads((Path(__file__).parent / "published.toml").read_text(encoding="utf-8"))

NUMBER = r"(?<![\w.])\d+(?:\.\d+)?"
CHECK = re.compile(rf"(?:(?P<number>[−-]?{NUMBER})\$?)?<!-- (?P<code>.+?) -->")
# Where numbers are not results: formulas, names, the title, the duration and numbered things.
NOT_RESULTS = re.compile(
    r"\$\$.*?\$\$|`.*?`|^# .*?$|^\d\. |about \d+ minutes|lectures? \d(?: (?:and|to) \d)?"
    r"|(?:Step|Question) \d|CS 307",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)


def agrees(written, value):
    """Is the written number the value, rounded to as many decimals as are written?"""
    decimals = min(len(written.partition(".")[2]), 12)  # Later digits differ between processors.
    return abs(float(written.replace("−", "-")) - value) <= 0.5 * 10**-decimals + 1e-13


def unlike_published(lecture, names):
    """The expressions of published.toml that the lecture's variables do not reproduce."""
    wrong = []
    for code, text in PUBLISHED[lecture].items():
        written, values = text.split(), np.ravel(eval(code, names))
        if len(written) != len(values) or not all(map(agrees, written, values)):
            wrong.append(code)
    return wrong


def checks(notebook):
    return [match for cell in cells(notebook, "markdown") for match in CHECK.finditer(cell.source)]


def misquoted(notebook, names):
    """The checks in the prose that fail, each with what the code gives."""
    wrong = []
    for check in checks(notebook):
        value = eval(check["code"].removeprefix("true: "), names)
        if check["code"].startswith("true: "):
            holds = bool(value)
        else:
            holds = check["number"] is not None and agrees(check["number"], value)
        if not holds:
            wrong.append(f"{check[0]} is {value}")
    return wrong


def unchecked(notebook):
    """Numbers in prose or alt text with no source: no check, and no setting in the code."""
    code = "\n".join(cell.source for cell in cells(notebook, "code"))
    known = set(re.findall(NUMBER, code)) | {check["number"] for check in checks(notebook)}
    loose = []
    for cell in notebook.cells:
        text = cell.source if cell.cell_type == "markdown" else cell.metadata.get("alt", "")
        # A quiz question or a prediction may make up its own example.
        given = re.findall(r"^(?:\*\*Question|> \*\*Predict).*", text, re.MULTILINE)
        allowed = known | set(re.findall(NUMBER, " ".join(given)))
        prose = NOT_RESULTS.sub(" ", CHECK.sub(" ", text))
        loose += [f"{cell.id}: {n}" for n in re.findall(NUMBER, prose) if n not in allowed]
    return loose
