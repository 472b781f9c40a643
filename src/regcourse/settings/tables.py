"""Turns one table of course.toml into the class that declares it, and words what is wrong."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec

from regcourse.course import SETTINGS_FILE
from regcourse.errors import CourseError

T = TypeVar("T")


def settings_error(message: str) -> CourseError:
    return CourseError(f"{SETTINGS_FILE}: {message}")


def as_table(value: object, where: str, keys: Collection[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise settings_error(
            f"{where} must be a heading of its own, with `name = value` lines below it."
        )
    for key in value:
        if keys is not None and key not in keys:
            close = get_close_matches(key, keys, n=1)
            remedy = f"Did you mean {close[0]}?" if close else f"It takes: {', '.join(keys)}."
            if key in ("timezone", "scheduler"):
                remedy = "Move it to the top, above the first [heading]."
            raise settings_error(f"{where} has {key!r}, which is not known there. {remedy}")
    return value


def as_value(value: object, kind: Any, where: str) -> Any:
    """`kind` is `Annotated` with a description. A number may come in quotes."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        wanted = get_args(kind)[1].description
        raise settings_error(f"{where} = {value!r} must be {wanted}.") from None


def read_table(declared: type[T], value: object, where: str) -> T:
    kinds = get_type_hints(declared, include_extras=True)
    table = as_table(value, where, kinds)
    return declared(**{key: as_value(table[key], kinds[key], f"{where} {key}") for key in table})
