import time

from django.db import connection
from django.db.models import F

from arena.models import Game, Team


def lock_game(game_id: int) -> Game:
    """Read the game again, and hold off every other change to it until the transaction ends."""
    return Game.objects.select_for_update().get(pk=game_id)


def announce(game: Game, *team_ids: int | None) -> None:
    """Make the teacher's screen, and these teams' pages, refresh at their next poll."""
    Game.objects.filter(pk=game.pk).update(revision=F("revision") + 1)
    if teams := [pk for pk in team_ids if pk]:
        Team.objects.filter(pk__in=teams).update(revision=F("revision") + 1)


def announce_to_all(game: Game) -> None:
    announce(game)
    game.teams.update(revision=F("revision") + 1)


def let_others_write() -> None:
    """Between transactions in a row: SQLite's waiting writers only poll for the lock."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(0.025)
