"""The `check` and `summary` that students call in their notebooks."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from .attempt import attempt, globals_used
from .failure import Cause, Failure
from .selfcheck_sheet import Examples, Sheet
from .verdict import FIX_FIRST, Failed, failures


class SelfChecks:
    def __init__(self, namespace: dict[str, Any], questions: dict[str, Examples]) -> None:
        self.namespace, self.questions = namespace, questions

    def _failures(self, name: str, quiet: bool) -> dict[str, Failure]:
        if name not in self.namespace:
            return {
                "": Failure(
                    Cause.UNDEFINED, f"`{name}` is not defined yet: run the cell with your answer."
                )
            }
        cases, known, _, from_scratch = self.questions[name]
        # nbgrader takes anything on stderr for a failure, and warnings cost nothing.
        stream = io.StringIO() if quiet else sys.stdout
        with redirect_stdout(stream), redirect_stderr(stream):
            outcomes = [
                attempt(self.namespace, name, c.code, c.inputs, from_scratch) for c in cases
            ]
        return failures(cases, outcomes, known, globals_used(self.namespace, name)["arrays"])

    def _advice(self, name: str, failure: Failure) -> str:
        calls = globals_used(self.namespace, name)["calls"]
        broken = [q for q in self.questions if q in calls and self._failures(q, quiet=True)]
        return (
            f"{failure.message}\n{FIX_FIRST.format(broken[0]) if broken else failure.hint}".strip()
        )

    def check(self, name: str, part: str = "") -> None:
        """Try an answer on the visible examples, and explain the first that fails."""
        if name not in self.questions:
            raise Failed(f"No question is called {name!r}. Try: {', '.join(self.questions)}.")
        for failed_part, failure in self._failures(name, quiet=False).items():
            if not part or failed_part in (part, ""):
                raise Failed(self._advice(name, failure))
        print(f"✓ {name}{f' ({part})' if part else ''} passes the visible checks.")

    def summary(self) -> None:
        """Say which answers pass their visible checks."""
        passing = 0
        for name in self.questions:
            found = list(self._failures(name, quiet=True).values())
            passing += not found
            print("✗" if found else "✓", name)
            if found:
                print("    " + self._advice(name, found[0]).replace("\n", "\n    "))
        print(f"\n{passing} of {len(self.questions)} answers pass the visible checks.")
        print("Grading tries more inputs, under the rules that each question states.")


def start(sheet: Sheet, namespace: dict[str, Any]) -> Any:
    """`check` and `summary`."""
    checks = SelfChecks(namespace, sheet.examples)
    print("The self-checks are ready.")
    return checks.check, checks.summary
