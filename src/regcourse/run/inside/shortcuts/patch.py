"""Puts a function of ours in front of a library's."""

from collections.abc import Callable
from functools import wraps
from typing import Any


def intercept(owner: object, name: str, instead: Callable[..., Any]) -> None:
    """`instead` gets the library's function, and then the arguments."""
    if not (original := getattr(owner, name, None)):
        return

    @wraps(original)
    def intercepted(*args: Any, **options: Any) -> Any:
        return instead(original, *args, **options)

    setattr(owner, name, intercepted)
