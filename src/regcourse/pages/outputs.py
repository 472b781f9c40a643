"""A code cell's outputs as HTML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from markupsafe import Markup

from regcourse.assignment.cells import Cell
from regcourse.pages.prose import markdown
from regcourse.sanitize import IMAGES, inert_outputs

LINES_SHOWN = 24  # of a long print; the rest is folded
CHARACTERS_SHOWN = 2_000


@dataclass(frozen=True)
class Output:
    kind: Literal["picture", "table", "text", "warning", "error"]
    html: Markup
    text: str  # what it says, if it is no picture


def plain(text: str) -> str:
    """Without a terminal's colour codes."""
    return re.sub(r"\x1b\[[\d;]*m", "", text)


def outputs(cell: Cell) -> list[Output]:
    """Cleaned again, since plain nbgrader may have written the notebook."""
    return [shown for output in cell.get("outputs", ()) for shown in _shown(output)]


def _shown(output: dict[str, Any]) -> Iterator[Output]:
    if output["output_type"] == "error":
        yield _printed("error", "\n".join(output["traceback"]))
    elif output["output_type"] == "stream":
        yield _printed("warning" if output["name"] == "stderr" else "text", "".join(output["text"]))
    else:
        data = {k: "".join(v) for k, v in output["data"].items() if not isinstance(v, dict)}
        yield _displayed(inert_outputs([{"data": data}])[0]["data"])


def _displayed(data: dict[str, str]) -> Output:
    text = data["text/plain"]
    for kind in IMAGES:
        if kind in data:
            image = Markup('<img alt="{}" src="data:{};base64,{}">').format(text, kind, data[kind])
            return Output("picture", image, "")
    if data.get("text/html"):
        return Output("table", Markup(f'<div class="scrolls">{data["text/html"]}</div>'), text)
    if "text/markdown" in data:
        return Output("text", markdown(data["text/markdown"]), data["text/markdown"])
    return _printed("text", text)


def _printed(kind: Literal["text", "warning", "error"], text: str) -> Output:
    text = plain(text).rstrip()
    start = "\n".join(text[:CHARACTERS_SHOWN].split("\n")[:LINES_SHOWN])
    html = Markup("<pre>{}</pre>").format(start)
    if rest := text[len(start) :].removeprefix("\n"):
        html += Markup("<details><summary>The rest</summary><pre>{}</pre></details>").format(rest)
    return Output(kind, html, text)
