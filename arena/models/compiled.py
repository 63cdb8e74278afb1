"""Queries that the ORM builds once. On a pupil's page, building one costs more than running it."""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

# Stand-ins for the arguments. They fit the smallest integer column, and no constant is like them.
_FIRST_MARKER = 32_700


def compiled(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turn a function that returns a queryset into one that returns its rows.

    Its arguments must be positional integers, which it only passes on to filters.
    """

    @cache
    def prepare(count: int) -> tuple[Any, Any, str, tuple[Any, ...]]:
        markers = range(_FIRST_MARKER, _FIRST_MARKER + count)
        queryset = build(*markers)  # type: ignore[call-arg]
        compiler = queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        if not all(marker in parameters for marker in markers):
            raise TypeError(f"{build.__name__} must pass each argument, unchanged, to a filter")
        return queryset, compiler, sql, tuple(parameters)

    @wraps(build)
    def run(*arguments: Arguments.args, **_: Arguments.kwargs) -> list[Row]:
        template, shared, sql, parameters = prepare(len(arguments))
        given = dict(enumerate(arguments, _FIRST_MARKER))
        compiler = copy(shared)
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # Each thread has its own.
        compiler.as_sql = lambda: (sql, [given.get(each, each) for each in parameters])
        queryset = template.all()
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)

    return run
