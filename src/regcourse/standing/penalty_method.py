"""A late policy that is set in nbgrader_config.py: its `penalty_method`, or a plugin."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from traitlets.config.loader import Config

from regcourse.course import NBGRADER_CONFIG
from regcourse.errors import CourseError


class PenaltyMethod:
    def __init__(self, config: Config) -> None:
        self._config = config
        method = config.LateSubmissionPlugin.get("penalty_method", "none")
        if method not in ("none", "zero"):
            raise CourseError(f'{NBGRADER_CONFIG}: penalty_method must be "none" or "zero".')
        self.is_plugin = "plugin_class" in config.AssignLatePenalties
        self.is_zero = method == "zero" and not self.is_plugin
        # The setting, as it is written there. It is empty if there is none.
        self.name = "plugin_class" * self.is_plugin + 'penalty_method = "zero"' * self.is_zero

    @cached_property
    def _plugin(self) -> Any:
        from nbgrader.preprocessors import AssignLatePenalties

        step = AssignLatePenalties(config=self._config)
        step.init_plugin()
        return step.plugin_inst

    def penalties(
        self, student: str, earned: Mapping[str, float], seconds: float
    ) -> dict[str, float]:
        """For each notebook, from 0 to its score, as in nbgrader."""
        penalties = {}
        for notebook, score in earned.items():
            try:
                penalty = self._plugin.late_submission_penalty(student, score, seconds)
            except Exception as error:  # the instructor's own code
                raise CourseError(
                    f"The late penalty's plugin_class in {NBGRADER_CONFIG} failed: {error!r}"
                ) from error
            penalties[notebook] = max(0.0, min(float(penalty or 0), score))
        return penalties
