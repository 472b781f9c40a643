"""What one step's reply does to a run, with the process replaced by a script."""

from types import SimpleNamespace

import pytest

from regcourse.checks.outcome import Returned, Stopped
from regcourse.run.progress import CALLER_SHARE, HOPELESS_SHARE, SUSPECT_SHARE, Progress
from regcourse.run.replies import CellRan
from regcourse.run.steps import Call, Extent, RunCell
from regcourse.run.supervise import advance
from regcourse.settings.limits import Limits

LOOP = Stopped("was stopped")


def process(reply, excess=""):
    return SimpleNamespace(reply_to=lambda step, seconds, room: (reply, 10), excess=excess)


def test_a_reply_is_kept_once_however_often_its_cell_is_replayed():
    cell, first = RunCell("x = 1"), CellRan(result=1)
    progress = Progress([cell], Limits())
    room = progress.room
    assert advance(progress, cell, process(first)) and advance(progress, cell, process(CellRan()))
    assert (progress.replies, progress.room, progress.pending()) == ({cell: first}, room - 10, [])


def test_a_stopped_cell_runs_again_with_less_until_it_is_left_out():
    cell, call = RunCell("x"), Call("f", "", None)
    progress = Progress([cell, call], Limits())
    for extent in (Extent.DEFINITIONS, Extent.FUNCTIONS, Extent.NOTHING):
        assert progress.pending() == [cell, call]
        assert not advance(progress, cell, process(LOOP))
        assert cell.extent == extent
    assert progress.pending() == [call]


@pytest.mark.parametrize(("first", "share"), [(Returned(1), SUSPECT_SHARE), (LOOP, HOPELESS_SHARE)])
def test_a_stopped_call_ends_its_part_and_shortens_the_wait_for_its_kin(first, share):
    calls = [Call("f", "a", None), Call("f", "a", None), Call("f", "a", None), Call("f", "b", None)]
    calls += [Call("g", "", None, uses=frozenset("f")), Call("h", "", None)]
    progress = Progress(calls, Limits(call_seconds=1))
    advance(progress, calls[0], process(first))
    assert not advance(progress, calls[1], process(LOOP))
    assert [*map(progress.seconds_for, progress.pending())] == [share, CALLER_SHARE, 1]


def test_an_excess_is_blamed_only_once_the_steps_run_in_lockstep():
    first, second = Call("f", "", None), Call("g", "", None)
    progress, too_many = Progress([first, second], Limits()), Stopped("made too many files")
    advance(progress, first, process(Returned(1)))
    assert not advance(progress, second, process(too_many, excess="files"))
    assert (progress.lockstep, progress.replies) == (True, {})
    assert not advance(progress, first, process(too_many, excess="files"))
    assert progress.replies == {first: too_many}
