"""The marking page: written answers one question at a time, and whatever needs a decision."""
