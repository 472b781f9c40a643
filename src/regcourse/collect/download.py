"""A zip, a folder or a single file as one list of entries, none of them read yet."""

import io
import os
import struct
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

from regcourse.collect import archive
from regcourse.collect.receipt import Receipt
from regcourse.errors import CourseError, Refusal
from regcourse.ids import readable

MAX_ENTRIES = 200_000
MAX_INDEX_MEGABYTES = 16
MAX_GIGABYTES = 10


@dataclass(frozen=True, slots=True)
class Entry:
    path: str  # a folder's ends in a slash
    read: Callable[[], Iterator[bytes]] | None = None  # None for a folder or a link
    size: int = 0
    dated: float = 0
    crc: int | None = None  # a zip knows it without unpacking
    unreadable: bool = False

    def checksum(self) -> int:
        crc = self.crc or 0
        if self.crc is None and self.read:
            for piece in self.read():
                crc = zlib.crc32(piece, crc)
        return crc

    def start(self) -> str:
        """The text that a small file holds, or nothing if it cannot be read."""
        try:
            data = next(self.read(), b"") if self.read else b""
        except Refusal:
            return ""
        return data[: 2**16].decode("utf-8-sig", errors="replace")


@dataclass
class Attempt:
    """What one student handed in at one time."""

    label: str  # the student id to use, if this student has none yet
    receipt: Receipt
    files: list[tuple[str, Entry]] = field(default_factory=list)  # by the student's own names


class _CappedFile(io.BufferedReader):
    """zipfile reads a zip's whole index in one call, before it can tell the number of entries."""

    reading_index = True

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MAX_INDEX_MEGABYTES * 2**20:
            raise _too_many()
        data = super().read(size)
        return _without_false_claims(data) if self.reading_index else data


def _without_false_claims(index: bytes) -> bytes:
    """zipfile gives up on the whole zip if one name claims to be UTF-8 and is not."""
    mended, start = bytearray(index), 0
    while index.startswith(b"PK\x01\x02", start) and start + 46 <= len(index):
        name, extra, comment = struct.unpack_from("<3H", index, start + 28)
        try:
            index[start + 46 : start + 46 + name].decode()
        except UnicodeDecodeError:
            mended[start + 9] &= ~0x08  # bit 11 of the flags
        start += 46 + name + extra + comment
    return bytes(mended)


def _too_many() -> CourseError:
    return CourseError(
        f"The download lists more than {MAX_ENTRIES:,} files, or {MAX_INDEX_MEGABYTES} MB of "
        "file names. Check that it is the right one, or split it and grade each part."
    )


@contextmanager
def open_download(path: Path) -> Iterator[list[Entry]]:
    if path.is_dir():
        found = archive.walk(path, skip_unreadable=True)
        yield _listed(_on_disk(readable(name), item) for name, item in found)
    elif not path.is_file():
        raise CourseError(f"There is no file or folder called {path}.")
    elif not is_zip(path):
        status = path.stat()
        read = partial(_read_file, path)
        yield [Entry(readable(path.name), read, status.st_size, status.st_mtime)]
    else:
        with _CappedFile(io.FileIO(path)) as file:
            try:
                zipped = ZipFile(file)
            except archive.DAMAGE as error:
                raise CourseError(f"{path} is not a whole zip file. Download it again.") from error
            file.reading_index = False
            if len(zipped.infolist()) > MAX_ENTRIES:
                raise _too_many()
            yield _listed(_in_zip(zipped))


def is_zip(path: Path) -> bool:
    with path.open("rb") as file:
        signed = file.read(2) == b"PK" and path.suffix.lower() not in archive.ZIPPED_FORMATS
    return signed or path.suffix.lower() == ".zip"


def _listed(entries: Iterator[Entry]) -> list[Entry]:
    listed = list(islice(entries, MAX_ENTRIES + 1))
    if len(listed) > MAX_ENTRIES:
        raise _too_many()
    return sorted(listed, key=lambda entry: entry.path)


def _on_disk(name: str, item: os.DirEntry[str]) -> Entry:
    if item.is_dir(follow_symlinks=False):
        return Entry(f"{name}/", unreadable=not archive.is_readable(item.path))
    if not item.is_file(follow_symlinks=False):
        return Entry(name)
    status = item.stat()
    return Entry(name, partial(_read_file, Path(item.path)), status.st_size, status.st_mtime)


def _read_file(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            yield from archive.pieces(file)
    except OSError as error:
        raise Refusal(f"{path.name!r} cannot be read: {error.strerror}.") from error


def _in_zip(zipped: ZipFile) -> Iterator[Entry]:
    for name, info in archive.members(zipped):
        if archive.is_regular(name, info):
            dated = time.mktime((*info.date_time, 0, 0, -1))
            read = partial(archive.read_member, zipped, info)
            yield Entry(name, read, info.file_size, dated, info.CRC)
        else:
            yield Entry(name)
