"""Takes a program through a student's process, and starts over without any step that kills it."""

import json
import os
import pickle
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from regcourse.checks.outcome import Stopped
from regcourse.errors import CourseError
from regcourse.run import limits
from regcourse.run.launch import Child, can_fork, launch
from regcourse.run.limits import Sandbox
from regcourse.run.replies import (
    CallRaised,
    CallReturned,
    CellRan,
    Inspected,
    Reply,
    error_of,
    read_reply,
)
from regcourse.run.steps import Call, Extent, Inspect, RunCell, Step
from regcourse.run.watch import Watch

NO_CONFINEMENT = """\
Student code cannot be confined here ({}), so nothing was graded. You can:
  - grade on Linux 5.13 or later with Landlock and libseccomp (a virtual machine or WSL 2 will do);
  - send the work to Linux machines with `regcourse grade --scheduler ADDRESS`;
  - use `regcourse grade --unconfined`, which lets student code do all that you can do."""
MOST_RESTARTS = 60
# The share of its time that a step gets once it is likely to repeat a loop already waited for.
SUSPECT_SHARE = 0.25
_EXPECTED = {RunCell: CellRan, Inspect: Inspected, Call: CallReturned | CallRaised}


@dataclass
class Transcript:
    """A reply for each step."""

    replies: dict[Step, Reply] = field(default_factory=dict)
    unfinished: bool = False  # the notebook as a whole ran out of time


class _Run:
    def __init__(
        self, steps: Sequence[Step], files: Mapping[str, bytes], sandbox: Sandbox, slow: set[str]
    ) -> None:
        self.steps, self.files, self.sandbox, self.slow = steps, files, sandbox, slow
        self.replies: dict[Step, Reply] = {}
        self.calls: dict[str, set[str]] = {}
        self.lockstep = False
        self.seconds_left = sandbox.limits.notebook_seconds
        self.room = limits.ALL_REPLIES_MB * 2**20

    def pending(self) -> list[Step]:
        """What is unanswered, after the cells that make the state for it."""
        steps = [
            step
            for step in self.steps
            if step not in self.replies or (isinstance(step, RunCell) and step.extent)
        ]
        while steps and steps[-1] in self.replies:
            steps.pop()
        return steps

    def seconds_for(self, step: Step) -> float:
        if isinstance(step, RunCell):
            # The output of a cell earns no points, but its definitions and its tests may.
            mentioned = any(name in step.source for name in self.suspects())
            suspect = step.extent == Extent.EVERYTHING and mentioned and not step.is_test
            seconds = self.sandbox.limits.cell_seconds
        else:
            suspect, seconds = step.name in self.suspects(), self.sandbox.limits.call_seconds
        return min(seconds * (SUSPECT_SHARE if suspect else 1), max(self.seconds_left, 1))

    def suspects(self) -> set[str]:
        return self.slow | {name for name, calls in self.calls.items() if calls & self.slow}

    def once(self, steps: list[Step]) -> None:
        with launch() as child:
            for name, data in self.files.items():
                with suppress(OSError):  # a student's file may have a name that this disk refuses
                    (child.folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (child.folder / name).write_bytes(data)
            pickle.dump((child.folder, self.sandbox, steps, self.lockstep), child.requests)
            child.requests.flush()
            if not (ready := child.replies.readline()):
                raise CourseError("The process that runs notebooks could not start.")
            if problem := json.loads(ready).get("unconfined"):
                raise CourseError(NO_CONFINEMENT.format(problem))
            with Watch(child, sum(map(len, self.files.values()))) as watch:
                for step in steps:
                    if not self.advance(step, child, watch) or watch.seconds > self.seconds_left:
                        break
            self.seconds_left -= watch.seconds

    def advance(self, step: Step, child: Child, watch: Watch) -> bool:
        """Wait for a step's reply, and say whether the process can go on."""
        watch.allow(self.seconds_for(step))
        reply, size = read_reply(
            child.replies, _EXPECTED[type(step)], min(self.room, limits.REPLY_MB * 2**20)
        )
        if reply is None and watch.excess and not self.lockstep:
            # The process runs ahead of the watch, so the step to blame may be an earlier one.
            self.lockstep = True
            self.replies = {s: r for s, r in self.replies.items() if isinstance(r, Stopped)}
        elif self.lockstep and (excess := watch.excess or watch.measure()):
            self.stop(step, excess)
        elif reply is None:
            ended = "gave too much output" if size else "ended or crashed Python"
            self.stop(step, watch.timeout or ended)
        elif (error := error_of(reply)) and error.error.endswith("MemoryError"):
            self.stop(step, f"needed more than {self.sandbox.limits.memory_mb:g} MB of memory")
        else:
            self.accept(step, reply, size)
            if self.lockstep:
                with suppress(OSError):
                    os.write(child.requests.fileno(), b".")
            return True
        return False

    def accept(self, step: Step, reply: Reply, size: int) -> None:
        if step not in self.replies:
            self.replies[step] = reply
            self.room -= size
        if isinstance(step, Inspect) and isinstance(reply, Inspected):
            self.calls[step.name] = set(reply.calls)

    def stop(self, step: Step, why: str) -> None:
        reply = Stopped(why)
        self.replies.setdefault(step, reply)
        if isinstance(step, RunCell):
            step.extent = Extent.NOTHING if step.is_test else Extent(step.extent - 1)
        elif isinstance(step, Call):
            self.slow.add(step.name)
            for other in self.steps:  # its part has failed, so the rest of it need not wait
                if isinstance(other, Call) and (other.name, other.part) == (step.name, step.part):
                    self.replies.setdefault(other, reply)


def run_program(
    steps: Sequence[Step], files: Mapping[str, bytes], sandbox: Sandbox, slow: Collection[str] = ()
) -> Transcript:
    """`slow` names the answers that have already run out of time."""
    if sandbox.confined and not can_fork():
        raise CourseError(NO_CONFINEMENT.format("this is not Linux"))
    run = _Run(steps, files, sandbox, set(slow))
    for _ in range(MOST_RESTARTS):
        if not (pending := run.pending()) or run.seconds_left <= 0:
            break
        run.once(pending)
    missing = [step for step in steps if step not in run.replies]
    never = Stopped("was not run, because earlier code had used up the notebook's time")
    return Transcript(run.replies | dict.fromkeys(missing, never), unfinished=bool(missing))
