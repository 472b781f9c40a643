"""Has matplotlib read its fonts from memory. From files, one figure takes thousands of reads."""

import io
from functools import lru_cache
from pathlib import Path
from typing import Any

from matplotlib import font_manager


class FontFile(io.BytesIO):
    def __init__(self, name: str) -> None:
        super().__init__(Path(name).read_bytes())
        self.name = name


def keep_fonts_in_memory() -> None:
    """Such a font also shares no file with the process it was forked from, so forks can keep it."""
    # This is private. If a release changes it, drawing is only slower.
    if not (load := getattr(getattr(font_manager, "_get_font", None), "__wrapped__", None)):
        return
    real_open = io.open

    def open_font(file: Any, *args: Any, **options: Any) -> Any:
        is_font = isinstance(file, str) and file.endswith((".ttf", ".otf")) and args == ("rb",)
        return FontFile(file) if is_font else real_open(file, *args, **options)

    @lru_cache(64)
    def load_into_memory(*args: Any, **options: Any) -> Any:
        vars(io)["open"] = open_font  # matplotlib's compiled code calls this
        try:
            return load(*args, **options)
        finally:
            vars(io)["open"] = real_open

    vars(font_manager)["_get_font"] = load_into_memory
