"""Opening the ratings, giving them and closing them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from arena.games.locking import announce_to_all, lock_game
from arena.games.seminars import in_every_market
from arena.models import Game, Seat, Team
from common.refusals import RefusedError
from dashboard.peers.models import Rating, Standing, Survey
from dashboard.peers.options import peer_options
from dashboard.peers.webpa import TeamRatings


class RatedTeam(NamedTuple):
    team: Team
    names: dict[int, str]  # By seat.
    ratings: TeamRatings
    factors: dict[int, float | None]


def survey_of(game: Game) -> Survey | None:
    return Survey.objects.filter(game=game).first()


def is_open(game: Game) -> bool:
    opened = Survey.objects.filter(game=game, is_closed=False)
    return peer_options(game).peer_ratings and opened.exists()


def teammates(seat: Seat) -> QuerySet[Seat]:
    """The pupil included."""
    return Seat.objects.filter(team=seat.team_id or 0, status=Seat.Status.ACTIVE)


@in_every_market
def open_ratings(game: Game) -> None:
    if game.in_practice:
        raise RefusedError(_("Terminez d’abord le tour d’essai."))
    survey, __ = Survey.objects.get_or_create(game=game)
    if survey.is_final:
        raise RefusedError(
            _(
                "Les notes ont été publiées\u00a0: en comparant deux coefficients, un élève "
                "saurait ce qu’un coéquipier lui a donné."
            )
        )
    Survey.objects.filter(game=game).update(is_closed=False)
    Standing.objects.filter(seat__game=game).delete()
    announce_to_all(game)


@transaction.atomic
def give_ratings(seat: Seat, points: Mapping[int, int]) -> None:
    """By teammate's seat. They replace all those that the pupil gave before."""
    if not is_open(lock_game(seat.game_id)):
        raise RefusedError(
            _("Les évaluations ne sont pas ouvertes\u00a0: rien n’a été enregistré.")
        )
    members = teammates(Seat.objects.get(pk=seat.pk)).values_list("pk", flat=True)
    if set(members) != set(points):
        raise RefusedError(_("Votre équipe vient de changer\u00a0: évaluez chacun de ses membres."))
    if not any(points.values()):
        raise RefusedError(_("Donnez au moins un point à quelqu’un."))
    seat.given_ratings.all().delete()
    Rating.objects.bulk_create(Rating(rater=seat, rated_id=k, points=n) for k, n in points.items())


@in_every_market
def close_ratings(game: Game) -> None:
    if not is_open(game):
        return
    Standing.objects.bulk_create(
        Standing(seat_id=seat, team=rated.team, factor=factor)
        for rated in rated_teams(game, is_closed=False)
        for seat, factor in rated.factors.items()
    )
    Survey.objects.filter(game=game).update(is_closed=True)
    announce_to_all(game)


def make_final(game: Game) -> None:
    """When marks are published."""
    if peer_options(game).peer_ratings and game.published_marks.exists():
        Survey.objects.filter(game=game, is_closed=True).update(is_final=True)


def rated_teams(game: Game, *, is_closed: bool) -> list[RatedTeam]:
    """As they stood at the closing, or else as they stand."""
    given: dict[int, dict[int, int]] = defaultdict(dict)
    ratings = Rating.objects.filter(rater__game=game).order_by("rater", "rated")
    for rater, rated, points in ratings.values_list("rater", "rated", "points"):
        given[rater][rated] = points
    if is_closed:
        seats = game.seats.values_list("pk", "name", "peer_standing__team", "peer_standing__factor")
    else:
        active = game.seats.filter(status=Seat.Status.ACTIVE)
        seats = active.values_list("pk", "name", "team", "peer_standing__factor")
    names: dict[int | None, dict[int, str]] = defaultdict(dict)
    frozen = {}
    for seat, name, team_id, factor in seats:
        names[team_id][seat], frozen[seat] = name, factor
    teams = []
    for team in game.teams.filter(pk__in=[pk for pk in names if pk]):
        rated_team = TeamRatings(members := names[team.pk], given)
        factors = {k: frozen[k] if is_closed else rated_team.factor(k) for k in members}
        teams.append(RatedTeam(team, members, rated_team, factors))
    return teams
