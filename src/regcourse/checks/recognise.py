"""Finds the known mistake, or the two slips, that an answer behaves like.

No hint is better than a false one. So when several mistakes fit, only what they share is said.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from .case import Case
from .judging import alike
from .outcome import Outcome, Raised, Returned, Stopped
from .result_hints import is_constant, result_hint

ROUNDED = "The result is rounded. Return it in full, and round only when you print."
WRAPPED = (
    "The result has one dimension too many: each value sits alone in brackets. "
    "Which step adds or keeps that dimension?"
)
MOST_DIGITS = 6
ENOUGH = 2  # wrong values to share with a mistake that does not behave just the same


class Known(NamedTuple):
    """What a known mistake does, or two slips together. It holds no code."""

    hints: tuple[str, ...]
    outcomes: Sequence[Outcome | None]  # one for each case; None where there is nothing to match
    symptom: tuple[int, ...] = ()  # the cases that it fails, if its hint names only those


# Gives single mistakes first, then pairs, each as a `Known` or as a tuple of its fields.
KnownSource = Callable[[], Iterable[tuple[Any, ...]]]


def _with_slips(source: KnownSource, slips: int) -> list[Known]:
    few = takewhile(lambda fields: len(fields[0]) <= slips, source())
    return [Known(*fields) for fields in few if len(fields[0]) == slips]


def _flat(value: Any) -> list[Any]:
    return [x for item in value for x in _flat(item)] if isinstance(value, list) else [value]


def _is_broken(outcome: Outcome | None) -> bool:
    """The same slip may raise, give NaN or be guarded against, as the style of the code has it."""
    if not isinstance(outcome, Returned):
        return True
    return any(isinstance(x, float) and not math.isfinite(x) for x in _flat(outcome.value))


def _digits_kept(outcomes: Iterable[Outcome]) -> int | None:
    """To how many decimals every result is rounded, if they all are."""
    values = [x for o in outcomes if not _is_broken(o) for x in _flat(getattr(o, "value", []))]
    floats = [x for x in values if isinstance(x, float)]
    for digits in range(MOST_DIGITS + 1):
        if all(math.isclose(x, round(x, digits), rel_tol=1e-14) for x in floats):
            return digits
    return None


def _rounds_to(exact: Any, got: Any, digits: int) -> bool:
    if isinstance(exact, list) and isinstance(got, list):
        pairs = zip(exact, got, strict=False)
        return len(exact) == len(got) and all(_rounds_to(a, b, digits) for a, b in pairs)
    if isinstance(exact, float) and isinstance(got, int | float):
        return abs(exact - got) <= 0.500001 * 10.0**-digits
    return bool(exact == got)


def _unwrapped(value: Any, expected: Any) -> Any:
    """A column as the flat list that was expected, or [number] as the number; else None."""
    if not isinstance(value, list) or not value:
        return None
    if isinstance(expected, int | float):
        return value[0] if len(value) == 1 else None
    is_column = all(isinstance(row, list) and len(row) == 1 for row in value)
    return _flat(value) if is_column and expected == _flat(expected) else None


class Recogniser:
    """Compares one answer with the known mistakes, on the cases that have one right value."""

    def __init__(self, cases: Sequence[Case], outcomes: Sequence[Outcome], known: KnownSource):
        self.cases, self._known = cases, known
        self.outcomes = {
            i: outcome
            for i, outcome in enumerate(outcomes)
            if cases[i].exact and not isinstance(outcome, Stopped)
        }
        self.right = Known((), [Returned(case.expected) for case in cases])
        self.failing = self._differing()
        self.same = self._same() if self.failing else []
        self.wrapped = not self.same and self._unwrap()
        self.wrong = self._differing()
        self.digits = _digits_kept(self.outcomes.values())
        self._match = cache(self._match_part)

    def _differing(self) -> set[int]:
        return {i for i in self.outcomes if not self._agrees(i, self.right.outcomes[i])}

    def _unwrap(self) -> bool:
        """Undo a wrong shape that every failing result has, to see what lies under it."""
        returned = {i: o for i in self.failing if isinstance(o := self.outcomes[i], Returned)}
        inner = {i: _unwrapped(o.value, self.cases[i].expected) for i, o in returned.items()}
        if len(inner) < 2 or any(value is None for value in inner.values()):
            return False
        self.outcomes |= {i: Returned(value) for i, value in inner.items()}
        return True

    def _agrees(self, i: int, theirs: Outcome | None, digits: int | None = None) -> bool:
        mine = self.outcomes[i]
        if isinstance(mine, Returned) and isinstance(theirs, Returned):
            if theirs.changed and not mine.changed:
                return False
            if digits is not None and _rounds_to(theirs.value, mine.value, digits):
                return True
            return alike(self.cases[i], mine.value, theirs.value)
        return isinstance(mine, Raised) and isinstance(theirs, Raised) and str(mine) == str(theirs)

    def _same(self) -> list[Known]:
        """The single mistakes that do just what this answer does."""
        among = sorted(self.outcomes, key=lambda i: i not in self.failing)
        singles = _with_slips(self._known, 1)
        return [one for one in singles if all(self._agrees(i, one.outcomes[i]) for i in among)]

    def _is_like(self, known: Known, among: list[int], digits: int | None = None) -> bool:
        """It agrees wherever both give a usable value, and on enough wrong ones to mean it."""
        evidence, excused = 0.0, 0
        for i in among:
            mine, theirs = self.outcomes[i], known.outcomes[i]
            if self._agrees(i, theirs, digits):
                if i in self.wrong and not _is_broken(mine):
                    # Whole numbers, such as a choice of k, agree by chance more often.
                    evidence += 0.7 if isinstance(getattr(mine, "value", None), int) else 1
            elif not _is_broken(mine) and not _is_broken(theirs):
                return False
            else:
                excused += _is_broken(mine) != _is_broken(theirs)
                if excused > len(among) / 3:
                    return False
        return evidence >= ENOUGH and not self._is_refuted(known, among)

    def _is_refuted(self, known: Known, among: list[int]) -> bool:
        """A mistake that fits one part is not there if it would spoil a case that is right."""
        elsewhere = self.outcomes.keys() - self.wrong - set(among)
        theirs = ((i, known.outcomes[i]) for i in elsewhere)
        return any(not _is_broken(one) and not self._agrees(i, one) for i, one in theirs)

    def _fits(self, among: list[int], slips: int) -> Iterator[list[tuple[str, ...]]]:
        """The hints of the mistakes that fit, by ever looser standards."""
        yield [one.hints for one in self.same]
        if sum(i in self.wrong and not _is_broken(self.outcomes[i]) for i in among) < ENOUGH:
            return
        candidates = _with_slips(self._known, slips)
        if slips == 1 and self.digits is not None:
            yield [(ROUNDED,)] if self._is_like(self.right, among, self.digits) else []
        yield [one.hints for one in candidates if self._is_like(one, among)]
        if slips == 1 and self.digits:
            rounded = [one for one in candidates if self._is_like(one, among, self.digits)]
            yield [(*one.hints, ROUNDED) for one in rounded]

    def _match_part(self, part: str | None, slips: int) -> tuple[str, ...] | None:
        """None if nothing fits. A `part` of None stands for the whole question."""
        among = [i for i in self.outcomes if part in (None, self.cases[i].part)]
        if not self.wrong.intersection(among):
            return None
        among.sort(key=lambda i: i not in self.wrong)  # these rule most mistakes out at once
        for first, *others in filter(None, self._fits(among, slips)):
            return tuple(hint for hint in first if all(hint in other for other in others))
        return None

    def fails(self, part: str) -> bool:
        return any(self.cases[i].part == part for i in self.failing)

    def hints(self, part: str) -> tuple[str, ...]:
        """One slip in the whole question, else one in this part, else two in the whole."""
        tries: list[tuple[str | None, int]] = [(None, 1), (part, 1)]
        # Many pairs of slips give a constant, and so do many other answers.
        if not is_constant(self._results(part)):
            tries.append((None, 2))
        found = (self._match(scope, slips) for scope, slips in tries)
        hints = next((hints for hints in found if hints is not None), ())
        return (*hints, WRAPPED) if self.wrapped else hints

    def pattern_hint(self, part: str) -> str:
        return result_hint(self._results(part))

    def _results(self, part: str) -> list[tuple[Any, Any]]:
        return [
            (outcome.value, self.cases[i].expected)
            for i, outcome in self.outcomes.items()
            if self.cases[i].part == part and isinstance(outcome, Returned)
        ]


def symptom_hint(known: KnownSource, failing: set[int]) -> str:
    """The hint of the narrowest symptom that covers these cases."""
    singles = _with_slips(known, 1)
    covering = [one for one in singles if one.symptom and failing <= set(one.symptom)]
    return min(covering, key=lambda one: len(one.symptom)).hints[0] if covering else ""
