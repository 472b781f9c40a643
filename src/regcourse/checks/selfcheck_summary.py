"""The last cell's output: any cell that failed, then every question with its points."""

import re
import textwrap
from collections.abc import Sequence

from .selfcheck_cells import Cells, Ran
from .selfcheck_round import Report, Round, State
from .selfcheck_sheet import Entry

MAX_CELLS = 3
_TALLIES = {
    "Pass the visible checks": (State.PASSES,),
    "Still to do": (State.FAILS, State.WAITS),
    "Cannot be checked here": (State.UNCHECKED,),
}


def _points(entries: Sequence[Entry]) -> str:
    total = round(sum(entry.points for entry in entries), 6)
    return f"{total:g} point{'' if total == 1 else 's'}"


def _report(tried: Round, entry: Entry) -> Report:
    if entry.by_hand:
        return Report(
            State.UNCHECKED, "is marked by a person. Make sure that you have answered it."
        )
    if entry.name not in tried.questions:
        return Report(State.UNCHECKED, "has tests of its own: see that its test cells ran.")
    return tried.report(entry.name)


def _show_failed_cell(ran: Ran) -> None:
    from IPython.display import Markdown, display

    first, _, rest = str(ran).partition("\n")
    print(f"! {first}\n{textwrap.indent(rest, '    ')}", flush=True)
    if re.fullmatch(r"[\w-]+", ran.cell_id or ""):
        display(Markdown(f"[Go to that cell](#cell-id={ran.cell_id})"))


def _show_failed_cells(cells: Cells, reports: Sequence[Report]) -> None:
    # A given cell fails as long as the answers that it calls do, which is no news.
    answers_fail = any(report.state in (State.FAILS, State.WAITS) for report in reports)
    failed = [ran for ran in cells.failed.values() if not (answers_fail and cells.is_given(ran))]
    for ran in failed[:MAX_CELLS]:
        _show_failed_cell(ran)
    if len(failed) > MAX_CELLS:
        print(f"! {len(failed) - MAX_CELLS} more failed after these.")
    if failed:
        print("Mend or delete what failed, and run all cells again.\n")


def show_summary(cells: Cells) -> None:
    tried, entries = Round(cells), cells.sheet.entries
    reports = [_report(tried, entry) for entry in entries]
    _show_failed_cells(cells, reports)
    for entry, report in zip(entries, reports, strict=True):
        heading = f"{report.state.value} {entry.name} ({_points([entry])})"
        if report.state in (State.PASSES, State.UNCHECKED):
            print(heading, report.text)
        else:
            print(f"{heading}\n{textwrap.indent(report.text, '    ')}")
    print(f"\nQuestions: {len(entries)} ({_points(entries)})")
    for label, states in _TALLIES.items():
        group = [e for e, report in zip(entries, reports, strict=True) if report.state in states]
        names = "" if State.PASSES in states else f": {', '.join(entry.name for entry in group)}"
        if group or State.PASSES in states:
            print(f"{label}: {len(group)} ({_points(group)}){names}")
    print("Grading tries more inputs, under the rules that each question states.")
