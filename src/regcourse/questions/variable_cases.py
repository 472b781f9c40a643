"""Judges a cell's variables, from the author's given data and the student's own other values."""

import ast
import inspect
import json
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from copy import deepcopy
from functools import lru_cache, partial
from typing import Any

from regcourse.checks.attempt import variable_view
from regcourse.checks.case import Case
from regcourse.checks.compare import difference
from regcourse.checks.plot_views import figures_drawn
from regcourse.checks.values import Wrong, for_check, same, show
from regcourse.checks.views import kind_of
from regcourse.questions.comparable import (
    AuthorError,
    draw_off_screen,
    require_comparable,
    require_known_rules,
    view_of,
)
from regcourse.questions.mistakes import Mistake
from regcourse.questions.own_values import own_value
from regcourse.questions.usual_names import usual_names
from regcourse.questions.variable_forms import form_of
from regcourse.questions.variables import Variable, Variables

_running = threading.RLock()  # the author's code may use global state


@contextmanager
def _quietly(draws: bool) -> Iterator[None]:
    with _running, warnings.catch_warnings(action="ignore"):
        if draws:
            draw_off_screen()
        with figures_drawn() if draws else nullcontext():
            yield


def _parameters(function: Callable[..., Any], skip: int = 0) -> list[str]:
    parameters = [*inspect.signature(function).parameters.values()][skip:]
    return [parameter.name for parameter in parameters if parameter.default is parameter.empty]


