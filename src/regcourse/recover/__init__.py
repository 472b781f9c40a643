"""From whatever a student handed in to one clean notebook."""
