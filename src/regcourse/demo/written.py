"""Synthetic written answers: for each point of a question, a good sentence or a weak one."""

import random
import tomllib
from functools import cache
from importlib.resources import files

OPENINGS = [
    "",
    "",
    "",
    "I think that this is the reason. ",
    "From the output above: ",
    "In short: ",
]


@cache
def _sentences() -> dict[str, list[dict[str, list[str]]]]:
    return tomllib.loads(files("regcourse.demo").joinpath("written.toml").read_text("utf-8"))


def written_answer(question: str, student: str, skill: float) -> str:
    rng = random.Random(f"{student}/{question}")
    if question not in _sentences():
        return f"This is the synthetic answer of {student}."
    chosen = [
        rng.choice(point["good" if rng.random() < 0.85 * skill else "weak"])
        for point in _sentences()[question]
    ]
    return rng.choice(OPENINGS) + " ".join(filter(None, chosen))
