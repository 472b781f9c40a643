"""Judges an answer cell in this process, by the route that grading and the self-checks take."""

import json
import pickle
import textwrap
import warnings

import matplotlib
import numpy as np
import pandas as pd

from regcourse.checks.attempt import attempt
from regcourse.checks.case import Case, Rules
from regcourse.checks.judging import problem
from regcourse.checks.outcome import Raised
from regcourse.questions import Question, case
from regcourse.questions.literal import source
from regcourse.questions.suite import make_suite

matplotlib.use("agg")


def suite_of(question):
    return make_suite(question, {question.name: question.reference} if question.reference else {})


def function(reference, inputs=None, **options):
    """The suite of a question `f`, with one example."""
    inputs = inputs or {}
    return suite_of(
        Question(
            f"f({', '.join(inputs)})",
            reference=reference,
            examples=[case(**inputs)],
            cases=lambda rng: [],
            **options,
        )
    )


def released(suite):
    names = {"np": np, "Case": Case, "Rules": Rules}
    names |= {c.check.__name__: c.check for c in suite.examples if c.check}
    return eval(source(suite.examples), names)


def problems(suite, code, cases=None, **names):
    """What is said about each failing case: its problem and any hint."""
    namespace = {"np": np, "pd": pd, "print": lambda *_: None, **names}
    said = []
    with warnings.catch_warnings(action="ignore"):
        exec(suite.question.answer_cell(textwrap.dedent(code)), namespace)
        for one in suite.cases if cases is None else cases:
            outcome = attempt(namespace, pickle.loads(pickle.dumps(one.request)))
            if isinstance(outcome, Raised):
                said.append(str(outcome))
            elif outcome.changed:
                said.append(f"changed {outcome.changed}")
            elif wrong := problem(one, json.loads(json.dumps(outcome.value))):
                said.append(f"{wrong.problem} {wrong.hint}".strip())
    return said


def assert_judged(suite, code, words, **names):
    """Both in grading and in the self-checks, it passes if `words` is None, or is told them."""
    for cases in (suite.cases, released(suite)):
        said = problems(suite, code, cases, **names)
        assert said == [] if words is None else words in "\n".join(said), said
