"""Sharing SQLite's one lock between writers."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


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
