"""Django's SQLite backend, with writers that take the lock as soon as it is free."""

import sqlite3
import time
from functools import lru_cache
from typing import Any

from django.db.backends.sqlite3 import base

RETRY_SECONDS = 0.001


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        if param_names is None:
            return _with_question_marks(query)
        return super().convert_query(query, param_names=param_names)


@lru_cache(maxsize=512)
def _with_question_marks(query: str) -> str:
    return base.FORMAT_QMARK_REGEX.sub("?", query).replace("%%", "%")


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: object = None) -> Any:
        return self.connection.cursor(factory=Cursor)

    def _start_transaction_under_autocommit(self) -> None:
        # SQLite's own pauses grow to 100 ms, and a class would sleep beside a free lock.
        patience = self.settings_dict["OPTIONS"]["timeout"]
        give_up_at = time.monotonic() + patience
        with self.wrap_database_errors:
            self.connection.execute("PRAGMA busy_timeout = 0")
            try:
                while not self._began(is_last_try=time.monotonic() > give_up_at):
                    time.sleep(RETRY_SECONDS)
            finally:
                self.connection.execute(f"PRAGMA busy_timeout = {round(1000 * patience)}")

    def _began(self, *, is_last_try: bool) -> bool:
        try:
            # A deferred transaction would fail, instead of waiting, when it met another writer.
            self.connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if is_last_try or not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
            return False
        return True
