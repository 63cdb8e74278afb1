"""Whoever teaches one of a seminar's markets may open its pages, and reads names in theirs only."""

from functools import wraps
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from arena.games.seminars import markets_of
from arena.games.teaching import taught_games
from arena.models import Game, Seminar
from licensing.web.access import View, account_of


class Charge(NamedTuple):
    """A seminar, as one of its teachers has it."""

    seminar: Seminar
    markets: list[Game]
    own: list[Game]

    @property
    def slug(self) -> str:
        return self.seminar.slug

    @property
    def game(self) -> Game:
        """Through which they act on all the markets."""
        return self.own[0]

    @property
    def own_ids(self) -> list[int]:
        return [market.pk for market in self.own]

    @property
    def is_whole(self) -> bool:
        return len(self.own) == len(self.markets)


def seminar_view(view: View) -> View:
    """Turns a URL's `slug` into a `Charge`. Anybody else's seminar is not found."""

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **parameters: Any) -> HttpResponse:
        taught = taught_games(account_of(request)).filter(seminar__slug=slug)
        own = {x.pk: x for x in taught.select_related("seminar").order_by("market_number")}
        if not (game := next(iter(own.values()), None)) or not game.seminar:
            raise Http404
        markets = [own.get(market.pk, market) for market in markets_of(game)]
        return view(request, Charge(game.seminar, markets, list(own.values())), **parameters)

    return guarded


def render_page(request: HttpRequest, charge: Charge, name: str, **context: Any) -> HttpResponse:
    shell = {"charge": charge, "seminar": charge.seminar, "game": charge.game}
    return render(request, f"teacher/seminars/{name}.html", shell | context)
