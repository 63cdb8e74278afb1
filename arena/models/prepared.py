"""Running SQL whose text never changes."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections


def prepared_cursor() -> Any:
    """PostgreSQL takes longer to plan a short query than to run it, and keeps this cursor's plans.

    The ORM's own cursors put the values in the text, as some of its queries need.
    """
    database: Any = connections[DEFAULT_DB_ALIAS]
    cursor = database.cursor()
    if database.vendor == "postgresql":
        cursor.cursor = database.Database.Cursor(database.connection)
    return cursor
