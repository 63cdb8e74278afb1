from django.db.models import F

from arena.games.plain_sql import raise_revision, read_locked_game
from arena.models import Game, Team


def lock_game(game_id: int) -> Game:
    """Read the game again, and hold off every other change to it, and to its seminar's other
    markets, until the transaction ends."""
    if game := read_locked_game(game_id):
        return game
    raise Game.DoesNotExist


def announce(game: Game, *team_ids: int | None) -> None:
    """Make the teacher's screen, and these teams' pages, refresh at their next poll."""
    raise_revision(Game, game.pk)
    for team_id in filter(None, set(team_ids)):
        raise_revision(Team, team_id)


def announce_to_all(game: Game) -> None:
    announce(game)
    game.teams.update(revision=F("revision") + 1)
