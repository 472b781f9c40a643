"""A question whose answer is the variables that a cell sets."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from regcourse.checks.case import Rules
from regcourse.questions.mistakes import Mistake


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    reference: Callable[..., Any]
    check: Callable[..., None] | None
    self_check: Callable[..., None] | None
    part: str
    rules: Rules


def variable(
    name: str,
    reference: Callable[..., Any],
    *,
    check: Callable[..., None] | None = None,
    self_check: Callable[..., None] | None = None,
    part: str = "",
    any_order: str = "",
    ignore_index: bool = False,
    tolerance: float = 0.0,
    predicts: Any = None,
) -> Variable:
    """One name that the cell sets. `reference` returns a right value for it.

    A parameter of `reference` that names something `given` gets the author's own copy. One that
    names an earlier variable, or something in `own`, gets the student's value.

    `check(value, ...)` takes the place of the comparison where many values are right, and
    `self_check(value, ...)` is released for students to run. Both raise Wrong, and name their other
    parameters in the same way.
    """
    rules = Rules(any_order, ignore_index, tolerance, predicts)
    return Variable(name, reference, check, self_check, part, rules)


@dataclass(frozen=True)
class Variables:
    """`name` is the answer cell's id. The code of a mistake or a right variant is a whole cell.

    `given` holds the author's copy of what the notebook provides. `own` holds a typical value of
    each name that students set in another cell and that this answer is judged from.
    `off_limits` holds, by name, the hint for a wrong answer that reads it and gets no other.
    """

    name: str
    _: KW_ONLY
    sets: Sequence[Variable]
    given: Mapping[str, Any] = field(default_factory=dict)
    own: Mapping[str, Any] = field(default_factory=dict)
    off_limits: Mapping[str, str] = field(default_factory=dict)
    mistakes: Sequence[Mistake] = ()
    variants: Sequence[str] = ()

    reference = None
    from_scratch = False

    def answer_cell(self, code: str) -> str:
        return textwrap.dedent(code).strip()
