"""Spares the libraries work that they repeat. No result or pixel changes, and tests hold to that.

Most of the methods are private. If a release renames one, a run is only slower.
"""
