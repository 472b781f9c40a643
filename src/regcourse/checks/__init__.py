"""Calls an answer and says what is wrong with it.

These modules are also copied into every assignment as its self-checks, so they import only NumPy,
the standard library and each other. pandas and matplotlib wait until a value is theirs.
"""
