"""The files in one student's submitted/<student>/<assignment>/."""

import hashlib
from pathlib import Path

from regcourse.collect.archive import Budget, expand, walk
from regcourse.collect.receipt import BOOKKEEPING, read_receipt
from regcourse.errors import Refusal


def read_submission(folder: Path) -> dict[str, bytes]:
    """Every file by its relative path. What a zip holds appears as `work.zip/inner/path`."""
    budget = Budget()
    files: dict[str, bytes] = {}
    try:
        for path in _paths(folder, budget):
            for name, data in expand(path, (folder / path).read_bytes(), budget):
                # A zip may hold one name twice.
                files[f"{len(files)}/{name}" if name in files else name] = data
    except OSError as error:
        raise Refusal(f"The submission cannot be read: {error.strerror}.") from error
    return files


def folder_digest(folder: Path) -> str:
    """Changes whenever `read_submission` may give something else."""
    digest = hashlib.sha256()
    try:
        for path in _paths(folder, Budget()):
            with (folder / path).open("rb") as file:
                digest.update(ascii(path).encode() + hashlib.file_digest(file, "sha256").digest())
    except (Refusal, OSError) as error:
        digest.update(ascii(error).encode())
    return digest.hexdigest()


def folder_stamp(folder: Path) -> str:
    """Changes whenever a file in the folder does, and reads none of them."""
    try:
        found = [
            (path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            for path, entry in walk(folder, Budget())
            if path not in BOOKKEEPING and (status := entry.stat(follow_symlinks=False))
        ]
    except (Refusal, OSError) as error:
        return ascii(error)
    return hashlib.sha256(ascii(sorted(found)).encode()).hexdigest()[:16]


def _paths(folder: Path, budget: Budget) -> list[str]:
    paths = []
    for path, entry in walk(folder, budget):
        if entry.is_file(follow_symlinks=False) and path not in BOOKKEEPING:
            budget.spend(size=entry.stat().st_size, files=1)
            paths.append(path)
    receipt = read_receipt(folder)
    # A file that the instructor has added since lifts the refusal.
    if receipt.refusal and set(paths) <= set(receipt.files):
        raise Refusal(receipt.refusal)
    return sorted(paths)
