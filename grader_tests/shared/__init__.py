"""Helpers that several assignments use."""
