"""One rebuilt notebook with all that is needed to run it, in full or in part."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from regcourse.assignment.cells import Cell, grade_id, is_answer, is_code, is_manual, is_test
from regcourse.assignment.model import TestCell
from regcourse.isolation.sandbox import Sandbox
from regcourse.judge.answers import Finding, judge_answer, steps_for
from regcourse.judge.code_map import CodeMap, statements_of
from regcourse.questions.suite import Suite
from regcourse.recover.align import answer_names
from regcourse.recover.rebuild import Piece, Rebuilt
from regcourse.run.steps import Call, Extent, Loan, RunCell, Step
from regcourse.run.supervise import Transcript, run_program

Versions = Mapping[str, int]  # for an answer that is defined twice, the piece that counts


@dataclass
class Program:
    steps: list[Step] = field(default_factory=list)
    cells: dict[int, RunCell] = field(default_factory=dict)  # by piece
    asked: dict[str, list[Step]] = field(default_factory=dict)  # by question


@dataclass
class Work:
    rebuilt: Rebuilt
    suites: Mapping[str, Suite]
    files: Mapping[str, bytes]
    course_files: Mapping[str, bytes]  # those from source/, which the student cannot have changed
    sandbox: Sandbox

    @cached_property
    def tests(self) -> dict[str, list[TestCell]]:
        """By question."""
        found: dict[str, list[TestCell]] = {}
        for test in self.rebuilt.template.tests.values():
            found.setdefault(test.question, []).append(test)
        return found

    @cached_property
    def code(self) -> dict[int, Piece]:
        """The cells that may define something, by their place."""
        return {
            index: piece
            for index, piece in enumerate(self.rebuilt.pieces)
            if is_code(piece.cell) and piece.extent and not is_test(piece.cell)
        }

    @cached_property
    def homes(self) -> dict[str, int]:
        """The place of each question's answer cell."""
        prefix, found = self.rebuilt.template.prefix, {}
        for index, piece in enumerate(self.rebuilt.pieces):
            if is_answer(piece.cell) and not is_manual(piece.cell):
                name = grade_id(piece.cell)
                found[name if name in self.tests else prefix + name] = index
        return found

    @cached_property
    def _stubs(self) -> dict[str, Cell]:
        return {grade_id(cell): cell for cell in self.rebuilt.template.released["cells"]}

    @cached_property
    def code_map(self) -> CodeMap:
        homes = {name: self.rebuilt.pieces[index].cell for name, index in self.homes.items()}
        answers: dict[str, Collection[str]] = {}
        for name in self.tests:
            if name in self.suites:
                answers[name] = self.suites[name].binds
            else:
                answers[name] = (
                    answer_names(self._stubs[grade_id(homes[name])]) if name in homes else ()
                )
        sources = [piece.cell["source"] for piece in self.code.values()]
        return CodeMap(sources, answers, {name: cell["source"] for name, cell in homes.items()})

    @cached_property
    def _places(self) -> dict[str, int]:
        return {grade_id(piece.cell): index for index, piece in enumerate(self.rebuilt.pieces)}

    def place_of_cell(self, name: str) -> int:
        return self._places[name]

    def place_of_test(self, question: str) -> int:
        return self._places[self.tests[question][0].grade_id]

    def is_untouched(self, question: str) -> bool:
        """Whether its stub is as released, comments aside, and nothing else answers it."""
        if question not in self.homes:
            return False
        home = self.rebuilt.pieces[self.homes[question]].cell
        stub = {s.text for s in statements_of(self._stubs[grade_id(home)]["source"])}
        if any(statement.text not in stub for statement in statements_of(home["source"])):
            return False
        typed = (piece.cell["source"] for piece in self.code.values() if piece.typed)
        new = (s for source in typed for s in statements_of(source) if s.text not in stub)
        return all(s.sets.isdisjoint(self.code_map.answers[question]) for s in new)

    def ask(self, program: Program, question: str) -> None:
        program.asked[question] = steps_for(self.suites[question], self.code_map.uses(question))
        program.steps += program.asked[question]

    def run_cell(self, program: Program, index: int, step: RunCell) -> None:
        """A question that is judged from earlier values notes them before its own cell runs."""
        for name, suite in self.suites.items():
            if suite.before and self.homes.get(name) == index:
                program.steps.append(Call(name, "", suite.before))
        program.cells[index] = step
        program.steps.append(step)

    def whole_program(self, skipped: Collection[str] = ()) -> Program:
        """The notebook from top to bottom, with each question asked at its first test cell."""
        program = Program()
        for index, piece in enumerate(self.rebuilt.pieces):
            source, test = piece.cell["source"], None
            if is_test(piece.cell):
                test = self.rebuilt.template.tests[grade_id(piece.cell)]
                if test.grade_id in skipped:
                    continue
                if test.parts and test.question not in program.asked:
                    self.ask(program, test.question)
                source = test.inline
            has_code = source.strip() or (test and not test.parts)
            if is_code(piece.cell) and piece.extent and has_code:
                self.run_cell(program, index, RunCell(source, piece.extent, is_test=bool(test)))
        return program

    def definitions_program(self, questions: Collection[str], versions: Versions) -> Program:
        """Nothing but the definitions that these answers need, wherever they are."""
        needed = set().union(*map(self.code_map.names_needed, questions))
        program = Program()
        for index, piece in self.code.items():
            source = piece.cell["source"]
            if any(s.is_import or s.sets & needed for s in statements_of(source)):
                without = frozenset(name for name in versions if versions[name] != index)
                program.steps.append(RunCell(source, Extent.DEFINITIONS, without))
        for question in questions:
            self.ask(program, question)
        return program

    def run(
        self, program: Program, slow: Collection[str] = (), loan: Loan | None = None
    ) -> tuple[dict[str, Finding], Transcript]:
        transcript = run_program(program.steps, self.files, self.sandbox, slow, loan)
        findings = {
            name: judge_answer(self.suites[name], steps, transcript)
            for name, steps in program.asked.items()
        }
        return findings, transcript

    def try_again(
        self, program: Program, findings: dict[str, Finding], slow: Collection[str]
    ) -> list[str]:
        """Replaces each finding that this run improves on, and names their questions."""
        found = self.run(program, slow)[0]
        improved = [
            name for name in found if found[name].improves_on(findings[name], self.tests[name])
        ]
        findings.update({name: found[name] for name in improved})
        return improved
