"""The text that a student could get out of a file, whatever it is wrapped in."""

import bz2
import gzip
import html
import io
import json
import logging
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pypdf import PdfReader

from regcourse.release.packing import packed_modules, released_code

MAX_PAGES = 60
MAX_DEPTH = 4  # of archives inside archives
MAX_BYTES = 20_000_000  # read of each file: no notebook or export is longer, but data can be
_COMPRESSED: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_DAMAGED = (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
_JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')


def _members(data: bytes) -> Iterator[bytes]:
    with suppress(*_DAMAGED, tarfile.TarError):
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as zipped:
                yield from (zipped.open(entry).read(MAX_BYTES) for entry in zipped.infolist())
        elif data[257:262] == b"ustar":
            with tarfile.open(fileobj=io.BytesIO(data)) as tarred:
                files = filter(
                    None, map(tarred.extractfile, filter(tarfile.TarInfo.isfile, tarred))
                )
                yield from (file.read(MAX_BYTES) for file in files)
        for start, opened in _COMPRESSED.items():
            if data.startswith(start):
                yield opened(io.BytesIO(data)).read(MAX_BYTES)


def _json_strings(text: str) -> Iterator[str]:
    """Found one by one, since a notebook that a merge has broken can still be read."""
    for string in _JSON_STRING.findall(text):
        with suppress(ValueError):
            yield json.loads(string)


def _pdf_text(data: bytes) -> str:
    logging.getLogger("pypdf").setLevel(logging.ERROR)
    try:
        return "\n".join(
            page.extract_text() for page in PdfReader(io.BytesIO(data)).pages[:MAX_PAGES]
        )
    except Exception:  # pypdf raises many kinds for a damaged or locked file
        return ""


def readings(data: bytes, depth: int = 0) -> Iterator[str]:
    text = data[:MAX_BYTES].decode(errors="ignore").replace("\0", "")  # UTF-16 leaves NULs
    yield text
    if '"cell_type"' in text:
        strings = "".join(_json_strings(text))
        yield strings
        yield released_code(packed_modules(strings))
    if "</" in text:
        yield html.unescape(re.sub(r"<[^<>]*>", "", text))
    if "\\PY{" in text:  # highlighted code in a LaTeX export
        yield re.sub(r"\\PY\{[^{}]*\}|[{}]", "", text)
    if data.startswith(b"%PDF"):
        yield _pdf_text(data)
    if depth < MAX_DEPTH:
        for member in _members(data):
            yield from readings(member, depth + 1)
