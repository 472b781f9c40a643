"""What is left to do in the course. It is derived from the record, and changes no grade."""

from regcourse.status.progress import Progress, Task, progress_of

__all__ = ["Progress", "Task", "progress_of"]
