"""What goes back to the students and to the LMS: feedback and grades."""

from regcourse.returning.feedback import give_feedback

__all__ = ["give_feedback"]
