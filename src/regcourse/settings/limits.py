"""The limits on students' code that course.toml can change."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

Amount = Annotated[float, Meta(gt=0, lt=1e7, description="a positive number")]


@dataclass(frozen=True)
class Limits:
    call_seconds: Amount = 4  # for one call of an answer
    cell_seconds: Amount = 10
    notebook_seconds: Amount = 120
    memory_mb: Amount = 1024
