"""A synthetic class, and a tour of the commands on it."""
