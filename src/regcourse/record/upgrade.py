"""Adds our tables to a gradebook, and fills them with what format 1 or plain nbgrader stored.

It is one transaction, so a kill at any moment leaves the old record whole.
"""

import logging
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from regcourse.course import Course
from regcourse.record import format_1
from regcourse.record.backups import back_up, copy_database
from regcourse.record.database import Database, connected, has_table

FORMAT = 2


def _statements(file: str) -> Iterator[str]:
    """One at a time, because sqlite3's own way to run a script ends the transaction."""
    statement = ""
    for line in Path(__file__).with_name(file).read_text().splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def upgrade(course: Course) -> None:
    old_results, kept = course.state / "results", course.backups / "format-1"
    with connected(course) as db:
        if was_used := bool(db.execute("SELECT 1 FROM submitted_assignment").fetchone()):
            db.execute("BEGIN")
            if not has_table(db, "regcourse_record"):
                copy_database(db, kept / course.gradebook.name)
            db.execute("COMMIT")
        db.execute("BEGIN IMMEDIATE")
        if has_table(db, "regcourse_record"):
            return  # another command was quicker
        _create_tables(db)
        for (assignment,) in db.execute("SELECT name FROM assignment").fetchall():
            format_1.take_over(db, course, assignment, old_results / assignment)
        db.execute("COMMIT")
    back_up(course)
    if old_results.exists():
        shutil.copytree(old_results, kept / "results", dirs_exist_ok=True)
        shutil.rmtree(old_results)
    if was_used:
        logging.getLogger(__name__).warning(
            "Upgraded %s. The earlier record is in %s.", course.gradebook.name, kept
        )


def _create_tables(db: Database) -> None:
    for statement in [*_statements("tables.sql"), *_statements("triggers.sql")]:
        db.execute(statement)
    db.execute("INSERT INTO regcourse_record VALUES (?, ?)", [FORMAT, secrets.token_hex(4)])
