"""How far a program has got, across the processes that it has taken."""

from collections.abc import Collection, Sequence

from regcourse.checks.outcome import Stopped
from regcourse.run import limits
from regcourse.run.replies import Reply
from regcourse.run.steps import Call, Extent, RunCell, SetNames, Step
from regcourse.settings.limits import Limits

# The share of its time that a step gets once it is likely to repeat a loop already waited for.
SUSPECT_SHARE = 0.25
# Less for an answer that calls a slow one: follow-through will give it its full time.
CALLER_SHARE = 0.1
# And least once an answer has been stopped on its smallest input, having never come back.
HOPELESS_SHARE = 0.05


class Progress:
    def __init__(self, steps: Sequence[Step], allowed: Limits, slow: Collection[str] = ()) -> None:
        self.steps, self.allowed = steps, allowed
        self.slow = dict.fromkeys(slow, SUSPECT_SHARE)  # answers that have run out of time
        self.replies: dict[Step, Reply] = {}
        self.lockstep = False  # the process waits after each step, until it has been measured
        self.seconds_left = allowed.notebook_seconds
        self.room = limits.ALL_REPLIES_MB * 2**20

    def pending(self) -> list[Step]:
        """What is unanswered, after the steps that make the state for it."""
        steps = [
            step
            for step in self.steps
            if step not in self.replies
            or isinstance(step, SetNames)
            or (isinstance(step, RunCell) and step.extent)
        ]
        while steps and steps[-1] in self.replies:
            steps.pop()
        return steps

    def seconds_for(self, step: Step) -> float:
        seconds = self.allowed.call_seconds
        if isinstance(step, RunCell):
            seconds = self.allowed.cell_seconds
            # The output of a cell earns no points, but its definitions and its tests may.
            if step.extent == Extent.EVERYTHING and not step.is_test:
                seconds *= min((self.slow[n] for n in self.slow if n in step.source), default=1)
        elif isinstance(step, Call) and not step.uses.isdisjoint(self.slow):
            seconds *= CALLER_SHARE
        elif isinstance(step, Call):
            seconds *= self.slow.get(step.name, 1)
        return min(seconds, max(self.seconds_left, 1))

    def accept(self, step: Step, reply: Reply, size: int) -> None:
        if step not in self.replies:
            self.replies[step] = reply
            self.room -= size

    def stop(self, step: Step, reply: Stopped) -> None:
        self.replies.setdefault(step, reply)
        if isinstance(step, RunCell):
            step.extent = Extent.NOTHING if step.is_test else Extent(step.extent - 1)
        elif isinstance(step, Call):
            self.slow.setdefault(step.name, self._share_after_stop(step.name))
            for other in self.steps:  # its part has failed, so the rest of it need not wait
                if isinstance(other, Call) and (other.name, other.part) == (step.name, step.part):
                    self.replies.setdefault(other, reply)

    def _share_after_stop(self, name: str) -> float:
        own = (r for s, r in self.replies.items() if isinstance(s, Call) and s.name == name)
        return HOPELESS_SHARE if all(isinstance(r, Stopped) for r in own) else SUSPECT_SHARE

    def start_over_in_lockstep(self) -> None:
        self.lockstep = True
        self.replies = {s: r for s, r in self.replies.items() if isinstance(r, Stopped)}
