"""A question, defined once as data."""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from regcourse.checks.verdict import Case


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
class Mistake:
    hint: str
    code: str


@dataclass(frozen=True)
class Question:
    """`examples` are released as the visible checks, and are graded with the hidden `cases`.

    The code of a mistake or a right variant is a whole answer cell, or just a function body.
    """

    signature: str
    _: KW_ONLY
    examples: Sequence[Case]
    cases: Callable[[np.random.Generator], Iterable[Case]]
    reference: Callable[..., Any] | None = None
    mistakes: Sequence[Mistake] = ()
    variants: Sequence[str] = ()
    from_scratch: bool = False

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
