"""What a student's process sends back: a line of JSON for each step, validated on arrival."""

import json
from contextlib import suppress
from typing import IO, Annotated, Any

import msgspec
from msgspec import Meta, Struct

from regcourse.checks.outcome import Raised, Returned, Stopped
from regcourse.run.steps import Call, Inspect, RunCell, SetNames

MOST_VALUES = 10**6
LONGEST_TEXT = 1000
Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Texts = Annotated[list[Text], Meta(max_length=200)]


class Ready(Struct, tag=True):
    """Sent before any of a student's code has run."""

    problem: str = ""
    address: str = ""  # at which a lender waits


class CellRan(Struct, tag=True, omit_defaults=True):
    outputs: list[Any] = []  # cleaned by `sanitize` before anything shows them
    complained: bool = False  # it wrote to standard error
    result: bool | int | float | None = None  # of its last line
    raised: Raised | None = None
    lines: Texts = []  # the student's lines that the error passed through
    test_line: Annotated[int, Meta(ge=0, le=10**6)] = (
        0  # only its number, as the test may be hidden
    )


class Inspected(Struct, tag=True):
    arrays: Texts = []
    fell_back: Texts = []  # helpers whose stand-ins had to call the student's version


class CallReturned(Struct, tag=True):
    outcome: Returned


class CallRaised(Struct, tag=True):
    outcome: Raised


EXPECTED = {
    RunCell: CellRan,
    SetNames: CellRan,
    Inspect: Inspected,
    Call: CallReturned | CallRaised,
}
Sent = Ready | CellRan | Inspected | CallReturned | CallRaised
Reply = CellRan | Inspected | Returned | Raised | Stopped


def encode_reply(reply: Sent) -> bytes:
    # msgspec is several times quicker, but it writes NaN as null, and it refuses half of a
    # character and subclasses of float or str. An answer may give any of them.
    with suppress(UnicodeError, TypeError):
        line = msgspec.json.encode(reply)
        if b"null" not in line:
            return line + b"\n"
    return json.dumps(reply, default=_fields).encode() + b"\n"


def _decode(line: bytes, expected: Any) -> Any:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(line, type=expected)
    return msgspec.convert(json.loads(line), expected)


def _fields(record: Any) -> dict[str, Any]:
    if isinstance(record, Struct):
        return {"type": type(record).__name__, **msgspec.structs.asdict(record)}
    return dict(vars(record))


def read_ready(stream: IO[bytes]) -> Ready:
    line = stream.readline()
    return _decode(line, Ready) if line else Ready(problem="it ended at once")


def read_reply(stream: IO[bytes], expected: Any, most_bytes: int) -> tuple[Reply | None, int]:
    """The next reply and its size. It is None unless it is a whole one of the expected type."""
    line = stream.readline(most_bytes)
    if line.count(b"[") + line.count(b"{") > MOST_VALUES:
        return None, len(line)
    try:
        sent = _decode(line, expected)
    except (ValueError, msgspec.ValidationError, RecursionError):
        return None, len(line)
    reply: Reply = sent.outcome if isinstance(sent, CallReturned | CallRaised) else sent
    record = reply.raised if isinstance(reply, CellRan) else reply
    if isinstance(record, Returned | Raised) and _too_wordy(record):
        return None, len(line)
    return reply, len(line)


def _too_wordy(outcome: Returned | Raised) -> bool:
    texts = (text for field, text in vars(outcome).items() if field != "value")
    return any(len(text) > LONGEST_TEXT for text in texts)


def error_of(reply: Reply | None) -> Raised | None:
    if isinstance(reply, CellRan):
        return reply.raised
    return reply if isinstance(reply, Raised) else None
