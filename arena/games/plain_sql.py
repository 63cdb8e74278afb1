"""The statements that every pupil runs in every round. The ORM would take longer to build each of
them than the database takes to run it. Every other query in the product goes through the ORM."""

from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import BooleanField, DateTimeField, Field, Model

from arena.models import Game, Seat, Team, Turn
from common.db.fields import read_stored

Row = TypeVar("Row", bound=Model)


class _Columns(Generic[Row]):
    """A model's columns in a statement's result. The `deferred` ones are fetched on demand."""

    def __init__(self, model: type[Row], deferred: Collection[str] = ()) -> None:
        fields = [each for each in model._meta.concrete_fields if each.name not in deferred]
        self.model, self.names = model, [field.attname for field in fields]
        self.sql = ", ".join(f'{model._meta.db_table}."{field.column}"' for field in fields)
        self.readers = [(n, read) for n, field in enumerate(fields) if (read := _reader(field))]

    def take(self, row: list[Any]) -> Row | None:
        """Removes these columns from the start of `row`."""
        values = row[: len(self.names)]
        del row[: len(self.names)]
        if values[0] is None:
            return None
        for index, read in self.readers:
            values[index] = None if values[index] is None else read(values[index])
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)


def _reader(field: "Field[Any, Any]") -> Callable[[Any], Any] | None:
    if isinstance(field, BooleanField):
        return bool
    if isinstance(field, DateTimeField):
        return _in_utc
    return getattr(field, "from_db_value", None)


def _in_utc(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)  # SQLite stores no zone.


_SEAT, _GAME, _TEAM = _Columns(Seat), _Columns(Game), _Columns(Team)
_TURN = _Columns(Turn, deferred=("opening", "played", "facts", "measures", "details"))
_FROM_SEAT = """
    FROM arena_seat
    JOIN arena_game ON arena_game.id = arena_seat.game_id
    LEFT JOIN arena_team ON arena_team.id = arena_seat.team_id
    LEFT JOIN arena_turn
        ON arena_turn.team_id = arena_team.id AND arena_turn.number = arena_game.open_round
    WHERE arena_seat.id = %(seat)s
"""
_READ_SEAT = f"SELECT {_SEAT.sql}, {_GAME.sql}, {_TEAM.sql}, {_TURN.sql} {_FROM_SEAT}"
_POLL = f"""
    SELECT scenario, open_round, status, arena_seat.team_id, arena_team.revision, draft_version
    {_FROM_SEAT} AND key_version = %(key_version)s
"""
# Always in one order, so that changes which start from two markets cannot wait for each other.
_LOCK_WITH_SISTERS = """
    OR seminar_id = (SELECT seminar_id FROM arena_game WHERE id = %(game)s) ORDER BY id FOR UPDATE
"""
_HISTORY = """
    SELECT arena_turn.id, source, world, opening, played, facts, details
    FROM arena_turn JOIN arena_round ON arena_round.id = round_id
    WHERE team_id = %(team)s ORDER BY arena_turn.number
"""
_WRITE_DRAFT = """
    UPDATE arena_turn SET draft = %(draft)s, draft_version = %(draft_version)s,
        draft_page = %(draft_page)s, setters = %(setters)s, acts = %(acts)s, author = %(author)s,
        submitted_at = %(submitted_at)s
    WHERE id = %(id)s
"""
_DRAFT_FIELDS = [f for f in Turn._meta.concrete_fields if f"%({f.name})s" in _WRITE_DRAFT]


def read_seat(seat_id: int) -> Seat | None:
    """With its game, its team and that team's `open_turn`."""
    if not (row := list(_row(_READ_SEAT, seat=seat_id))):
        return None
    seat, game, team, turn = _SEAT.take(row), _GAME.take(row), _TEAM.take(row), _TURN.take(row)
    assert seat and game
    seat.game, seat.team = game, team
    if team:
        team.game, team.loaded_turn = game, turn
    return seat


def poll(seat_id: int, key_version: int) -> Sequence[Any]:
    """The scenario, open round, seat's status, team, team's revision and draft's version."""
    return _row(_POLL, seat=seat_id, key_version=key_version)


def read_locked_game(game_id: int) -> Game | None:
    # SQLite has no row locks: each transaction holds the whole database.
    clause = _LOCK_WITH_SISTERS if connection.features.has_select_for_update else ""
    rows = _run(f"SELECT {_GAME.sql} FROM arena_game WHERE id = %(game)s {clause}", game=game_id)
    return next((_GAME.take(list(row)) for row in rows if row[0] == game_id), None)


def read_history(team_id: int) -> list[tuple[Any, ...]]:
    """Each turn's key, source, world, opening, decision played, facts and details."""
    rows = _run(_HISTORY, team=team_id)
    return [(key, source, *map(read_stored, stored)) for key, source, *stored in rows]


def write_draft(turn: Turn) -> None:
    values = {f.name: f.get_db_prep_save(getattr(turn, f.name), connection) for f in _DRAFT_FIELDS}
    _run(_WRITE_DRAFT, **values)


def raise_revision(model: type[Game] | type[Team], key: int) -> None:
    _run(f"UPDATE {model._meta.db_table} SET revision = revision + 1 WHERE id = %(key)s", key=key)


def add_attendance(seat_id: int, rounds: int) -> None:
    sql = "UPDATE arena_seat SET attendance = attendance | %(rounds)s WHERE id = %(seat)s"
    _run(sql, rounds=rounds, seat=seat_id)


def _row(sql: str, **parameters: Any) -> Sequence[Any]:
    """The first, or an empty one."""
    return next(iter(_run(sql, **parameters)), ())


def _run(sql: str, **parameters: Any) -> list[Sequence[Any]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []
