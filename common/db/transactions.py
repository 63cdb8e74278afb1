"""Sharing SQLite's one lock between writers."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, connection, transaction

RETRY_SECONDS = 0.001


@contextmanager
def unhurried() -> Iterator[None]:
    """For what a power cut may lose: no commit holds the lock until the disk answers."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    connection.ensure_connection()
    link = connection.connection
    [usual] = link.execute("PRAGMA synchronous").fetchone()
    link.execute(f"PRAGMA synchronous = {min(usual, 1)}")
    try:
        yield
    finally:
        if connection.connection is link:  # A new one starts as usual.
            link.execute(f"PRAGMA synchronous = {usual}")


@contextmanager
def unhurried_transaction() -> Iterator[None]:
    with unhurried(), transaction.atomic():
        yield


def let_others_write() -> None:
    """Between transactions in a row: SQLite's waiting writers only poll for the lock."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(0.01)


def take_lock_promptly(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    """An execute wrapper. SQLite's own pauses grow to 100 ms, and a class would sleep beside a
    free lock: this tries every millisecond instead."""
    if sql != "BEGIN IMMEDIATE":
        return execute(sql, params, many, context)
    patience = context["connection"].settings_dict["OPTIONS"]["timeout"]
    give_up_at = time.monotonic() + patience
    execute("PRAGMA busy_timeout = 0", None, False, context)
    try:
        while True:
            try:
                return execute(sql, params, many, context)
            except OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > give_up_at:
                    raise
            time.sleep(RETRY_SECONDS)
    finally:
        execute(f"PRAGMA busy_timeout = {round(1000 * patience)}", None, False, context)
