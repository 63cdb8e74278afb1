"""Sharing SQLite's one lock between writers."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import connection, transaction


@contextmanager
def unhurried_transaction() -> Iterator[None]:
    """For what a power cut may lose: its commit does not hold the lock until the disk answers."""
    with ExitStack() as stack:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            connection.ensure_connection()
            run = connection.connection.execute
            [usual] = run("PRAGMA synchronous").fetchone()
            run(f"PRAGMA synchronous = {min(usual, 1)}")
            stack.callback(run, f"PRAGMA synchronous = {usual}")
        with transaction.atomic():
            yield


def let_others_write() -> None:
    """Between transactions in a row: SQLite's waiting writers only poll for the lock."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(0.01)
