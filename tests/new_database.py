"""Keeps a copy of the tests' SQLite database as `migrate` left it, and goes back to that.

Django's own way, to empty every table and load the starter tables again, takes half a second.
"""

import sqlite3
from contextlib import closing

from django.db import connection, transaction


def keep_copy(file):
    connection.ensure_connection()
    with closing(sqlite3.connect(file)) as copy:
        connection.connection.backup(copy)


def go_back_to(file):
    """Ids go on from where they were, since a server that still runs remembers rows by id."""
    connection.ensure_connection()
    database = connection.connection
    last_ids = database.execute("SELECT name, seq FROM sqlite_sequence").fetchall()
    with closing(sqlite3.connect(file)) as copy:
        copy.backup(database)
    with transaction.atomic():
        database.execute("DELETE FROM sqlite_sequence")
        database.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last_ids)
