"""Puts a saved SQLite database into an empty PostgreSQL, with the schema that it had then."""

import sqlite3
from contextlib import closing

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

TABLES = """SELECT name FROM sqlite_master
    WHERE type = 'table' AND name NOT IN ('django_migrations', 'sqlite_sequence')"""


def load(path):
    with closing(sqlite3.connect(path)) as saved:
        latest = dict(saved.execute("SELECT app, name FROM django_migrations ORDER BY id"))
        MigrationExecutor(connection).migrate(list(latest.items()))
        with transaction.atomic(), connection.cursor() as cursor:
            for (table,) in saved.execute(TABLES):
                rows = saved.execute(f"SELECT * FROM {table}")
                columns = ", ".join(f'"{column}"' for column, *_ in rows.description)
                with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            for table, last in saved.execute("SELECT * FROM sqlite_sequence WHERE seq > 0"):
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
