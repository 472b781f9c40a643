"""Putting one attempt into submitted/<student>/<assignment>/, whole or not at all."""

import errno
import hashlib
import shutil
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from regcourse.collect.content import Contents
from regcourse.collect.download import Attempt, Entry
from regcourse.collect.limits import check_limits, worth_keeping
from regcourse.collect.names import LONGEST_PATH, safe_paths, shortened
from regcourse.collect.plain import EARLIER
from regcourse.collect.receipt import RECEIPT_FILE, Receipt, read_receipt, write_receipt
from regcourse.collect.versions import is_older, mended, refreshed
from regcourse.errors import Refusal

# What a name can cause. Windows reports a path that is too long as missing, or as invalid.
BAD_NAME = {errno.ENAMETOOLONG, errno.ENOENT, errno.EINVAL, errno.EILSEQ}


@dataclass
class Copy:
    """An attempt, ready to be written."""

    attempt: Attempt
    receipt: Receipt
    files: dict[str, Entry]  # by their safe paths


def prepare(attempt: Attempt) -> Copy:
    try:
        check_limits(attempt)
        return _copy(attempt, [(name, entry) for name, entry in attempt.files if entry.read], "")
    except Refusal as refusal:
        return _copy(attempt, worth_keeping(attempt), str(refusal))


def _copy(attempt: Attempt, named: list[tuple[str, Entry]], refusal: str) -> Copy:
    files = safe_paths(named, from_lms=bool(attempt.receipt.lms))
    contents = sorted((name, entry.size, entry.checksum()) for name, entry in files.items())
    digest = hashlib.sha256(ascii([contents, attempt.receipt.order, refusal]).encode())
    receipt = replace(attempt.receipt, refusal=refusal, fingerprint=digest.hexdigest()[:16])
    return Copy(attempt, receipt, files)


def store(copy: Copy, folder: Path, contents: Contents) -> bool:
    """Makes the attempt the student's current one. False if what is there is newer."""
    try:
        return _store(copy, folder, contents)
    except Refusal as refusal:
        kept = _copy(copy.attempt, worth_keeping(copy.attempt), str(refusal))
        return _store(kept, folder, contents)


def _store(copy: Copy, folder: Path, contents: Contents) -> bool:
    new = copy.receipt
    if folder.exists():
        old = read_receipt(folder)
        if old.lms and not new.lms:
            new = mended(old, new)
        unchanged = new.fingerprint == old.fingerprint
        seen = (_earlier(folder) / new.fingerprint).exists()
        if unchanged or (
            is_older(new, old, seen) and not contents.puts_right(copy.attempt, folder)
        ):
            if (receipt := refreshed(old, new)) != old:
                write_receipt(folder, receipt)
            return unchanged
    # The folder's longest form is <assignment>.earlier/<fingerprint>-1/.
    room = LONGEST_PATH - len(str(_earlier(folder) / f"{new.fingerprint}-10"))
    try:
        _write(folder, new, shortened(copy.files, max(room, 60)))
    except OSError as error:
        if error.errno not in BAD_NAME:
            raise
        numbered = {
            f"{n}{Path(name).suffix[:8]}": e for n, (name, e) in enumerate(copy.files.items())
        }
        _write(folder, new, numbered)
    return True


def _write(folder: Path, receipt: Receipt, files: dict[str, Entry]) -> None:
    incoming = folder.with_name(f".{folder.name}.incoming")
    try:
        for name, entry in files.items():
            (incoming / name).parent.mkdir(parents=True, exist_ok=True)
            with (incoming / name).open("wb") as file:
                file.writelines(entry.read() if entry.read else ())
        write_receipt(incoming, replace(receipt, files=tuple(files)))
    finally:
        finish(incoming)


def finish(incoming: Path) -> None:
    """Puts a copy in place if it is whole, as its receipt shows, and otherwise discards it."""
    folder = incoming.with_name(incoming.name[1:].removesuffix(".incoming"))
    if not (incoming / RECEIPT_FILE).exists():
        shutil.rmtree(incoming, ignore_errors=True)
        return
    if folder.exists():
        name = read_receipt(folder).fingerprint or "first"
        places = (_earlier(folder) / (f"{name}-{n}" if n else name) for n in count())
        _earlier(folder).mkdir(exist_ok=True)
        folder.rename(next(place for place in places if not place.exists()))
    incoming.rename(folder)


def _earlier(folder: Path) -> Path:
    return folder.with_name(folder.name + EARLIER)
