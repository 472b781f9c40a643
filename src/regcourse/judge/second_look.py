"""Gives a failing answer another try, without the scratch work around it.

Scratch work can break a right answer: by rebinding `np`, by redefining the answer further down,
or by defining a helper only after the test.
"""

from regcourse.assignment.cells import defined_names
from regcourse.judge.answers import Finding
from regcourse.judge.code_map import statements_of
from regcourse.judge.work import Versions, Work

MOST_VERSIONS = 4


def look_again(work: Work, findings: dict[str, Finding]) -> Versions:
    """Replaces each finding that another try improves on. Returns the versions that count."""
    versions = {name: versions_of(work, name) for name in findings}
    best = {name: found[0] for name, found in versions.items() if found}
    doubtful = [name for name in best if _is_worth_a_try(work, name, findings[name])]
    for turn in range(MOST_VERSIONS):
        failing = [name for name in doubtful if findings[name].failed]
        trying = {name: versions[name][turn] for name in failing if turn < len(versions[name])}
        if not trying:
            break
        slow = [name for name in failing if findings[name].stopped]
        program = work.definitions_program(failing, best | trying)
        for name in work.try_again(program, findings, slow):
            best[name] = trying.get(name, best[name])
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


def _is_worth_a_try(work: Work, name: str, finding: Finding) -> bool:
    if not finding.failed or work.is_untouched(name):
        return False
    too_early = any(error.error == "NameError" for error in finding.errors)
    return too_early or _scratch_work_may_matter(work, name)


def _scratch_work_may_matter(work: Work, name: str) -> bool:
    """It does if it ran before the test, or gave a name that the answer uses another meaning."""
    tested_at, needed = work.place_of_test(name), work.code_map.names_needed(name)
    of_variables = {work.homes.get(n) for n, suite in work.suites.items() if suite.is_variables}
    for index, piece in work.code.items():
        for statement in statements_of(piece.cell["source"]) if piece.typed else ():
            used = statement.sets & needed
            if index > tested_at:
                matters = bool(used)
            elif statement.only_defines:
                matters = any(map(work.code_map.is_ambiguous, used))
            else:
                matters = bool(used) or index not in of_variables
            if matters:
                return True
    return False
