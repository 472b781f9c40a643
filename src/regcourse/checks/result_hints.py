"""Hints that need no known mistake: each states something that holds for every wrong result."""

import math
from collections.abc import Sequence
from typing import Any

from .values import same
from .views import kind_of

TEXT = "The result is text. Formatting makes a string: return the number, and format it to print."
WITH_OTHERS = "The right value is there, together with others. Which one alone is asked for?"
SEVERAL = "Several values come back where one number is asked for. Which step would combine them?"
SINGLE = "One number comes back where several are asked for. What should there be one for each of?"
LENGTH = "The result has the wrong number of values. What should there be one for each of?"
NO_ORDER = "A set or a dict comes back. Which kind of result keeps its values in order?"
OBJECT = "An object comes back in place of the values. What does your `return` line name?"
CONSTANT = "The result is the same whatever the input. Does the value you return ever get updated?"
NEGATED = "The size is right, but the sign is reversed. Which subtraction is the wrong way round?"
SCALED = "Every result is {:.4g} times the right one. Where does that factor come from?"
SHIFTED = "Every result is off by {:+.4g}. Where does that amount come from?"

# Fewer results than this may share a pattern by chance.
ENOUGH = 3


def _is_number(value: Any) -> bool:
    return kind_of(value) == "number" and not isinstance(value, bool)


def _form_hint(got: Any, expected: Any) -> str:
    if not _is_number(expected) and not isinstance(expected, list):
        return ""
    if isinstance(got, dict):
        is_unordered = kind_of(got) in ("set", "dict") and isinstance(expected, list)
        return NO_ORDER if is_unordered else OBJECT if kind_of(got) == "other" else ""
    if isinstance(expected, list):
        if isinstance(got, list):
            return LENGTH if len(got) != len(expected) else ""
        return SINGLE if _is_number(got) else ""
    if isinstance(got, list) and len(got) > 1:
        return WITH_OTHERS if any(same(item, expected) for item in got) else SEVERAL
    return TEXT if isinstance(got, str) else ""


def _all_close(values: Sequence[float]) -> bool:
    return all(math.isclose(value, values[0], rel_tol=1e-6) for value in values)


def is_constant(results: Sequence[tuple[Any, Any]]) -> bool:
    """`results` pairs what came back with what was expected, here and below."""
    varied = len({repr(expected) for _, expected in results}) > ENOUGH
    return varied and all(_is_number(got) and got == results[0][0] for got, _ in results)


def _number_hint(results: Sequence[tuple[Any, Any]]) -> str:
    if is_constant(results):
        return CONSTANT
    usable = all(_is_number(x) and math.isfinite(x) for result in results for x in result)
    if not usable or len({expected for _, expected in results if expected}) < ENOUGH:
        return ""
    shifts = [got - expected for got, expected in results]
    if _all_close(shifts):
        return SHIFTED.format(shifts[0])
    factors = [got / expected for got, expected in results if expected]
    if _all_close(factors) and not math.isclose(factors[0], 1, rel_tol=1e-3):
        return NEGATED if math.isclose(factors[0], -1) else SCALED.format(factors[0])
    return ""


def result_hint(results: Sequence[tuple[Any, Any]]) -> str:
    """For all the results of one part, the right ones included."""
    wrong = [(got, expected) for got, expected in results if not same(got, expected)]
    if not wrong:
        return ""
    forms = {_form_hint(got, expected) for got, expected in wrong}
    if forms - {""} == {WITH_OTHERS, SEVERAL} or forms == {SEVERAL, ""}:
        return SEVERAL  # one value for each sample is now and then the right one too
    return forms.pop() if len(forms) == 1 and "" not in forms else _number_hint(results)