class VariableCases:
    def __init__(self, question: Variables, references: dict[str, Any]) -> None:
        self.question, self.references = question, references
        self.typical = dict(question.own)  # a right value of every name that a student sets
        self.views = {name: view_of(name, value) for name, value in self.typical.items()}
        self._mistaken = lru_cache(maxsize=32)(self._run_mistakes)
        self.draws = "matplotlib.pyplot" in sys.modules  # until the references have shown otherwise
        if not question.sets:
            raise AuthorError(f"`{question.name}` sets no variable.")
        for one in question.sets:
            self._add(one)
        self.draws = any(kind_of(view) == "plot" for view in self.views.values())
        self.cases = [
            self._case(one, self._own(one), partial(self._judge, one)) for one in question.sets
        ]

    def _add(self, one: Variable) -> None:
        require_known_rules(one.name, one.rules)
        if one.name in self.question.given or one.name in self.typical:
            raise AuthorError(f"`{self.question.name}` has two things called `{one.name}`.")
        wanted = _parameters(one.reference) + (_parameters(one.check, 1) if one.check else [])
        if unknown := set(wanted).difference(self.question.given, self.typical):
            raise AuthorError(
                f"`{one.name}` is judged from `{min(unknown)}`, which must be in `given`, in `own` "
                "or earlier in `sets`."
            )
        own = {
            name: own_value(name, self.views[name], self.typical[name], self.views[name])
            for name in _parameters(one.reference)
            if name in self.typical
        }
        with _quietly(self.draws):
            self.typical[one.name] = value = self._call(one.reference, own)
            self.views[one.name] = view = view_of(one.name, value, one.rules.predicts)
        require_comparable(one.name, view)
        if view is None:
            raise AuthorError(f"The reference of `{one.name}` returned None.")
        try:
            self._compare(one, view, [self.views[name] for name in self._own(one)])
        except Wrong as wrong:
            raise AuthorError(f"By its own test, the right `{one.name}` {wrong}") from wrong

    def _own(self, one: Variable) -> list[str]:
        wanted = _parameters(one.check, 1) if one.check else _parameters(one.reference)
        return [name for name in wanted if name not in self.question.given]

    def _case(self, one: Variable, others: list[str], check: Callable[..., None] | None) -> Case:
        # A model that this variable is judged from is seen through its own rows.
        rows = (
            v.rules.predicts for v in (one, *self.question.sets) if v.name in (one.name, *others)
        )
        rules = one.rules._replace(predicts=next((r for r in rows if r is not None), None))
        reads = (one.name, *others)
        return Case(
            one.name, {}, one.part, check, name=self.question.name, rules=rules, reads=reads
        )

    def _call(self, function: Callable[..., Any], own: dict[str, Any], *first: Any) -> Any:
        known = {**own, **self.question.given}
        names = _parameters(function, len(first))
        return function(*first, **{name: deepcopy(known[name]) for name in names})

    def _values(self, one: Variable, views: list[Any]) -> dict[str, Any]:
        pairs = zip(self._own(one), views, strict=True)
        return {n: own_value(n, view, self.typical[n], self.views[n]) for n, view in pairs}

    def _compare(self, one: Variable, view: Any, own_views: list[Any]) -> None:
        try:
            own = self._values(one, own_views)
        except Wrong as wrong:
            raise Wrong(f"cannot be judged. {wrong.problem}") from None
        names = " and ".join(f"`{name}`" for name in own)
        try:
            with _quietly(self.draws):
                if one.check:
                    self._call(one.check, own, for_check(view))
                    return
                right = self.views[one.name]
                if own:
                    right = variable_view(self._call(one.reference, own), one.rules.predicts)
        except Wrong as wrong:
            raise Wrong(f"is {show(view)}.\n{wrong.problem}", wrong.hint) from None
        except Exception as error:
            if own_views == [self.views[name] for name in own]:
                raise
            raise Wrong(f"cannot be judged, since your {names} cannot be used.") from error
        if not same(view, right, one.rules):
            source = f"\nThat is worked out from your own {names}." if own else ""
            raise Wrong(f"is {difference(view, right, one.rules)}{source}")

    def _judge(self, one: Variable, view: Any, *own_views: Any) -> None:
        try:
            self._compare(one, view, [*own_views])
        except Wrong as wrong:
            mistaken = self._mistaken(one, json.dumps(own_views))
            hints = {hint for hint, theirs in mistaken if same(view, theirs, one.rules)}
            raise Wrong(wrong.problem, hints.pop() if len(hints) == 1 else wrong.hint) from None

    def _run(self, mistake: Mistake, own: dict[str, Any]) -> dict[str, Any]:
        """The names that a mistake sets, when it has to work with these own values."""
        namespace = usual_names(mistake.code) | self.references
        namespace |= deepcopy({**self.question.own, **self.question.given})
        # What it set before it failed still counts.
        with suppress(Exception), _quietly(self.draws):
            for statement in ast.parse(self.question.answer_cell(mistake.code)).body:
                namespace |= deepcopy(own)
                exec(compile(ast.Module([statement], []), "<mistake>", "exec"), namespace)
        return namespace

    def _gets_wrong(self, mistake: Mistake, one: Variable) -> bool:
        """A mistake elsewhere in the cell is no explanation of this variable."""
        if mistake.parts is not None and one.part:
            return one.part in mistake.parts
        namespace = self._run(mistake, {})
        try:
            view, *own = (
                variable_view(namespace[name], one.rules.predicts)
                for name in (one.name, *self._own(one))
            )
            self._compare(one, view, own)
        except (Wrong, KeyError):
            return True
        return False

    def _run_mistakes(self, one: Variable, own_views: str) -> list[tuple[str, Any]]:
        """Each known mistake's hint, and its view of the variable given these own values."""
        try:
            own = self._values(one, json.loads(own_views))
        except Wrong:
            return []
        runs = [(m, self._run(m, own)) for m in self.question.mistakes if self._gets_wrong(m, one)]
        return [
            (mistake.hint, variable_view(namespace[one.name], one.rules.predicts))
            for mistake, namespace in runs
            if one.name in namespace
        ]

    def examples(self) -> list[Case]:
        """The self-checks, which hold no right value."""
        cases = []
        for one in self.question.sets:
            others = _parameters(one.self_check, 1) if one.self_check else []
            alone = not one.check and not self._own(one)
            mistaken = self._mistaken(one, "[]") if alone else None
            form = form_of(one, self.views[one.name], mistaken)
            cases.append(self._case(one, others, one.self_check)._replace(form=form))
        return cases
