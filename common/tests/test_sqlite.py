"""Waiting for SQLite's one lock, and commits that do not wait for the disk."""

import sqlite3
import threading
from contextlib import closing

import pytest
from django.db import OperationalError, connection, transaction

from arena.models import Learner
from common.db.transactions import take_lock_promptly, unhurried_transaction

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="for SQLite"),
]
NORMAL, FULL = 1, 2


def pragma(statement):
    with connection.cursor() as cursor:
        return next(iter(cursor.execute(f"PRAGMA {statement}").fetchall()), [None])[0]


@pytest.fixture
def other_writer():
    with closing(sqlite3.connect(connection.settings_dict["NAME"], check_same_thread=False)) as own:
        own.execute("BEGIN IMMEDIATE")
        yield own


def test_a_deleted_name_leaves_the_file_whatever_the_builds_default(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "file")) as own:
        own.execute("PRAGMA secure_delete=OFF")
        own.executescript(connection.settings_dict["OPTIONS"]["init_command"])
        own.executescript("CREATE TABLE t (name); INSERT INTO t VALUES ('Quéffelec'), ('Roy')")
        own.executescript("DELETE FROM t WHERE name <> 'Roy'")
    assert b"Roy" in path.read_bytes() and b"ffelec" not in path.read_bytes()


def test_a_writer_waits_its_turn(other_writer):
    release = threading.Timer(0.05, other_writer.rollback)
    release.start()
    with connection.execute_wrapper(take_lock_promptly), transaction.atomic():
        Learner.objects.create(name="Léa")
    release.join()
    assert Learner.objects.count() == 1
    assert pragma("busy_timeout") == 20_000  # For the writes that are in no transaction.


def test_a_writer_gives_up_with_the_error_that_pages_explain(other_writer, monkeypatch):
    connection.close()
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.02)
    with (
        pytest.raises(OperationalError, match="locked"),
        connection.execute_wrapper(take_lock_promptly),
        transaction.atomic(),
    ):
        Learner.objects.create(name="Léa")
    connection.close()


def test_commits_wait_for_the_disk_again_after_an_unhurried_one_even_if_it_fails():
    pragma("synchronous = FULL")
    with pytest.raises(ZeroDivisionError), unhurried_transaction():
        assert pragma("synchronous") == NORMAL
        raise ZeroDivisionError
    assert pragma("synchronous") == FULL
    connection.close()
