"""Poaching, as it is reported: in a team's results and debriefs, and on the teacher's pages."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from arena.models import Game, Team, Turn
from arena.scenarios.minuit.rules.midnight import PoachOffer, offers_of_the_day
from arena.scenarios.minuit.today import Today
from arena.scenarios.minuit.web.screens import Context, is_minuit

# As the attacker reads it, then the defender.
VERDICTS = {
    "": (_("En attente du verdict"), _("En attente du verdict")),
    "taken": (_("Offre acceptée"), _("Artiste perdu")),
    "forfeit": (_("Offre acceptée, par forfait"), _("Artiste perdu par forfait")),
    "kept": (_("Offre déclinée"), _("Artiste gardé")),
    "abandoned": (
        _("Passe inachevée\u00a0: offre caduque"),
        _("Artiste gardé\u00a0: le rival a renoncé"),
    ),
    "cancelled": (_("Annulée, prime rendue"), _("Offre annulée")),
}


class Told(NamedTuple):
    team: str
    rival: str
    offer: PoachOffer

    @property
    def verdict(self) -> str:
        return str(VERDICTS[self.offer.verdict][not self.offer.is_made])

    @property
    def has_moved(self) -> bool:
        return self.offer.verdict in ("taken", "forfeit")


def _told(game: Game, days: Iterable[int], team: Team | None = None) -> list[Told]:
    turns = Turn.objects.filter(team__game=game, number__in=days).order_by("number", "team__number")
    rows = (turns.filter(team=team) if team else turns).values_list("team__name", "details")
    offers = [
        (name, PoachOffer(*each)) for name, details in rows for each in details.get("offers", ())
    ]
    names = {each.key: each.name for each in game.teams.all()} if offers else {}
    return [Told(name, names.get(offer.rival, ""), offer) for name, offer in offers]


def day_panel(page: Any) -> Context | None:
    game = page["game"]
    offers = _told(game, [page["number"]], page["team"]) if is_minuit(game) else []
    return {"offers": offers} if offers else None


def game_panel(page: Any) -> Context | None:
    game = page["game"]
    offers = _told(game, range(1, game.open_round), page["team"]) if is_minuit(game) else []
    decided = [each for each in offers if each.offer.verdict]
    return {"offers": decided} if decided else None


def teacher_panel(page: Any) -> Context | None:
    game = page["game"]
    offers = _told(game, [page["number"]]) if is_minuit(game) else []
    made = [each for each in offers if each.offer.is_made]
    return {"offers": made} if made else None


def class_panel(page: Any) -> Context | None:
    """Totals alone: it is projected, and an attacker who was not detected stays unknown."""
    if not (panel := teacher_panel(page)):
        return None
    offers = panel["offers"]
    return {
        "made": len(offers),
        "moved": sum(each.has_moved for each in offers),
        "waiting": sum(not each.offer.verdict for each in offers),
        "fees": sum(each.offer.fee for each in offers if each.offer.verdict != "cancelled"),
    }


def live_panel(page: Any) -> Context | None:
    game = page["game"]
    if not is_minuit(game) or game.is_finished:
        return None
    world = Today.of(game).world
    names = {team.key: team.name for team in game.teams.all()} if world.poaches else {}
    offers = [
        Told(name, names.get(offer.rival, ""), offer)
        for key, name in names.items()
        for offer in offers_of_the_day(world, key, game.open_round)
        if offer.is_made
    ]
    return {"offers": offers} if offers else None
