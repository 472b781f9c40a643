"""Questions whose answer is one option or number, which the release must not give away."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from regcourse.checks.case import Case, Rules
from regcourse.checks.form import check_form, chosen
from regcourse.checks.values import Wrong, same, show
from regcourse.questions.comparable import AuthorError, require_known_rules
from regcourse.questions.mistakes import Mistake


class ShortAnswer(ABC):
    """The student sets the variable that has the question's name."""

    reference = None
    from_scratch = False
    right: Any
    form: dict[str, Any]
    mistakes: Sequence[Mistake]
    variants: Sequence[str]

    def __init__(self, name: str) -> None:
        if not name.isidentifier():
            raise AuthorError(f"{name!r} must be a name that Python allows for a variable.")
        self.name = name

    @abstractmethod
    def judge(self, view: Any) -> None:
        """Raises Wrong, whose message leaves the right answer unsaid."""

    def answer_cell(self, code: str) -> str:
        return textwrap.dedent(code).strip()

    def setting(self, value: Any) -> str:
        return f"{self.name} = {value!r}"

    @property
    def case(self) -> Case:
        return Case(self.name, {}, check=self.judge, name=self.name, reads=(self.name,))

    @property
    def example(self) -> Case:
        return self.case._replace(check=None, form=self.form)


class Choice(ShortAnswer):
    """`wrong` gives each wrong option its hint. The options are those and the right ones.

    One `right` option makes a single choice, and a list makes "select all that apply". So does a
    dict, which gives each right option a hint for those who leave it out.
    """

    def __init__(self, name: str, *, right: str | Iterable[str], wrong: Mapping[str, str]) -> None:
        super().__init__(name)
        self.many = not isinstance(right, str)
        self.wanted = {right} if isinstance(right, str) else set(right)
        self.right = sorted(self.wanted) if self.many else right
        self.wrong, self.missed = dict(wrong), dict(right) if isinstance(right, Mapping) else {}
        names = [*self.wanted, *self.wrong]
        if not all(isinstance(option, str) and option.strip() for option in names):
            raise AuthorError(f'The options of `{name}` must be strings, such as "A".')
        if len({option.casefold() for option in names}) < max(len(names), 2):
            raise AuthorError(f"`{name}` needs two or more options, each either right or wrong.")
        # Sorted, so that their order says nothing.
        self.options = sorted(names)
        self.form = {"options": self.options, "many": self.many}
        slips = {option: [*self.right, option] if self.many else option for option in self.wrong}
        slips |= {option: sorted(self.wanted - {option}) for option in self.missed}
        hints = self.wrong | self.missed
        self.mistakes = [Mistake(hints[option], self.setting(slips[option])) for option in slips]
        self.variants = [self.setting([option.swapcase() for option in sorted(self.wanted)])]

    def judge(self, view: Any) -> None:
        picked = chosen(view, self.options, self.many)
        if picked != self.wanted:
            hints = [self.wrong[option] for option in sorted(picked - self.wanted)]
            hints += [self.missed.get(option, "") for option in sorted(self.wanted - picked)]
            raise Wrong(f"is {show(view)}, which is not right.", next(filter(None, hints), ""))


class Number(ShortAnswer):
    """Right within `tolerance` on either side. `wrong` gives a hint for each likely wrong value."""

    def __init__(
        self,
        name: str,
        *,
        right: float,
        tolerance: float = 0.0,
        wrong: Mapping[float, str] | None = None,
    ) -> None:
        super().__init__(name)
        self.right, self.rules = float(right), Rules(tolerance=tolerance)
        require_known_rules(name, self.rules)
        self.wrong = {float(value): hint for value, hint in (wrong or {}).items()}
        self.form = {"kind": "number"}
        self.mistakes = [Mistake(hint, self.setting(value)) for value, hint in self.wrong.items()]
        self.variants = [self.setting(self.right + side * tolerance) for side in (-1, 1)]

    def _is(self, view: Any, value: float) -> bool:
        # Whole numbers compare exactly, however large they are.
        whole = value.is_integer() and abs(value) < 2**53
        return same(view, int(value) if whole else value, self.rules)

    def judge(self, view: Any) -> None:
        check_form(view, self.form, self.rules)
        if not self._is(view, self.right):
            near = [value for value in self.wrong if self._is(view, value)]
            hint = self.wrong[min(near, key=lambda value: abs(value - view))] if near else ""
            raise Wrong(f"is {show(view, 7)}, which is not right.", hint)
