"""Reads one program, confines itself, runs the steps and ends."""

import gc
import os
import pickle
import random
from collections.abc import Callable, Sequence
from copy import deepcopy
from multiprocessing.connection import Client, Connection, Listener
from typing import BinaryIO, NoReturn

import numpy as np

from regcourse.checks.attempt import attempt, globals_used
from regcourse.checks.outcome import Raised
from regcourse.isolation.enter import enter
from regcourse.run.inside import figures
from regcourse.run.inside.lender import Lender
from regcourse.run.inside.shell import Shell
from regcourse.run.inside.stand_in import StandIn
from regcourse.run.replies import (
    CallRaised,
    CallReturned,
    CellRan,
    Inspected,
    Ready,
    Sent,
    encode_reply,
)
from regcourse.run.steps import Inspect, Link, RunCell, SetNames, Step

Send = Callable[[Sent], None]


def serve(shell: Shell, requests: BinaryIO, replies: BinaryIO) -> NoReturn:
    def send(reply: Sent) -> None:
        replies.write(encode_reply(reply))
        replies.flush()

    gc.enable()
    try:
        ticket, steps, lockstep, link = pickle.load(requests)
        try:
            peer = _meet(link, send) if link else None
            enter(ticket)
            # The same work gets the same grade, even if it forgets to seed.
            random.seed(0)
            np.random.seed(0)
            lender = _lender(shell, steps, link) if link and link.is_lender else None
        except Exception as error:
            send(Ready(problem=repr(error)))
            raise
        send(Ready())
        if peer and lender:
            lender.serve(peer)
        if peer:
            shell.stand_ins = [StandIn(peer, helper.name) for helper in link.helpers]
        for step in steps:
            send(_perform(shell, step))
            if lockstep:
                requests.read(1)
    finally:
        os._exit(0)


def _meet(link: Link, send: Send) -> Connection:
    if not link.is_lender:
        return Client(link.address or "", authkey=link.key)
    with Listener(link.address, authkey=link.key) as listener:
        send(Ready(address=os.fsdecode(listener.address)))
        return listener.accept()


def _lender(shell: Shell, steps: Sequence[Step], link: Link) -> Lender:
    for step in steps:
        _perform(shell, step)
    return Lender(shell.user_ns, link.helpers)


def _perform(shell: Shell, step: Step) -> Sent:
    if isinstance(step, RunCell):
        return shell.run_step(step)
    if isinstance(step, SetNames):
        shell.user_ns.update(deepcopy(step.values))
        return CellRan()
    if isinstance(step, Inspect):
        fell_back = [stand_in.__name__ for stand_in in shell.stand_ins if stand_in.fell_back]
        for stand_in in shell.stand_ins:
            stand_in.fell_back = False
        return Inspected(globals_used(shell.user_ns, step.name)["arrays"][:200], fell_back)
    shell.reset_streams(muted=True)
    outcome = attempt(shell.user_ns, step.request)
    figures.show()
    return CallRaised(outcome) if isinstance(outcome, Raised) else CallReturned(outcome)
