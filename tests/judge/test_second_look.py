"""Which version of an answer counts, with the runs replaced by scripted findings."""

from dataclasses import dataclass, field

import pytest
from support import PS2, assignment, encoded, insert, solved

from regcourse.checks.failure import Cause, Failure
from regcourse.checks.outcome import Raised
from regcourse.judge.answers import Finding
from regcourse.judge.second_look import MOST_VERSIONS, look_again
from regcourse.judge.work import Work
from regcourse.recover.choose import choose
from regcourse.run.steps import RunCell
from regcourse.worker import suites_of

NAME = "knn_predict"  # its parts: mean 3 points, p 1, ties 1


def version(*failing):
    return f"def {NAME}():\n    return {' '.join(failing)!r}"


def finding(*failing, errors=()):
    return Finding(dict.fromkeys(failing, Failure(Cause.WRONG, "")), [*map(Raised, errors)])


@dataclass
class Scripted(Work):
    """Each version returns the names of the parts that it fails."""

    tried: list = field(default_factory=list)

    def run(self, program, slow=(), loan=None):
        cells = [step for step in program.steps if isinstance(step, RunCell)]
        (counting,) = (c for c in cells if f"def {NAME}" in c.source and NAME not in c.without)
        self.tried.append(counting.source.split("'")[1].split())
        return {NAME: finding(*self.tried[-1])}, None


def look(own, *others, first=None):
    notebook = solved(PS2, **{NAME: version(*own)})
    for other in others:
        insert(notebook, "summary", version(*other))
    rebuilt = choose({"a.ipynb": encoded(notebook)}, assignment(PS2)).notebooks[0]
    work = Scripted(rebuilt, suites_of(assignment(PS2)), {}, {}, None)
    findings = {NAME: first or finding(*own)}
    look_again(work, findings)
    return list(findings[NAME].failed), work.tried


@pytest.mark.parametrize("order", [1, -1])
def test_the_version_with_more_points_counts_not_the_one_with_more_parts(order):
    assert look(*[["mean"], ["p", "ties"]][::order])[0] == ["p", "ties"]


def test_with_no_scratch_work_there_is_no_second_run():
    assert look(["mean"]) == (["mean"], [])


def test_a_missing_name_is_worth_a_second_run():
    assert look(["p"], first=finding("mean", "p", errors=["NameError"])) == (["p"], [["p"]])


def test_it_stops_at_the_first_right_version_and_at_its_limit():
    assert look(["p"], ["mean"], []) == ([], [["p"], []])
    assert len(look(["p"], *[["mean", str(n)] for n in range(9)])[1]) == MOST_VERSIONS
