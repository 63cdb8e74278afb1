"""A game's world, for its teacher: choosing it, and reading it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from arena.economy.world import portray
from arena.engine.market.clues import clues_heard
from arena.games.offers import ScenarioOffer
from arena.games.teaching import taught_games
from arena.games.worlds import others_still_playing
from arena.models import Game
from arena.web.economy.screens import economy_rules
from arena.web.teachers import game_view
from common.wording import shown_date
from licensing.models import User
from licensing.web.access import account_of

LATEST_GAMES = 40


def games_with_a_world(teacher: User, offer: ScenarioOffer) -> dict[str, Game]:
    """By slug: the teacher's latest games on this scenario, or on this variant of it."""
    drawn = taught_games(teacher).filter(scenario=offer.manifest.key, world__isnull=False)
    latest = drawn.filter(market_number=1).order_by("-created_at")[:LATEST_GAMES]
    return {game.slug: game for game in latest if game.scenario_title == offer.title}


def world_field(earlier: dict[str, Game]) -> forms.ChoiceField:
    def dated(game: Game) -> str:
        created = shown_date(game.created_at, "short", game.time_zone)
        return _("Celui de «\u00a0%(game)s\u00a0» (%(date)s)") % {"game": game, "date": created}

    return forms.ChoiceField(
        label=_("Monde"),
        choices=[
            ("new", _("Un nouveau monde, tiré au sort")),
            ("reference", _("Le monde de référence, toujours le même")),
            *((slug, dated(game)) for slug, game in earlier.items()),
        ],
        required=False,
        help_text=_(
            "Il fixe les attentes des clients et les coûts, donc la bonne stratégie. "
            "Les élèves d’une partie déjà finie connaissent le leur."
        ),
        error_messages={
            "invalid_choice": _("Ce monde n’est plus disponible. Choisissez-en un autre.")
        },
    )


@game_view
def world(request: HttpRequest, game: Game) -> HttpResponse:
    setup, others = economy_rules(game).setup, others_still_playing(game)
    own = list(others.filter(pk__in=taught_games(account_of(request))))
    context = {
        "game": game,
        "world": portray(setup),
        "clues": clues_heard(setup, game.round_count),
        "shared_with": own,
        "is_shared": bool(own) or others.exists(),
    }
    return render(request, "teacher/setup/world.html", context)
