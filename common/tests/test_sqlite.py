"""Waiting for SQLite's one lock, and commits that do not wait for the disk."""

import gc
import sqlite3
import threading
from contextlib import closing, nullcontext

import pytest
from django.db import OperationalError, connection, transaction

from arena.models import Learner
from common.db.transactions import unhurried_transaction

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


@pytest.mark.parametrize("block", [transaction.atomic, nullcontext])
def test_a_writer_waits_its_turn(other_writer, block):
    release = threading.Timer(0.05, other_writer.rollback)
    release.start()
    with block():
        Learner.objects.create(name="Léa")
    release.join()
    assert Learner.objects.count() == 1


def test_a_writer_gives_up_with_the_error_that_pages_explain(other_writer, monkeypatch):
    connection.close()
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.02)
    with pytest.raises(OperationalError, match="locked"), transaction.atomic():
        Learner.objects.create(name="Léa")
    connection.close()


def test_commits_wait_for_the_disk_again_after_an_unhurried_one_even_if_it_fails():
    pragma("synchronous = FULL")
    with pytest.raises(ZeroDivisionError), unhurried_transaction():
        assert pragma("synchronous") == NORMAL
        raise ZeroDivisionError
    assert pragma("synchronous") == FULL
    connection.close()


def test_waiting_leaves_no_statement_open_for_another_thread_to_collect(other_writer):
    """Collecting one wipes its connection's last error: a refused BEGIN then seems to succeed."""
    gc.collect()
    gc.disable()
    try:
        release = threading.Timer(0.02, other_writer.rollback)
        release.start()
        with transaction.atomic():
            release.join()
        cursors = [each for each in gc.get_objects() if issubclass(type(each), sqlite3.Cursor)]
        held = [type(each).__name__ for each in gc.get_referents(*cursors)]
    finally:
        gc.enable()
    assert cursors and "Statement" not in held
