"""Tries a notebook's answers on their visible examples, each at most once."""

import io
import re
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import partial

from .attempt import attempt, globals_used
from .case import Case
from .failure import Cause, Failure
from .outcome import Outcome, Raised
from .selfcheck_cells import Cells
from .selfcheck_limits import ENDLESS
from .selfcheck_sheet import Examples
from .stub import is_touched
from .verdict import failures

MAX_PRINTED = 3000
RUN_IT = "If you have typed your answer, run its cell (Shift+Enter), and then check again."
WAITS = (
    "`{name}` cannot be checked until `{helper}` works, because it uses it.\n"
    "Grading tries it with a right `{helper}`, so a slip there is not charged twice."
)


class State(Enum):
    PASSES = "✓"
    FAILS = "✗"
    WAITS = "?"  # for another answer, which it uses
    UNCHECKED = "•"


@dataclass(frozen=True)
class Report:
    state: State
    text: str  # for PASSES and UNCHECKED, the end of a sentence that starts with the name


class Printed(io.StringIO):
    """What an answer prints. An endless loop may print without end."""

    def write(self, text: str) -> int:
        if self.tell() <= MAX_PRINTED:
            super().write(text[: MAX_PRINTED + 1])
        return len(text)

    def shown(self) -> str:
        text = self.getvalue()
        if len(text) > MAX_PRINTED:
            return f"{text[:MAX_PRINTED]}\n... and more, which is left out.\n"
        return text if not text or text.endswith("\n") else f"{text}\n"


@dataclass
class Tried:
    failures: dict[str, Failure]  # by part
    uses: set[str] = field(default_factory=set)  # the notebook's names that it needs
    printed: str = ""


def _tells_only_form(case: Case) -> bool:
    return case.form is not None and case.check is None and "right" not in case.form


class Round:
    def __init__(self, cells: Cells) -> None:
        self.cells, self.namespace, self.questions = cells, cells.namespace, cells.sheet.examples
        self._tried: dict[str, Tried] = {}

    def tried(self, name: str) -> Tried:
        if name not in self._tried:
            examples = self.questions[name]
            self._tried[name] = self._not_ready(name, examples) or self._try(name, examples)
        return self._tried[name]

    def _sets_variables(self, name: str) -> bool:
        return any(case.reads for case in self.questions[name].cases)

    def _used_by_cell(self, name: str) -> set[str]:
        """The functions that a cell of variables calls, and the names that it lacks.

        Another answer's value is no helper: this one is judged from it, right or wrong.
        """
        ran = self.cells.setting.get(name)
        if not ran or not ran.parsed or not self._sets_variables(name):
            return set()
        words = set(re.findall(r"\w+", re.sub(r"#.*", "", ran.source)))
        words = {w for w in words if w not in self.namespace or callable(self.namespace[w])}
        return words.union(*(globals_used(self.namespace, word)["calls"] for word in words))

    def _not_ready(self, name: str, examples: Examples) -> Tried | None:
        ran = self.cells.setting.get(name)
        missing = [bind for bind in examples.binds if bind not in self.namespace]
        if ran and not ran.parsed:
            failure = Failure(Cause.UNDEFINED, f"{ran}\nMend it, and run it again.")
        elif len(missing) < len(examples.binds):
            return None
        elif ran and ran.error:
            failure = Failure(Cause.UNDEFINED, f"`{missing[0]}` is not set. {ran}")
        else:
            problem = f"`{missing[0]}` is not defined yet: write your answer, and run its cell."
            failure = Failure(Cause.UNDEFINED, problem)
        return Tried({"": failure}, self._used_by_cell(name))

    def _try(self, name: str, examples: Examples) -> Tried:
        printed = Printed()
        # nbgrader takes anything on stderr for a failure, and warnings cost nothing.
        with redirect_stdout(printed), redirect_stderr(printed):
            outcomes: list[Outcome] = [
                self.cells.limits.call(partial(attempt, self.namespace, case.request))
                for case in examples.cases
            ]
            used = globals_used(self.namespace, name)
            touched = is_touched(self.namespace.get(name))
            found = failures(examples.cases, outcomes, examples.known, used["arrays"], touched)
        uses = {*used["calls"], *self._used_by_cell(name)}
        uses |= {outcome.missing for outcome in outcomes if isinstance(outcome, Raised)}
        return Tried(found, uses, printed.shown())

    def _helpers(self, name: str) -> list[str]:
        """The other answers that this one uses."""
        uses = self.tried(name).uses
        return [q for q, its in self.questions.items() if q != name and uses & set(its.binds)]

    def _broken_helper(self, name: str, callers: tuple[str, ...] = ()) -> str:
        """The failing answer at the root of those that this one uses. A circle has no root."""
        for helper in self._helpers(name):
            if helper in callers or name in self._helpers(helper):
                continue
            if self.tried(helper).failures:
                return self._broken_helper(helper, (*callers, name)) or helper
        return ""

    def _advice(self, name: str, failure: Failure) -> str:
        ran = self.cells.setting.get(name)
        if failure.cause is Cause.BLANK:
            failure = replace(failure, hint=RUN_IT)
        elif failure.cause is Cause.STOPPED and "`while" in failure.problem and not failure.hint:
            failure = replace(failure, hint=ENDLESS)
        elif failure.cause is Cause.UNDEFINED and ran and ran.error and self._sets_variables(name):
            failure = replace(failure, hint="" if str(ran) in failure.problem else str(ran))
        return f"{failure.message}\n{failure.hint}".strip()

    def report(self, name: str, part: str = "") -> Report:
        for failed_part, failure in self.tried(name).failures.items():
            if part and failed_part not in (part, ""):
                continue
            if failure.cause is not Cause.BLANK and (helper := self._broken_helper(name)):
                return Report(State.WAITS, WAITS.format(name=name, helper=helper))
            return Report(State.FAILS, self._advice(name, failure))
        cases = [c for c in self.questions[name].cases if not part or c.part in (part, "")]
        if not cases:
            return Report(State.UNCHECKED, "has no visible check. It is marked after you hand in.")
        if all(map(_tells_only_form, cases)):
            text = "is well formed. Whether it is right is marked after you hand in."
            return Report(State.UNCHECKED, text)
        return Report(State.PASSES, "passes the visible checks.")
