"""The concept and model pages, open to anyone."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from arena.models import Seat
from arena.scenarios.registry import enabled_scenarios
from arena.web.sign_in.identity import identity_of
from pedagogy.cards import AXES, LessonCard, all_cards, concepts, decision_models, search
from pedagogy.situations.situation_sets import known_facts

LONGEST_QUERY = 100


@login_not_required
def index(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    found = search(query)
    shelves = [
        (title, [(card, AXES[card.axis]) for card in found if card.kind == kind])
        for kind, title in (("concept", _("Notions")), ("model", _("Modèles de décision")))
    ]
    context = {"query": query, "count": len(found), "shelves": shelves}
    return render(request, "learning/cards.html", context)


@login_not_required
def card_page(request: HttpRequest, kind: str, key: str) -> HttpResponse:
    cards = concepts() if kind == "concept" else decision_models()
    if not (card := cards.get(key)):
        raise Http404
    context = {
        "card": card,
        "model": card if card.kind == "model" else None,
        "axis": AXES[card.axis],
        "before": [concepts()[each] for each in card.prerequisites],
        "after": [
            each for each in all_cards() if card.kind == "concept" and key in each.prerequisites
        ],
    }
    return render(request, "learning/card.html", context | _own_company(request, card))


def seat_of_reader(request: HttpRequest) -> Seat | None:
    """In the reader's latest game, unless somebody else may have sat down at this browser."""
    identity = identity_of(request)
    if not identity or identity.is_paused:
        return None
    playing = identity.own_seat().filter(
        status=Seat.Status.ACTIVE, game__scenario__in=enabled_scenarios()
    )
    return playing.select_related("game", "team").first()


def _own_company(request: HttpRequest, card: LessonCard) -> dict[str, Any]:
    seat = seat_of_reader(request)
    if not seat or not seat.team:
        return {}
    facts = known_facts(seat.game, seat.team, seat.game.open_round)
    return {"own_seat": seat, "own_example": card.example_for(facts)}
