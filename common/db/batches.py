"""Writing rows of one model in one prepared statement, with no signal.

Closing a round writes a hundred rows under its lock, and the ORM is slow to build their SQL.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

from common.db.prepared import prepared_cursor

Statement = tuple[str, Sequence[Any]]  # With the fields whose values it takes.


def insert_rows(rows: Iterable[Model]) -> None:
    """`bulk_create`, for rows whose keys the caller does not need."""
    if batch := list(rows):
        _execute(_insert(type(batch[0])), batch, is_new=True)


def save_fields(rows: Sequence[Model], *names: str) -> None:
    """`save(update_fields=names)` for each row."""
    _execute(_update(type(rows[0]), names), rows, is_new=False)


def _execute(statement: Statement, rows: Sequence[Model], *, is_new: bool) -> None:
    sql, fields = statement
    database = connections[DEFAULT_DB_ALIAS]  # The `connection` proxy is slow, for each value.
    values = [
        [field.get_db_prep_save(field.pre_save(row, is_new), database) for field in fields]
        for row in rows
    ]
    with prepared_cursor() as cursor:
        if len(values) == 1:  # On PostgreSQL, a batch opens a pipeline.
            cursor.execute(sql, values[0])
        else:
            cursor.executemany(sql, values)


@cache
def _insert(model: type[Model]) -> Statement:
    quote, table = connection.ops.quote_name, model._meta
    fields: list[Any] = [field for field in table.concrete_fields if field is not table.auto_field]
    columns = ", ".join(quote(field.column) for field in fields)
    blanks = ", ".join("%s" for _ in fields)
    return f"INSERT INTO {quote(table.db_table)} ({columns}) VALUES ({blanks})", fields


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> Statement:
    quote, table = connection.ops.quote_name, model._meta
    fields: list[Any] = [*map(table.get_field, names), table.pk]
    *columns, key = (f"{quote(field.column)} = %s" for field in fields)
    return f"UPDATE {quote(table.db_table)} SET {', '.join(columns)} WHERE {key}", fields
