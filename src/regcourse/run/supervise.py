"""Takes a program through a student's process, and starts over without any step that kills it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from regcourse.checks.outcome import Stopped
from regcourse.isolation.sandbox import Sandbox
from regcourse.run.process import Process, started
from regcourse.run.progress import Progress
from regcourse.run.replies import Reply
from regcourse.run.steps import Loan, Step

MOST_RESTARTS = 60
NOT_RUN = Stopped("was not run, because earlier code had used up the notebook's time")


@dataclass
class Transcript:
    replies: dict[Step, Reply]  # one for each step
    unfinished: bool = False  # the notebook as a whole ran out of time


def run_program(
    steps: Sequence[Step],
    files: Mapping[str, bytes],
    sandbox: Sandbox,
    slow: Collection[str] = (),
    loan: Loan | None = None,
) -> Transcript:
    """`slow` names the answers that have already run out of time."""
    progress = Progress(steps, sandbox.limits, slow)
    for _ in range(MOST_RESTARTS):
        if not (pending := progress.pending()) or progress.seconds_left <= 0:
            break
        with started(pending, files, sandbox, progress.lockstep, loan) as process:
            for step in pending:
                if not advance(progress, step, process) or process.seconds > progress.seconds_left:
                    break
            progress.seconds_left -= process.seconds
    missing = [step for step in steps if step not in progress.replies]
    return Transcript(progress.replies | dict.fromkeys(missing, NOT_RUN), bool(missing))


def advance(progress: Progress, step: Step, process: Process) -> bool:
    """Waits for one step, notes what came of it, and says whether the process can go on."""
    reply, size = process.reply_to(step, progress.seconds_for(step), progress.room)
    if isinstance(reply, Stopped) and process.excess and not progress.lockstep:
        # The process runs ahead of the watch, so the step to blame may be an earlier one.
        progress.start_over_in_lockstep()
        return False
    if isinstance(reply, Stopped):
        progress.stop(step, reply)
        return False
    progress.accept(step, reply, size)
    return True
