"""Holding one student's attempt to the limits, and keeping what can be kept of one past them."""

from contextlib import suppress

from regcourse.collect.archive import Budget, check_inside
from regcourse.collect.download import Attempt, Entry
from regcourse.collect.names import may_be_notebook
from regcourse.errors import Refusal

KEPT_MEGABYTES = 50
KEPT_FILES = 100


def check_limits(attempt: Attempt) -> Budget:
    budget = Budget()
    for name, entry in attempt.files:
        check_inside(entry.path)
        check_inside(name)
        if entry.unreadable:
            raise Refusal(f"The folder {entry.path[-100:]!r} cannot be read.")
        budget.spend(size=entry.size, files=bool(entry.read))
    if not budget.files:
        raise Refusal("It holds no files (links are not followed). Hand in the notebook itself.")
    return budget


def unpacked_size(attempt: Attempt) -> int:
    try:
        return check_limits(attempt).size
    except Refusal:
        return 0


def worth_keeping(attempt: Attempt) -> list[tuple[str, Entry]]:
    """The sound files of a refused attempt, notebooks first, so that a person can mark them."""
    room, kept = KEPT_MEGABYTES * 2**20, []
    files = [(name, entry) for name, entry in attempt.files if entry.read]
    for name, entry in sorted(files, key=lambda file: not may_be_notebook(file[0]))[:KEPT_FILES]:
        if entry.read and entry.size <= room:
            room -= entry.size
            with suppress(Refusal):
                check_inside(entry.path)
                check_inside(name)
                sum(map(len, entry.read()))  # damage shows only on reading
                kept.append((name, entry))
    return kept
