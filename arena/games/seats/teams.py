"""Naming teams, and fitting their number to the pupils who came."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from arena.games.locking import announce, announce_to_all, lock_game
from arena.games.opening import MAX_TEAMS, MIN_COMPANIES, found_companies
from arena.games.seats.branding import dress_newcomer, names_of
from arena.games.seats.claims import register_of
from arena.games.seats.lineups import expected_by_team
from arena.models import Game, Seat, Team
from common.names import folded
from common.refusals import RefusedError


@transaction.atomic
def add_team(game_id: int) -> Team:
    game = _lock_before_first_close(game_id)
    teams = list(game.teams.all())
    taken = {team.number for team in teams}
    free = [number for number in range(1, MAX_TEAMS + 1) if number not in taken]
    if not free:
        raise RefusedError(
            _("Une partie compte %(max_teams)s équipes au plus.") % {"max_teams": MAX_TEAMS}
        )
    team = Team(game=game, number=free[0])
    dress_newcomer(team, teams)
    found_companies(game, game.rounds.get(number=1), [team])
    announce(game)
    return team


@transaction.atomic
def remove_empty_teams(game_id: int, given_up: Collection[int] = ()) -> None:
    """A team planned for pupils who have not come stays, unless its number is in `given_up`."""
    game = _lock_before_first_close(game_id)
    teams = list(game.teams.all())
    manned = set(game.seats.filter(status=Seat.Status.ACTIVE).values_list("team_id", flat=True))
    expected = expected_by_team(game, register_of(game))
    empty = {
        team.key: team.pk
        for team in teams
        if not team.is_bot and team.pk not in manned
        if team.pk not in expected or team.number in given_up
    }
    if not manned:
        raise RefusedError(_("Aucun élève n’est encore arrivé."))
    if len(teams) - len(empty) < MIN_COMPANIES:
        raise RefusedError(_("Il faut garder au moins deux entreprises sur le marché."))
    Team.objects.filter(pk__in=empty.values()).delete()
    first = game.rounds.get(number=1)  # Or its cards would strike a team added under that number.
    first.cards = [[event, company] for event, company in first.cards if company not in empty]
    first.save(update_fields=["cards"])
    announce(game, *manned)


@transaction.atomic
def rename_team(game_id: int, number: int, name: str) -> None:
    game = lock_game(game_id)
    if folded(name) in names_of(list(game.teams.exclude(number=number))):
        raise RefusedError(
            _("Une autre entreprise s’appelle déjà «\u00a0%(name)s\u00a0».") % {"name": name}
        )
    game.teams.human().filter(number=number).update(name=name, wished_name="", refused_name="")
    announce_to_all(game)


def _lock_before_first_close(game_id: int) -> Game:
    game = lock_game(game_id)
    if game.closed_rounds or game.is_reopened:
        raise RefusedError(_("Le nombre d’équipes ne change plus après le premier tour."))
    return game
