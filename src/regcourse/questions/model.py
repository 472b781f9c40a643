"""A question whose answer is a function or a class, defined once as data."""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from regcourse.checks.attempt import attempt
from regcourse.checks.case import Case, Rules
from regcourse.checks.outcome import Raised
from regcourse.checks.views import kind_of
from regcourse.questions.comparable import (
    AuthorError,
    draw_off_screen,
    require_comparable,
    require_known_rules,
    view_of,
)
from regcourse.questions.mistakes import Mistake


def case(
    code: str = "", *, part: str = "", check: Callable[..., None] | None = None, **inputs: Any
) -> Case:
    """One use of an answer: by default, a call with `inputs` as its positional arguments.

    `code` replaces that call. It sees the answer, `np` and the inputs, and its last line is the
    result. `check(result, **inputs)` raises Wrong for a wrong result; without it the result must
    equal the reference's. `part` names the test cell that the case belongs to.
    """
    return Case(textwrap.dedent(code).strip(), inputs, part, check)


@dataclass(frozen=True)
class Question:
    """`examples` are released as the visible checks, and are graded with the hidden `cases`.

    The code of a mistake or a right variant is a whole answer cell, or just a function body.
    The last five fields are those of `Rules`; `predicts` may also be a function of a case's inputs.
    """

    signature: str
    _: KW_ONLY
    examples: Sequence[Case]
    cases: Callable[[np.random.Generator], Iterable[Case]]
    reference: Callable[..., Any] | None = None
    mistakes: Sequence[Mistake] = ()
    variants: Sequence[str] = ()
    from_scratch: bool = False
    any_order: str = ""
    ignore_index: bool = False
    tolerance: float = 0.0
    predicts: Any = None
    draws: bool = False

    @property
    def name(self) -> str:
        return self.signature.partition("(")[0]

    def answer_cell(self, code: str) -> str:
        code = textwrap.dedent(code).strip()
        if re.search(
            rf"^((def|class) {self.name}\b|{self.name} =|from .* {self.name}$)", code, re.M
        ):
            return code
        return f"def {self.signature}:\n{textwrap.indent(code, '    ')}"

    def prepare(self, case: Case, references: dict[str, Any]) -> Case:
        """The case with its call, its rules and its expected value filled in."""
        predicts = self.predicts(**case.inputs) if callable(self.predicts) else self.predicts
        rules = Rules(self.any_order, self.ignore_index, self.tolerance, predicts, self.draws)
        require_known_rules(self.name, rules)
        code = case.code or f"{self.name}({', '.join(case.inputs)})"
        case = case._replace(code=code, name=self.name, from_scratch=self.from_scratch, rules=rules)
        view_of(self.name, [*case.inputs.values()])  # fails now if the inputs are too large to show
        if self.draws:
            draw_off_screen()
        if case.check:
            return case
        if self.reference is None:
            raise AuthorError(f"`{self.name}` needs a reference, or a check on every case.")
        outcome = attempt(references, case.request._replace(from_scratch=False))
        if isinstance(outcome, Raised):
            raise AuthorError(f"The reference of `{self.name}` raised {outcome}.")
        if kind_of(outcome.value) == "plot" and not self.draws:
            raise AuthorError(f"The answer to `{self.name}` is a plot, so give it `draws=True`.")
        require_comparable(self.name, outcome.value)
        return case._replace(expected=outcome.value)
