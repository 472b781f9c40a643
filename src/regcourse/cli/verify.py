"""`regcourse verify`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from regcourse.cli.arguments import Assignments, chosen_names
from regcourse.course import Course
from regcourse.terminal import out


def verify(
    assignments: Assignments = None,
    seeds: Annotated[int, Option(min=0, help="Also try this many other draws of the cases.")] = 0,
) -> None:
    """Prove the tests: right answers pass, blanks and mistakes fail, nothing leaks."""
    from regcourse.run.launch import prepare

    course = Course(Path.cwd())
    names = chosen_names(course, assignments)
    prepare()
    from regcourse import verify as verifier

    failed = False
    for name in names:
        proof = verifier.verify(course, name, seeds)
        out.print(
            f"{'✗' if proof.problems else '✓'} {name}: {proof.questions} questions, "
            f"{proof.variants} right variants, {proof.hints} different hints"
        )
        for problem in proof.problems:
            out.print("  " + problem.replace("\n", "\n      "))
        for weakness in proof.weaknesses:
            out.print(f"  Weakness: {weakness}")
        failed |= bool(proof.problems)
    raise typer.Exit(failed)
