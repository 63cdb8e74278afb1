"""Queries that the ORM builds once. On a pupil's page, building one costs more than running it.

A compiled function takes positional integers, which it must only pass on to the query.
"""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model, QuerySet
from django.db.models.query import (
    FlatValuesListIterable,
    ModelIterable,
    ValuesListIterable,
    get_related_populators,
)
from django.db.models.sql import UpdateQuery

from common.db.prepared import prepared_cursor

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Update = tuple[QuerySet[Any], dict[str, Any]]

# Stand-ins for the arguments. They fit the smallest integer column, and no constant is like them.
_FIRST_MARKER = 32_700


def compiled(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turn a function that returns models, or a `values_list`, into one that returns their rows."""

    @cache
    def prepare(count: int) -> tuple[str, Sequence[Any], Callable[[Any], list[Row]]]:
        queryset = _with_markers(build, count)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        return *_statement(compiler, count), _reader(queryset, compiler)

    @wraps(build)
    def run(*arguments: Arguments.args, **_: Arguments.kwargs) -> list[Row]:
        sql, parameters, read = prepare(len(arguments))
        with prepared_cursor() as cursor:
            cursor.execute(sql, _filled(parameters, arguments))
            return read(cursor.fetchall())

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
        with prepared_cursor() as cursor:
            cursor.execute(sql, _filled(parameters, arguments))

    return run


def _reader(queryset: Any, compiler: Any) -> Callable[[Any], list[Any]]:
    """What the ORM does with a query's rows, less what it works out again each time."""
    columns = [column for column, *_ in compiler.select[: compiler.col_count]]
    converters = compiler.get_converters(columns)
    shapes: dict[type, Any] = {ValuesListIterable: tuple, FlatValuesListIterable: itemgetter(0)}
    if queryset._iterable_class is ModelIterable and not queryset.query.annotations:
        shape = _model_maker(compiler)
    else:
        shape = shapes[queryset._iterable_class]
    return lambda rows: list(map(shape, compiler.apply_converters(rows, converters)))


def _model_maker(compiler: Any) -> Any:
    model, own = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    names = [compiler.select[index][0].target.attname for index in own]
    described = compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
    related = get_related_populators(*described)  # type: ignore[call-arg]  # The stubs are for Django 6.

    def make(row: list[Any]) -> Model:
        instance: Model = model.from_db(DEFAULT_DB_ALIAS, names, row[own[0] : own[-1] + 1])
        for each in related:
            each.populate(row, instance)
        return instance

    return make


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
