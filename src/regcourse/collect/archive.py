"""Reading zips and folders that nobody has vouched for, within stated limits."""

import os
import re
import stat
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from regcourse.errors import Refusal
from regcourse.ids import readable

MAX_MEGABYTES = 250
MAX_FILES = 5_000
MAX_LISTED = 100_000  # junk included: a zipped virtual environment has tens of thousands
MAX_NESTING = 3

JUNK = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__", ".git", ".venv"}
JUNK |= {".ipynb_checkpoints", ".virtual_documents", "site-packages", "node_modules"}
# Only these, because some students keep their notebook inside the environment's folder.
VENV_PARTS = {"pyvenv.cfg", "bin", "etc", "include", "lib", "lib64", "scripts", "share"}
ZIPPED_FORMATS = {".docx", ".xlsx", ".xlsm", ".pptx", ".odt", ".ods", ".odp", ".pages", ".key"}
ZIPPED_FORMATS |= {".numbers", ".epub", ".npz", ".pt", ".pth", ".keras", ".skops", ".jar", ".whl"}
OUTSIDE = re.compile(r"/|[A-Za-z]:/|\.\.(/|$)")  # how a path that leaves its zip starts
# What zipfile raises for damaged input.
DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, RuntimeError)


@dataclass
class Budget:
    """What one submission has used of the limits."""

    size: int = 0
    files: int = 0
    listed: int = 0

    def spend(self, size: int = 0, files: int = 0, listed: int = 0) -> None:
        self.size += size
        self.files += files
        self.listed += listed
        if self.size > MAX_MEGABYTES * 2**20:
            excess = f"is larger than {MAX_MEGABYTES} MB when unpacked"
        elif self.files > MAX_FILES or self.listed > MAX_LISTED:
            excess = f"has more than {MAX_FILES:,} files"
        else:
            return
        raise Refusal(f"The submission {excess}. Hand in just the notebook.")


def is_junk(name: str, in_venv: bool) -> bool:
    return name in JUNK or name.startswith("._") or (in_venv and name.lower() in VENV_PARTS)


def walk(
    folder: Path, budget: Budget | None = None, skip_unreadable: bool = False
) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Everything below a folder but junk, by relative path. Links are listed, never followed."""
    waiting = [""]
    while waiting:
        prefix = waiting.pop()
        if skip_unreadable and prefix and not is_readable(folder / prefix):
            continue
        with os.scandir(folder / prefix) as scan:
            entries = []
            for entry in scan:
                entries.append(entry)
                if budget:
                    budget.spend(listed=1)
        in_venv = any(entry.name == "pyvenv.cfg" for entry in entries)
        for entry in entries:
            if not is_junk(entry.name, in_venv):
                yield prefix + entry.name, entry
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(f"{prefix}{entry.name}/")


def is_readable(folder: str | Path) -> bool:
    return os.access(folder, os.R_OK | os.X_OK)


def members(archive: ZipFile) -> Iterator[tuple[str, ZipInfo]]:
    """A zip's entries but junk, by their paths, which are not yet known to be safe."""
    named = [(_path(info), info) for info in archive.infolist()]
    venvs = {path.removesuffix("pyvenv.cfg") for path, _ in named if path.endswith("pyvenv.cfg")}
    for path, info in named:
        if path.strip("/") and not _in_junk(path, venvs):
            yield path, info


def _path(info: ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
        name = readable(info.orig_filename.encode("cp437").decode(errors="surrogateescape"))
    return "/".join(part for part in name.replace("\\", "/").split("/") if part != ".")


def _in_junk(path: str, venvs: Collection[str]) -> bool:
    prefix = ""
    for part in path.split("/", 50):
        if is_junk(part, prefix in venvs):
            return True
        prefix += f"{part}/"
    return False


def is_regular(path: str, info: ZipInfo) -> bool:
    return not path.endswith("/") and stat.S_IFMT(info.external_attr >> 16) in (0, stat.S_IFREG)


def printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else "_" for letter in name)


def check_inside(path: str) -> None:
    if ".." in path.split("/") or OUTSIDE.match(path):
        raise Refusal(
            f"The zip entry {path[:100]!r} points outside its folder. Hand in just the notebook."
        )


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise Refusal(
            f"{name[-100:]!r} is damaged and cannot be unzipped. Hand in the notebook again."
        ) from error


def read_member(archive: ZipFile, info: ZipInfo) -> Iterator[bytes]:
    """An entry in pieces. zipfile stops at the size that the entry claims, then checks the CRC."""
    name = info.filename[-100:]
    if info.flag_bits & 0x1:
        raise Refusal(f"{name!r} is encrypted. Hand in the notebook without a password.")
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile cannot bound the others
        raise Refusal(f"{name!r} is zipped by an unusual method. Hand in the notebook unzipped.")
    with _refusing_damage(name), archive.open(info) as stream:
        yield from pieces(stream)


def pieces(stream: IO[bytes]) -> Iterator[bytes]:
    while piece := stream.read(2**20):
        yield piece


def expand(path: str, data: bytes, budget: Budget, depth: int = 0) -> Iterator[tuple[str, bytes]]:
    """The file itself or, for a zip, the files in it as `path/inner path`."""
    if not data.startswith(b"PK\x03\x04") or PurePosixPath(path).suffix.lower() in ZIPPED_FORMATS:
        yield printable(path), data
        return
    if depth == MAX_NESTING:
        raise Refusal(f"Zips are nested more than {MAX_NESTING} deep. Hand in just the notebook.")
    # Counted by signature: zipfile loads the whole index, whatever count the header claims.
    budget.spend(listed=data.count(b"PK\x01\x02"))
    with _refusing_damage(path):
        archive = ZipFile(BytesIO(data))
    found = [(name, info) for name, info in members(archive) if is_regular(name, info)]
    for name, info in found:
        check_inside(name)
        budget.spend(size=max(info.file_size, info.compress_size), files=1)
    for name, info in found:
        content = BytesIO()
        content.writelines(read_member(archive, info))
        yield from expand(f"{path}/{PurePosixPath(name)}", content.getvalue(), budget, depth + 1)
