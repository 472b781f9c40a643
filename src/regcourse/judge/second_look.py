"""Gives a failing answer another try, without the scratch work around it.

Scratch work can break a right answer: by rebinding `np`, by redefining the answer further down,
or by defining a helper only after the test.
"""

from regcourse.assignment.cells import defined_names, grade_id, is_answer
from regcourse.judge.answers import Finding
from regcourse.judge.code_map import statements_of
from regcourse.judge.work import Versions, Work
from regcourse.recover.rebuild import Piece

MOST_VERSIONS = 4


def look_again(work: Work, findings: dict[str, Finding]) -> Versions:
    """Replaces each finding that another try improves on. Returns the versions that count."""
    versions = {name: versions_of(work, name) for name in findings}
    best = {name: found[0] for name, found in versions.items() if found}
    if not _is_worth_a_try(work, findings):
        return best
    for turn in range(MOST_VERSIONS):
        failing = [name for name in best if findings[name].failed and not work.is_untouched(name)]
        trying = {name: versions[name][turn] for name in failing if turn < len(versions[name])}
        if not trying:
            break
        slow = [name for name in failing if findings[name].stopped]
        program = work.definitions_program(failing, best | trying)
        for name, finding in work.run(program, slow)[0].items():
            if finding.improves_on(findings[name], work.tests[name]):
                findings[name], best[name] = finding, trying.get(name, best[name])
    return best


def versions_of(work: Work, name: str) -> list[int]:
    """The cells that define a function or class: its own first, then the latest."""
    suite = work.suites[name]
    if suite.is_variables:
        return []
    places = [i for i, piece in work.code.items() if name in defined_names(piece.cell["source"])]
    if suite.one_answer:  # the one that the test saw, or else every option could be tried
        tested_at = work.place_of_test(name)
        return [index for index in places if index < tested_at][-1:] or places[-1:]
    return sorted(places, key=lambda index: (index != work.homes.get(name), -index))


def _is_worth_a_try(work: Work, findings: dict[str, Finding]) -> bool:
    failing = [name for name, finding in findings.items() if finding.failed]
    if any(error.error == "NameError" for name in failing for error in findings[name].errors):
        return True
    return any(_scratch_work_may_matter(work, name) for name in failing)


def _scratch_work_may_matter(work: Work, name: str) -> bool:
    """Below the test it matters only if it gives a name that the answer uses a new meaning."""
    tested_at, needed = work.place_of_test(name), work.code_map.names_needed(name)
    for index, piece in work.code.items():
        if not piece.typed or _is_only_its_answer(work, piece):
            continue
        statements = statements_of(piece.cell["source"])
        if index < tested_at or any(statement.sets & needed for statement in statements):
            return True
    return False


def _is_only_its_answer(work: Work, piece: Piece) -> bool:
    own = grade_id(piece.cell)
    if own in work.suites and work.suites[own].is_variables:
        return False
    statements = statements_of(piece.cell["source"])
    is_one_definition = len(statements) == 1 and statements[0].is_function
    return is_answer(piece.cell) and is_one_definition and statements[0].sets == {own}
