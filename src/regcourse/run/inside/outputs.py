"""Collects a cell's outputs in notebook form, up to the limits."""

import base64
import io
import sys
from typing import Any

from regcourse.run import limits

CELL_FILE = "<cell "
KEPT = ("text/plain", "text/html", "text/markdown", "image/png", "image/jpeg")
MOST_OUTPUTS = 100


class Outputs:
    def __init__(self) -> None:
        self.notebook_room = limits.NOTEBOOK_OUTPUT_MB * 2**20
        self.start(muted=True)

    def start(self, muted: bool) -> None:
        self.items: list[dict[str, Any]] = []
        self.muted = muted
        self.text_room = limits.CELL_TEXT
        self.complained = False

    @property
    def full(self) -> bool:
        return self.muted or self.notebook_room <= 0 or len(self.items) >= MOST_OUTPUTS

    def write(self, name: str, text: str) -> None:
        if self.full or self.text_room <= 0:
            return
        if len(text) >= self.text_room:
            text = text[: self.text_room] + "\n[more output is not shown]\n"
        self.text_room -= len(text)
        self.notebook_room -= len(text)
        if not self.items or self.items[-1].get("name") != name:
            self.items.append({"name": name, "text": ""})
        self.items[-1]["text"] += text

    def show(self, bundle: dict[str, Any]) -> None:
        data = {}
        for kind in KEPT:
            value = bundle.get(kind)
            value = base64.b64encode(value).decode() if isinstance(value, bytes) else value
            if isinstance(value, str) and kind == "text/plain":
                value = value[: limits.CELL_TEXT]
            if isinstance(value, str) and not self.full and len(value) <= self.notebook_room:
                data[kind] = value
                self.notebook_room -= len(value)
        if data:
            self.items.append({"data": data})


OUTPUTS = Outputs()


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str) -> None:
        self.name = name

    def write(self, text: str) -> int:
        if self.name == "stderr" and text.strip() and not OUTPUTS.complained:
            OUTPUTS.complained = _cells_on_stack() == 1
        OUTPUTS.write(self.name, text)
        return len(text)


def _cells_on_stack() -> int:
    """One, when a test cell itself writes. More, when an answer that it calls does."""
    files, frame = set(), sys._getframe().f_back
    while frame:
        files.add(frame.f_code.co_filename)
        frame = frame.f_back
    return sum(file.startswith(CELL_FILE) for file in files)
