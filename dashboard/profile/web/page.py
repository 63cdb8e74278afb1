from collections import defaultdict
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_not_required
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from arena.models import Seat
from arena.scenarios.registry import enabled_scenarios
from arena.web.sign_in.identity import identity_of, keep_alive
from arena.web.visits import ask_who
from competition.ipg import Standing
from competition.models import Scoring
from competition.options import ranked_rounds
from dashboard.profile.web.attaching import learner_of, note_pupil
from pedagogy.cards import AXES, concepts
from pedagogy.grades.grading import mastery_of


class PlayedSeat(NamedTuple):
    seat: Seat
    standing: Standing | None
    companies: int


@login_not_required
def profile(request: HttpRequest) -> HttpResponse:
    """The profile of the pupil at this browser, or else of the account that is signed in."""
    identity, owned = identity_of(request), learner_of(request)
    seat = identity.own_seat().select_related("learner", "game").first() if identity else None
    context: dict[str, Any] = {"seat": seat, "game": seat and seat.game, "owned": owned}
    if owned:
        note_pupil(request)
    if owned and (not seat or seat.learner == owned):
        context |= _progress(owned.seats.all()) | {"learner": owned, "by_account": True}
    elif identity and seat:
        if question := ask_who(request, identity):
            return question
        # With a code or PIN that a teacher issued, nothing of the learner shows: only the seat.
        learner = seat.learner if seat.opens_profile and not identity.is_confined else None
        context |= _progress(identity.seats()) | {"learner": learner}
    else:
        return render(request, "profile/nobody.html")
    response = render(request, "profile/profile.html", context)
    if identity and seat and not identity.is_paused:
        keep_alive(request, response, identity)
    return response


def _progress(seats: QuerySet[Seat]) -> dict[str, Any]:
    mastery, cards = mastery_of(seats), concepts()
    return {
        "axes": [
            (
                label,
                mastery.axes[axis],
                [(card, mastery.concepts[key]) for key, card in cards.items() if card.axis == axis],
            )
            for axis, label in AXES.items()
        ],
        "met": sum(level is not None for level in mastery.concepts.values()),
        "concept_count": len(cards),
        "to_review": [(cards[key], mastery.concepts[key]) for key in mastery.to_review],
        "history": _history(seats),
    }


def _history(seats: QuerySet[Seat]) -> list[PlayedSeat]:
    playing = seats.filter(status=Seat.Status.ACTIVE, game__scenario__in=enabled_scenarios())
    newest_first = list(playing.select_related("game", "team").order_by("-pk"))
    by_round = defaultdict(list)
    for seat in newest_first:
        if not seat.game.in_practice:
            by_round[ranked_rounds(seat.game)].append(seat.game_id)
    shown = (Q(round__number=number, round__game__in=games) for number, games in by_round.items())
    latest = Scoring.objects.filter(reduce(or_, shown, Q(pk__in=[])))
    tables = {
        game_id: {row[0]: Standing(*row) for row in standings}
        for game_id, standings in latest.values_list("round__game_id", "standings")
    }
    return [
        PlayedSeat(seat, (table := tables.get(seat.game_id, {})).get(seat.team.key), len(table))
        for seat in newest_first
        if seat.team
    ]
