"""Names that are safe as files and folders on any system, and inert in HTML."""

import re
import unicodedata

from regcourse.intake.archive import printable

MAX_BYTES = 120


def fold(name: str) -> str:
    """Equal for names that some disk treats as one."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).upper().casefold())


def safe_name(name: str) -> str:
    """The name itself wherever that is possible. A long one keeps its start and its end."""
    name = re.sub(r'[<>:"/\\|?*]', "_", printable(re.sub(r"\s", " ", name)))
    name = unicodedata.normalize("NFC", name)
    if len(data := name.encode()) > MAX_BYTES:
        name = (data[: MAX_BYTES - 30] + b"~" + data[-25:]).decode(errors="ignore")
    name = name.strip(" ").rstrip(". ")
    reserved = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", name)  # on Windows
    return f"_{name}" if reserved or not name else name


def student_id(name: str) -> str:
    # The formgrader puts ids into pages and scripts unescaped. A leading dot would hide the folder.
    return safe_name(re.sub(r"[&`]|^\s*\.", "_", name).replace("'", "\u2019"))
