"""Packs the self-checks into a cell of a few lines, and reads them back out."""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from regcourse import checks

# Its imports are local, so that an answer cannot lean on them and then fail in grading.
_CELL = """\
# @title Self-checks: run this cell. There is no need to read it.
def _self_checks(packed):
    import base64, json, zlib
    modules, loader = json.loads(zlib.decompress(base64.b64decode(packed))), {{}}
    exec(modules["selfcheck_loader"], loader)
    return loader["start"](modules, globals())
check, summary = _self_checks("{}")"""
_PAYLOAD = re.compile(r'(?<=_self_checks\(")[\w+/=~]+')


def checker_modules() -> dict[str, str]:
    """The source of every module in checks/, which is the same for all notebooks."""
    files = sorted(Path(checks.__file__).parent.glob("*.py"), key=lambda path: path.name)
    return {path.stem: path.read_text("utf-8") for path in files}


def released_code(modules: Mapping[str, str]) -> str:
    """All that packed modules hold besides the checker itself."""
    checker = checker_modules() if modules else {}
    return "\n".join(text for name, text in modules.items() if text != checker.get(name))


def packed_cell(modules: Mapping[str, str], searched: Iterable[str]) -> str:
    """`searched` are words that Ctrl+F should not find in the cell by chance."""
    text = base64.b64encode(zlib.compress(json.dumps(modules).encode(), 9)).decode()
    if words := "|".join(re.escape(word) for word in searched if len(word) > 1):
        text = re.sub(rf"(?i)(?={words}).", r"\g<0>~", text)  # b64decode skips a ~
    return _CELL.format(text)


def packed_modules(source: str) -> dict[str, str]:
    """The modules in a cell, by name: none if it is another cell, or damaged."""
    if not (payload := _PAYLOAD.search(source)):
        return {}
    try:
        return dict(json.loads(zlib.decompress(base64.b64decode(payload[0]))))
    except (ValueError, zlib.error):
        return {}


def unpacked(source: str) -> str:
    """A cell's text with its modules spelled out. Unlike the packed text, any zlib gives this."""
    modules = packed_modules(source)
    if not modules:
        return source
    return "\n".join([_PAYLOAD.sub("", source), *(f"# {n}\n{text}" for n, text in modules.items())])
