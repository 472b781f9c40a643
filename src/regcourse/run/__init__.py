"""Runs students' code in other processes, within limits. Nothing here is a verdict."""
