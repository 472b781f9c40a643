"""A known wrong answer: how to recognise it, what to tell the student, and what it should cost."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Mistake:
    """`code` is a whole answer cell, or just a function body.

    `costs` names the parts that it should lose, and `regcourse verify` holds it to exactly those.
    """

    hint: str
    code: str
    _: KW_ONLY
    costs: str | Sequence[str] | None = None
