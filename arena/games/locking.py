from django.db.models import F, QuerySet

from arena.models import Game, Team
from common.db.compiled import Update, compiled, compiled_update


@compiled
def _locked(game_id: int) -> QuerySet[Game]:
    return Game.objects.select_for_update().filter(pk=game_id)


@compiled_update
def _revise_game(game_id: int) -> Update:
    return Game.objects.filter(pk=game_id), {"revision": F("revision") + 1}


@compiled_update
def _revise_team(team_id: int) -> Update:
    return Team.objects.filter(pk=team_id), {"revision": F("revision") + 1}


def lock_game(game_id: int) -> Game:
    """Read the game again, and hold off every other change to it until the transaction ends."""
    for game in _locked(game_id):
        return game
    raise Game.DoesNotExist


def announce(game: Game, *team_ids: int | None) -> None:
    """Make the teacher's screen, and these teams' pages, refresh at their next poll."""
    _revise_game(game.pk)
    for team_id in filter(None, set(team_ids)):
        _revise_team(team_id)


def announce_to_all(game: Game) -> None:
    announce(game)
    game.teams.update(revision=F("revision") + 1)
