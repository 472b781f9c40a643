"""Gives a failing answer another try, with nothing running but the notebook's definitions.

Scratch work can break a right answer: by rebinding `np`, by redefining the answer further down,
or by defining a helper only after the test.
"""

import re
from collections.abc import Mapping

from regcourse.assignment.cells import defined_names, grade_id, is_answer, is_code, is_test
from regcourse.judge.answers import Finding, judge_answer, steps_for
from regcourse.questions.suite import Suite
from regcourse.recover.rebuild import Piece
from regcourse.run.limits import Sandbox
from regcourse.run.steps import Extent, RunCell, Step
from regcourse.run.supervise import run_program

MOST_VERSIONS = 4


def _is_only_its_answer(piece: Piece) -> bool:
    top_level = re.findall(r"(?m)^[^\s#].*", piece.cell["source"])
    own = rf"(def|class) {re.escape(grade_id(piece.cell))}\b"
    return is_answer(piece.cell) and len(top_level) == 1 and bool(re.match(own, top_level[0]))


def _scratch_work_may_matter(pieces: list[Piece]) -> bool:
    """Below the last test it matters only if it may give a name used above a new meaning."""
    end = max(index for index, piece in enumerate(pieces) if is_test(piece.cell))
    above = [p for p in pieces[:end] if is_code(p.cell) and not is_test(p.cell)]
    if any(p.typed and p.extent and not _is_only_its_answer(p) for p in above):
        return True
    answers = "\n".join(p.cell["source"] for p in above if is_answer(p.cell))
    below = "\n".join(p.cell["source"] for p in pieces[end:] if p.typed and is_code(p.cell))
    return "import" in below or not defined_names(below).isdisjoint(re.findall(r"\w+", answers))


def look_again(
    pieces: list[Piece],
    findings: dict[str, Finding],
    suites: Mapping[str, Suite],
    files: Mapping[str, bytes],
    sandbox: Sandbox,
) -> None:
    """Replaces each finding that another try improves on."""
    if not any(finding.failed for finding in findings.values()):
        return
    too_early = any(e.error == "NameError" for f in findings.values() for e in f.errors)
    if not too_early and not _scratch_work_may_matter(pieces):
        return
    code = [p for p in pieces if is_code(p.cell) and p.extent and not is_test(p.cell)]
    defines = [defined_names(piece.cell["source"]) for piece in code]
    versions = {
        # The one in its own cell first, then the latest.
        name: sorted(
            (index for index, names in enumerate(defines) if name in names),
            key=lambda index: (grade_id(code[index].cell) != name, -index),
        )
        for name in findings
    }
    chosen: dict[str, int] = {}
    for attempt in range(MOST_VERSIONS):
        failing = [
            name
            for name, finding in findings.items()
            if finding.failed and any(code[index].typed for index in versions[name])
        ]
        before = dict(chosen)
        for name, found in versions.items():
            if found and (name not in chosen or (name in failing and attempt < len(found))):
                chosen[name] = found[attempt]
        if not failing or chosen == before:
            return
        cells: list[Step] = [
            RunCell(
                piece.cell["source"],
                Extent.DEFINITIONS,
                without=frozenset(name for name in chosen if chosen[name] != index),
            )
            for index, piece in enumerate(code)
        ]
        asked = {name: steps_for(suites[name]) for name in failing}
        slow = [name for name in failing if findings[name].stopped]
        steps = cells + [step for steps in asked.values() for step in steps]
        transcript = run_program(steps, files, sandbox, slow)
        for name in failing:
            finding = judge_answer(suites[name], asked[name], transcript)
            parts = {case.part for case in suites[name].cases}
            passed = [sum(not f.failure(p) for p in parts) for f in (finding, findings[name])]
            # Or it gets further: a value says more to the student than an error from scratch work.
            further = findings[name].errors and not finding.errors and not finding.stopped
            if passed[0] > passed[1] or (passed[0] == passed[1] and further):
                findings[name] = finding
