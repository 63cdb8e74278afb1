"""What PostgreSQL needs from us, in ways that also pass through a pooler such as PgBouncer."""

from contextlib import ExitStack
from typing import Any

import psycopg
from psycopg import sql

SESSION_DEFAULTS = {
    "lock_timeout": "20s",
    # Or a machine that loses power while it holds a game's lock would keep it for two hours.
    "tcp_keepalives_idle": "10",
    "tcp_keepalives_interval": "2",
}
_DEFAULTS_SET = """
    SELECT split_part(unnest(setconfig), '=', 1) FROM pg_db_role_setting
    WHERE setdatabase IN (0, (SELECT oid FROM pg_database WHERE datname = current_database()))
    AND setrole IN (0, (SELECT oid FROM pg_roles WHERE rolname = session_user))
"""


def set_session_defaults(database: Any) -> None:
    """On our role, unless the operator has chosen others: a pooler refuses start-up options."""
    # Not through our pool, which may open a second session before the role has its settings.
    parameters = {"connect_timeout": 5} | database.get_connection_params() | {"autocommit": True}
    with database.wrap_database_errors, psycopg.connect(**parameters) as link:
        missing = SESSION_DEFAULTS.keys() - {name for (name,) in link.execute(_DEFAULTS_SET)}
        [(database_name,)] = link.execute("SELECT current_database()")
        ours = sql.Identifier(database_name).as_string(link)
        for name in missing:
            setting = f"SET {name} = '{SESSION_DEFAULTS[name]}'"
            # Only new sessions read a role's settings, and a pooler will keep this one open.
            link.execute(f"ALTER ROLE SESSION_USER IN DATABASE {ours} {setting}; {setting}")


def shares_sessions(database: Any) -> bool:
    """Whether a pooler lends sessions out one transaction at a time."""
    parameters = database.get_connection_params() | {"autocommit": True}
    with database.wrap_database_errors, ExitStack() as stack:
        links = [stack.enter_context(psycopg.connect(**parameters)) for _ in range(2)]
        # Many uneven turns: over a few, a pooler may happen to give each the same session back.
        seen = {(turn, _session_of(links[turn])) for turn in [0, 0, 1] * 20}
    return not len(seen) == len({session for _, session in seen}) == len(links)


def _session_of(link: psycopg.Connection[Any]) -> int:
    [(process,)] = link.execute("SELECT pg_backend_pid()", prepare=False)
    return int(process)
