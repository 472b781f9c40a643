"""Makes the verdicts, outside the student's process."""
