"""Charges a slip once: an answer that uses a failing one is judged again with a right one.

A root is a failing answer with nothing left to blame. Each round replaces the roots found so far,
and judges what uses them. Answers in a circle are each other's cause, so all are roots.
"""

import re
from collections.abc import Collection

import numpy as np

from regcourse.assignment.cells import is_code, is_test
from regcourse.judge.answers import Finding
from regcourse.judge.code_map import CodeMap, statements_of
from regcourse.judge.work import Program, Versions, Work
from regcourse.run.steps import Extent, Helper, Loan, RunCell, SetNames


def follow_through(work: Work, findings: dict[str, Finding], versions: Versions) -> None:
    """Replaces the finding of each failing answer that does no worse with right helpers."""
    failing = [name for name, finding in findings.items() if finding.failed]
    causes = {name: _causes(work, name, failing) for name in failing}
    waiting = [name for name in failing if causes[name] and not work.is_untouched(name)]
    while waiting:
        roots = [name for name in failing if findings[name].failed and name not in waiting]
        replaced = [root for root in roots if any(root in causes[name] for name in waiting)]
        for name, finding in _judge_with(work, waiting, replaced, versions, findings).items():
            before = findings[name]
            before.fell_back = finding.fell_back
            no_worse = finding.points(work.tests[name]) >= before.points(work.tests[name])
            if no_worse and finding.failed != before.failed:
                finding.carried_through = [root for root in replaced if root in causes[name]]
                findings[name] = finding
        waiting = [
            name
            for name in waiting
            if findings[name].failed
            and any(findings[other].failed and other in waiting for other in causes[name])
        ]


def _causes(work: Work, name: str, failing: Collection[str]) -> list[str]:
    """The failing answers that this one uses, apart from those in a circle with it."""
    used = work.code_map.uses(name) - work.code_map.circle_with(name)
    return [other for other in failing if other in used]


def _judge_with(
    work: Work,
    asked: list[str],
    replaced: list[str],
    versions: Versions,
    findings: dict[str, Finding],
) -> dict[str, Finding]:
    if not replaced:
        return {}
    functions = [name for name in replaced if not work.suites[name].is_variables]
    loan = _loan(work, functions) if functions else None
    slow = [name for name in asked if findings[name].stopped]
    if any(findings[name].stopped for name in replaced):
        slow = []  # the time was the helper's
    of_variables = [name for name in asked if work.suites[name].is_variables]
    of_functions = [name for name in asked if name not in of_variables]
    judged: dict[str, Finding] = {}
    if of_functions:
        judged |= work.run(work.definitions_program(of_functions, versions), slow, loan)[0]
    if of_variables:
        judged |= work.run(_variables_program(work, of_variables, replaced), slow, loan)[0]
    return judged


def _variables_program(work: Work, asked: list[str], replaced: list[str]) -> Program:
    """The cells run again in full, since they computed their values with the failing helpers."""
    program, waiting = Program(), list(asked)
    samples = {work.homes.get(name): work.suites[name] for name in replaced}
    for index, piece in enumerate(work.rebuilt.pieces):
        step = RunCell(piece.cell["source"], piece.extent, muted=True)
        if index in samples and samples[index].is_variables:
            if piece.typed:  # for the other names that it sets
                program.steps.append(step)
            program.steps.append(SetNames(samples[index].sample))
        elif index in work.code:
            work.run_cell(program, index, step)
        for name in [name for name in waiting if work.place_of_test(name) == index]:
            work.ask(program, name)
            waiting.remove(name)
        if not waiting:
            break
    return program


def _loan(work: Work, names: list[str]) -> Loan:
    solved = work.rebuilt.template.solved["cells"]
    sources = [cell["source"] for cell in solved if is_code(cell) and not is_test(cell)]
    model = CodeMap(sources, {name: [name] for name in names}, {})
    needed = set().union(*map(model.names_needed, names))
    program = [
        RunCell(source, Extent.DEFINITIONS)
        for source in sources
        if any(statement.sets & needed for statement in statements_of(source))
    ]
    return Loan(program, [_helper(work, name) for name in names], dict(work.course_files))


def _helper(work: Work, name: str) -> Helper:
    cases = work.suites[name].cases
    plain_calls = [case for case in cases if case.code == f"{name}({', '.join(case.inputs)})"]
    inputs = plain_calls[0].inputs.values() if plain_calls else ()
    ranks = tuple(value.ndim if isinstance(value, np.ndarray) else 0 for value in inputs)
    return Helper(name, ranks, by_rows=bool(re.search(r"\baxis=", work.code_map.own_code(name))))
