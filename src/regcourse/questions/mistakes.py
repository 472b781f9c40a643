"""A known wrong answer: how to recognise it, what to tell the student, and what it should cost."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

_PLACEHOLDER = re.compile(r"\$(\w+)")


@dataclass(frozen=True)
class Mistake:
    """`code` is a whole answer cell, or just a function body.

    `costs` names the parts that it should lose, and `regcourse verify` holds it to exactly those.
    A `symptom` has a hint that says when an answer fails rather than how, such as only for empty
    input. It is given to any answer that fails on no other cases than this code does.
    """

    hint: str
    code: str
    _: KW_ONLY
    costs: str | Sequence[str] | None = None
    symptom: bool = False

    @property
    def parts(self) -> set[str] | None:
        if self.costs is None:
            return None
        return {self.costs} if isinstance(self.costs, str) else set(self.costs)


class Steps:
    """A right answer written as named steps, so that a mistake is a wrong choice at one of them.

    Two slips at different steps are then also recognised when they come together.

    >>> steps = Steps("return $top - $bottom", top="max(values)", bottom="min(values)")
    >>> steps.slip("Are the values always in order?", top="values[-1]").code
    'return values[-1] - min(values)'
    """

    def __init__(self, template: str, **right: str) -> None:
        self.template, self.right = textwrap.dedent(template).strip(), right

    def code(self, **changes: str) -> str:
        """The answer with some steps replaced. A step may span lines, and may use other steps."""
        if unknown := changes.keys() - self.right.keys():
            raise ValueError(f"there is no step called {min(unknown)!r}")
        return _filled(self.template, self.right | changes)

    def slip(
        self,
        hint: str,
        *,
        costs: str | Sequence[str] | None = None,
        symptom: bool = False,
        alone: str = "",
        **changes: str,
    ) -> "Slip":
        """Word the hint about the step, so that it is still true beside a second slip.

        `alone` comes before the hint when there is no second slip. It may name the whole result.
        """
        return Slip(
            f"{alone} {hint}".strip(),
            self.code(**changes),
            costs=costs,
            symptom=symptom,
            steps=self,
            changes=changes,
            step_hint=hint,
        )


@dataclass(frozen=True, kw_only=True)
class Slip(Mistake):
    steps: Steps
    changes: Mapping[str, str] = field(hash=False)
    step_hint: str


def _filled(text: str, steps: Mapping[str, str]) -> str:
    def step(found: re.Match[str]) -> str:
        line = text[: found.start()].rpartition("\n")[2]
        margin = " " * (len(line) - len(line.lstrip()))
        code = _filled(textwrap.dedent(steps[found[1]]).strip(), steps)
        return code.replace("\n", f"\n{margin}")

    return _PLACEHOLDER.sub(step, text)


def pairs_of_slips(mistakes: Sequence[Mistake]) -> Iterator[tuple[Slip, Slip]]:
    """Slips that can be made together. Pairs of the mistakes that are listed first come first."""
    slips = [m for m in mistakes if isinstance(m, Slip) and not m.symptom]
    for count, later in enumerate(slips):
        for earlier in slips[:count]:
            apart = not earlier.changes.keys() & later.changes.keys()
            if apart and earlier.steps is later.steps and earlier.step_hint != later.step_hint:
                yield earlier, later
