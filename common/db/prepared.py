"""Running SQL whose text never changes."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections


def prepared_cursor() -> Any:
    """PostgreSQL takes longer to plan a short query than to run it, and keeps this cursor's plans.

    The ORM's own cursors put the values in the text, as some of its queries need.
    """
    database: Any = connections[DEFAULT_DB_ALIAS]
    cursor = database.cursor()
    # Django cannot read a prepared query back, and its log would have no text.
    if database.vendor == "postgresql" and not database.queries_logged:
        cursor.cursor = database.Database.Cursor(database.connection)
    return cursor
