"""Playing an event card."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html_join
from django.utils.translation import gettext as _

from arena.games.rounds.event_cards import deck_of, play_card, take_back_card
from arena.models import Game
from arena.web.teachers import game_view
from common.web.refusals import refusal_as_message
from licensing.web.access import account_of


@game_view
def events(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    if request.method == "POST":
        act = take_back_card if "take_back" in request.POST else play_card
        key, company = request.POST.get("event", ""), request.POST.get("company") or None
        with refusal_as_message(request):
            act(game.pk, number, key, company, account_of(request).name)
        return redirect("teacher:events", game.slug, number)
    deck = deck_of(game)
    if not deck or number != game.open_round:
        return redirect("teacher:game", game.slug)
    teams = {team.key: team for team in game.teams.all()}
    cards = game.rounds.values_list("cards", flat=True).get(number=number)
    context = {
        "game": game,
        "team_options": format_html_join(
            "", '<option value="{}">{}</option>', [("", _("Équipe…")), *teams.items()]
        ),
        "played": [
            (key, deck[key], teams.get(company))
            for key, company in cards
            if company is None or company in teams
        ],
        "decks": [
            (title, {key: event for key, event in deck.items() if event.scope == scope})
            for scope, title in (
                ("market", _("Sur tout le marché")),
                ("company", _("Sur une équipe")),
            )
        ],
    }
    return render(request, "teacher/lesson/events.html", context)
