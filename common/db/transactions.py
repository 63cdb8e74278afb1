"""Sharing SQLite's one lock between writers."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

RETRY_SECONDS = 0.001
BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)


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


def wait_for_lock_promptly(connection: BaseDatabaseWrapper, **signal: object) -> None:
    """For each new connection. SQLite's own pauses grow to 100 ms, and a class would sleep beside a
    free lock: the waiting is left to `take_lock_promptly`."""
    if connection.vendor == "sqlite":
        # Read whole. A statement left open is reset by whichever thread collects it, and that can
        # wipe an error before Python has seen it.
        connection.connection.execute("PRAGMA busy_timeout = 1").fetchall()
        if take_lock_promptly not in connection.execute_wrappers:
            connection.execute_wrappers.insert(0, take_lock_promptly)


def take_lock_promptly(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    give_up_at = time.monotonic() + context["connection"].settings_dict["OPTIONS"]["timeout"]
    while True:
        try:
            return execute(sql, params, many, context)
        except OperationalError as error:
            # Some rows of `many` may have been written already.
            is_busy = getattr(error.__cause__, "sqlite_errorcode", None) in BUSY and not many
            if not is_busy or time.monotonic() > give_up_at:
                raise
        time.sleep(RETRY_SECONDS)
