"""One use of an answer, and the part of it that may enter a student's process."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Rules(NamedTuple):
    """How a result is looked at and compared."""

    any_order: str = ""  # "rows", "columns" or "both"; a list's items are its rows
    ignore_index: bool = False
    tolerance: float = 0.0  # absolute, on top of the six significant digits
    predicts: Any = None  # the rows that a fitted model is asked about
    draws: bool = False  # the result is what the call draws

    @property
    def any_row_order(self) -> bool:
        return self.any_order in ("rows", "both")

    @property
    def any_column_order(self) -> bool:
        return self.any_order in ("columns", "both")


STRICT = Rules()


class Request(NamedTuple):
    """What `attempt` needs. It holds nothing secret."""

    name: str
    code: str
    inputs: dict[str, Any]
    from_scratch: bool = False
    reads: tuple[str, ...] = ()
    predicts: Any = None
    draws: bool = False
    keeps: bool = False  # note what `reads` holds now, for this question's later requests


class Case(NamedTuple):
    code: str  # its last line is the expression to judge
    inputs: dict[str, Any]
    part: str = ""
    check: Callable[..., None] | None = None
    expected: Any = None  # used when there is no check
    name: str = ""  # of the question
    from_scratch: bool = False
    rules: Rules = STRICT
    # Instead of a call: the variable to judge, then the others that it is judged from.
    reads: tuple[str, ...] = ()
    form: dict[str, Any] | None = None  # all that a self-check knows of a variable: see form.py

    @property
    def exact(self) -> bool:
        """Whether `expected` is the one right value."""
        return self.check is None and not self.reads

    @property
    def request(self) -> Request:
        looks = self.reads, self.rules.predicts, self.rules.draws
        return Request(self.name, self.code, self.inputs, self.from_scratch, *looks)
