"""What the commands print. Everything but requested data goes to standard error."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from rich.console import Console

if TYPE_CHECKING:
    from regcourse.standing.model import Standing

# Students choose some of this text, so it is never markup.
out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)


def one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", text)


def show_notes(notes: Iterable[str]) -> None:
    for note in notes:
        err.print(one_line(note), style="yellow")


def progress(items: Iterable[Any], total: int) -> Iterable[Any]:
    from rich.progress import track

    if not total:
        return items
    return track(items, "Working", total, console=err, refresh_per_second=2, update_period=0.5)


def show_summary(console: Console, work: "Sequence[Standing]", graded_now: int) -> None:
    counts = Counter(each.status for each in work)
    unchanged = f" ({len(work) - graded_now} unchanged)" if graded_now < len(work) else ""
    tally = ", ".join(f"{counts[status]} {status}" for status in ("graded", "review", "refused"))
    console.print(tally + unchanged, style="bold")
    for status in ("review", "refused"):
        for each in work:
            if each.status == status:
                console.print(one_line(f"  {status}  {each.student}: {each.reason}"))
