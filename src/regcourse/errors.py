"""Errors whose message is written for a person."""


class CourseError(Exception):
    """The command cannot go on. The message names the cause and the remedy."""


class Refusal(Exception):
    """One submission cannot be graded. The message can be forwarded to the student."""
