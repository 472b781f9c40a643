"""Calls an answer and says what is wrong with it.

These modules are also copied into every assignment as its self-checks, so they use only NumPy,
the standard library and one-line relative imports of each other.
"""
