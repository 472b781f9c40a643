"""Names that are safe as files and folders on any system, and inert in HTML."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from typing import TypeVar

from regcourse.collect.archive import printable
from regcourse.collect.receipt import BOOKKEEPING, RECEIPT_FILE
from regcourse.ids import fold

MAX_BYTES = 120
LONGEST_PATH = 255  # Windows stops at 260
T = TypeVar("T")


def safe_name(name: str) -> str:
    """The name itself wherever that is possible. A long one keeps its start and its end."""
    name = re.sub(r'[<>:"/\\|?*]', "_", printable(re.sub(r"\s", " ", name)))
    name = unicodedata.normalize("NFC", name)
    if len(data := name.encode()) > MAX_BYTES:
        name = (data[: MAX_BYTES - 30] + b"~" + data[-25:]).decode(errors="ignore")
    name = name.strip(" ").rstrip(". ")
    reserved = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", name)  # on Windows
    return f"_{name}" if reserved or not name else name


def safe_paths(files: list[tuple[str, T]], from_lms: bool) -> dict[str, T]:
    """Paths that can all be written below one folder, where none passes for its receipt."""
    if not from_lms:  # another course's submitted/
        files = [(path, file) for path, file in files if path != RECEIPT_FILE]
    taken = {RECEIPT_FILE, f".{RECEIPT_FILE}.partial", *(BOOKKEEPING if from_lms else ())}
    folders: set[str] = set()
    paths: dict[str, T] = {}
    for path, file in files:
        parts = [safe_name(part) for part in path.rsplit("/", 6)[-6:]]
        while True:
            *parents, whole = (fold("/".join(parts[: n + 1])) for n in range(len(parts)))
            if whole not in folders and taken.isdisjoint([*parents, whole]):
                break
            parts = [f"{len(paths)}_{parts[-1]}"]
        taken.add(whole)
        folders.update(parents)
        paths["/".join(parts)] = file
    return paths


def shortened(files: dict[str, T], room: int) -> dict[str, T]:
    """With no path longer than `room`. Files that share a folder still do."""

    def tag(text: str) -> str:
        return "~" + hashlib.sha256(text.encode()).hexdigest()[:8]

    split = {path: path.rpartition("/") for path in files}
    crowded = {folder for path, (folder, _, _) in split.items() if len(path) > room}
    paths = {}
    for path, (folder, _, name) in split.items():
        if folder in crowded:
            folder = f"{tag(folder)}/" if folder else ""
            if len(folder + name) > room:
                name = tag(name) + name[len(folder) + 9 - room :]
            paths[folder + name] = files[path]
        else:
            paths[path] = files[path]
    return paths


def student_id(name: str) -> str:
    # The formgrader puts ids into pages and scripts unescaped. A leading dot would hide the folder.
    return safe_name(re.sub(r"[&`]|^\s*\.", "_", name).replace("'", "\u2019"))


def may_be_notebook(path: str) -> bool:
    """By its name alone, which is enough to find one's way in a download."""
    return bool(re.search(r"(?i)\.ipynb(\.\w+)?$|\.(zip|json)$", path))


def some_of(names: Sequence[str], most: int = 20) -> str:
    """Names for a message. They may hold commas."""
    shown = "; ".join(printable(name[:MAX_BYTES]) for name in names[:most])
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")
