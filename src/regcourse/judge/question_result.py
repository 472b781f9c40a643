"""What grading found for one question."""

from dataclasses import dataclass, field


@dataclass
class QuestionResult:
    score: float = 0.0
    max_score: float = 0.0
    cells: list[str] = field(default_factory=list)  # grade_ids of its test cells
    message: str = ""  # the smallest failing call
    hint: str = ""
    fix_first: str = ""  # a failing question that this answer calls
    blank: bool = False
    behaviour: str = ""  # equal for wrong answers that behave alike
