"""What every page of the game shares: making a move, and the bar of the agency's state."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.rounds.drafts import Stamp, submit_decision
from arena.models import Game, Seat
from arena.scenarios.formulas import typeset
from arena.scenarios.minuit import live
from arena.scenarios.minuit.clock import HOUR
from arena.scenarios.minuit.manifest import KEY
from arena.scenarios.minuit.rules import books, missions, poach_duel, work
from arena.scenarios.minuit.rules.state import Agency, Moment, Town
from arena.scenarios.minuit.rules.tables import DAY, Tables
from arena.scenarios.minuit.today import Today
from arena.scenarios.minuit.web.sent import Sent
from arena.web.visits import View, Visit, render_tab, team_view
from common.refusals import RefusedError
from common.web.htmx import htmx_of

PLACES = {
    "agency": gettext_lazy("Accueil"),
    "troupe": gettext_lazy("Troupe"),
    "city": gettext_lazy("Ville"),
    "contracts": gettext_lazy("Contrats"),
    "duel": gettext_lazy("Passe"),
    "zip": gettext_lazy("Coaching"),
    "bank": gettext_lazy("Banque"),
    "trials": gettext_lazy("Épreuves"),
    "missions": gettext_lazy("Missions"),
    "poaching": gettext_lazy("Débauchage"),
    "prestige": gettext_lazy("Prestige"),
}
Handler = Callable[[Seat, Sent], str]
Context = dict[str, Any]


class Screen(NamedTuple):
    visit: Visit
    today: Today
    now: Moment
    agency: Agency
    asked: Sent  # The address's query.
    just_moved: str  # The move that this page answers, if any.

    @property
    def tables(self) -> Tables:
        return self.now.tables

    def town(self) -> Town:
        return live.read_town(self.today)


def is_minuit(game: Game) -> bool:
    return game.scenario == KEY


def own(move: Callable[[Moment, Agency, Sent], str], *, in_bout: bool = False) -> Handler:
    return lambda seat, sent: live.play(
        seat, lambda n, a: move(n, a, sent), day=sent.optional("day"), in_bout=in_bout
    )


def _skip(seat: Seat, sent: Sent) -> str:
    if not seat.game.is_solo:
        raise RefusedError(_("Seul votre professeur règle l’horloge."))
    live.skip_hours(seat.game_id, sent.number("hour"), min(DAY, sent.number("hours")))
    return ""


def _end_day(seat: Seat, sent: Sent) -> str:
    assert seat.team_id
    submit_decision(seat, Stamp(sent.number("day"), seat.team_id, 0, ""), {})
    return "" if seat.game.is_solo else _("Votre professeur sait que vous avez fini.")


_EVERYWHERE: Mapping[str, Handler] = {
    "collect": own(lambda now, agency, sent: work.collect(now, agency)),
    "claim": own(lambda now, agency, sent: missions.claim(now, agency, sent.number("mission"))),
    "skip": _skip,
    "end_day": _end_day,
}


def screen(place: str, **moves: Handler) -> Callable[[Callable[..., tuple[str, Context]]], View]:
    """A page that takes these moves by POST. Its view returns a template's name and context."""
    handlers = {**_EVERYWHERE, **moves}

    def decorate(view: Callable[..., tuple[str, Context]]) -> View:
        @team_view
        @wraps(view)
        def page(request: HttpRequest, visit: Visit, **parameters: Any) -> HttpResponse:
            game, flash = visit.game, None
            if not is_minuit(game):
                raise Http404
            shown_day = Sent(request.POST).optional("day") or game.open_round
            if request.method == "POST":
                flash = _make_move(handlers, visit.pupil, Sent(request.POST))
                game.refresh_from_db(fields=["open_round"])
                visit.team.refresh_from_db(fields=["revision"])
            has_ended = game.open_round != shown_day or "depuis" in request.GET
            if game.is_finished or (has_ended and game.closed_rounds):
                return redirect("minuit:results", game.slug)
            asked = _query_with_squad(request)
            if flash and not htmx_of(request):
                if flash[1]:
                    getattr(messages, flash[0])(request, flash[1])
                return redirect(f"{request.path}?{asked.urlencode()}" if asked else request.path)
            today, agency = live.look(game, visit.team)
            now, just_moved = today.moment(visit.seat), request.POST.get("move", "")
            shown = Screen(visit, today, now, agency, Sent(asked), just_moved)
            template, context = view(shown, **parameters)
            typed = request.POST.get("cells", "") if flash and flash[0] == "error" else ""
            context |= {"flash": flash, "typed": typed, **_bar(shown, place)}
            return render_tab(
                request, visit, f"minuit/screens/{template}.html", "minuit:agency", context
            )

        return page

    return decorate


def _query_with_squad(request: HttpRequest) -> QueryDict:
    """The address holds the ticked squad, so that it outlives a redraw, a refusal or a reload."""
    asked = request.GET.copy()
    if "picked" in request.POST:
        for name in "picked", "artist":
            asked.setlist(name, request.POST.getlist(name))
    return asked


def _make_move(handlers: Mapping[str, Handler], seat: Seat, sent: Sent) -> tuple[str, str]:
    """A tone and a message."""
    try:
        if not (handler := handlers.get(sent.text("move"))):
            raise RefusedError(_("Cette action n’existe pas sur cette page."))
        return "success", typeset(handler(seat, sent))
    except RefusedError as refusal:
        return "error", typeset(str(refusal))


def _bar(shown: Screen, place: str) -> Context:
    today, agency, tables = shown.today, shown.agency, shown.tables
    boss, slug, key = books.boss_level(tables, agency), shown.visit.game.slug, shown.visit.team.key
    pending = [poach for poach in today.world.poaches if not poach.verdict]
    threats = [
        p for p in pending if p.defender == key and not poach_duel.is_done(tables, p.defence)
    ]
    offers = [p for p in pending if p.attacker == key and not poach_duel.is_done(tables, p.attack)]
    badges = {"missions": len(missions.claimable(agency)), "poaching": len(threats + offers)}
    minute = today.reading.minute
    return {
        "tables": tables,
        "agency": agency,
        "today": today,
        "now": shown.now,
        "hour_of_day": int(minute // HOUR),
        "next_hour_in": round((HOUR - minute % HOUR) * today.controls.pace / HOUR + 1),
        "cash": books.cash(agency),
        "boss": boss,
        "next_boss": books.boss_threshold(tables, boss + 1),
        "threats": [(poach, hours_left(today, poach.deadline)) for poach in threats],
        "place": place,
        "places": [
            (name, label, reverse(f"minuit:{name}", args=[slug]), badges.get(name, 0))
            for name, label in PLACES.items()
            if name != "poaching" or today.controls.allows_poaching
        ],
    }


def hours_left(today: Today, deadline: int) -> int:
    return max(0, -int((today.reading.watch - deadline) // HOUR))
