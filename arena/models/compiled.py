"""Queries that the ORM builds once. On a pupil's page, building one costs more than running it.

A compiled function takes positional integers, which it must only pass on to the query.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.db.models.sql import UpdateQuery

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Update = tuple[QuerySet[Any], dict[str, Any]]

# Stand-ins for the arguments. They fit the smallest integer column, and no constant is like them.
_FIRST_MARKER = 32_700


def compiled(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turn a function that returns a queryset into one that returns its rows."""

    @cache
    def prepare(count: int) -> tuple[Any, Any, str, Sequence[Any]]:
        queryset = _with_markers(build, count)
        compiler = queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        return queryset, compiler, *_statement(compiler, count)

    @wraps(build)
    def run(*arguments: Arguments.args, **_: Arguments.kwargs) -> list[Row]:
        template, shared, sql, parameters = prepare(len(arguments))
        compiler = copy(shared)
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # Each thread has its own.
        compiler.as_sql = lambda: (sql, _filled(parameters, arguments))
        queryset = template.all()
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)

    return run


def compiled_update(build: Callable[Arguments, Update]) -> Callable[Arguments, None]:
    """Turn a function that returns rows of one table, and new values, into one that updates."""

    @cache
    def prepare(count: int) -> tuple[str, Sequence[Any]]:
        rows, values = _with_markers(build, count)
        query = rows.query.chain(UpdateQuery)
        query.add_update_values(values)
        return _statement(query.get_compiler(DEFAULT_DB_ALIAS), count)

    @wraps(build)
    def run(*arguments: Arguments.args, **_: Arguments.kwargs) -> None:
        sql, parameters = prepare(len(arguments))
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, _filled(parameters, arguments))

    return run


def _with_markers(build: Callable[..., Any], count: int) -> Any:
    return build(*range(_FIRST_MARKER, _FIRST_MARKER + count))


def _statement(compiler: Any, count: int) -> tuple[str, Sequence[Any]]:
    sql, parameters = compiler.as_sql()
    if not all(_FIRST_MARKER + index in parameters for index in range(count)):
        raise TypeError("a compiled query must use each of its arguments unchanged")
    return sql, parameters


def _filled(parameters: Sequence[Any], arguments: Sequence[Any]) -> list[Any]:
    given = dict(enumerate(arguments, _FIRST_MARKER))
    return [given.get(each, each) for each in parameters]
