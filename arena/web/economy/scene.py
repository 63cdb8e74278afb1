"""The scene on a page: what its parts say, and where they lead."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.economy.company.scene import Scene, scene_of
from arena.economy.portfolio.presence import presence_of
from arena.economy.standpoint import standpoint
from arena.models import Game
from arena.scenarios.economy import EconomyRules
from arena.web.economy.screens import economy_rules, is_being_decided
from arena.web.visits import Visit, team_view
from common.languages import language, ngettext
from common.numbers import euros, number, percent
from common.wording import counted


class Part(NamedTuple):
    icon: str
    levers: tuple[str, ...]  # It leads to the first that is open.
    statement: str = ""  # Or else to this statement, or to the results.


PARTS = {
    "machines": Part("cog", ("machines", "maintenance", "production"), "bilan"),
    "premises": Part("wrench", ("maintenance",)),
    "people": Part("users", ("hiring", "pay"), "resultat"),
    "stock": Part("package", ("production",), "bilan"),
    "sales": Part("shopping-bag", ("price",)),
    "turned_away": Part("user-round-x", ("production", "hiring", "price")),
    "abroad": Part("plane", ()),
    "bills": Part("receipt-text", ("factoring", "discounting"), "bilan"),
    "bank": Part("landmark", ("borrowing",), "bilan"),
}
PLACES = {
    "making": "scenes/workshop.html",
    "resale": "scenes/store.html",
    "services": "scenes/office.html",
}


def scene_context(game: Game, facts: Mapping[str, float]) -> dict[str, Any]:
    """What `scenes/base.html` draws from."""
    rules, scenery = economy_rules(game), game.manifest.scenery
    scene, trade = scene_of(rules.setup, facts), rules.economy.trade
    # A teacher's copy may sell something else.
    is_original = game.scenario_title == game.manifest.title
    return {
        "scene": scene,
        "scene_template": scenery.places.get(trade) or PLACES[trade],
        "scene_product": scenery.product if is_original else "",
        "scene_texts": _texts(rules, scene, game.story_language),
        "sprite": static("scenes.svg"),
    }


def results_panel(page: Any) -> dict[str, Any] | None:
    """Rounds closed by the first release did not count their machines."""
    facts = page["facts"]
    return scene_context(page["game"], facts) if "installed_capacity" in facts else None


def _texts(rules: EconomyRules, scene: Scene, story_language: str) -> dict[str, str]:
    facts, noun, texts = scene.facts, rules.noun, {}

    def units(key: str) -> str:
        if story_language != language():
            return counted(facts[key], "unité", "unités")
        return counted(facts[key], noun.singular, noun.plural)

    wear = {"lost": percent(1 - facts["availability"], 0) if scene.is_worn else ""}
    if rules.economy.trade == "making":
        texts["machines"] = (
            ngettext(
                "%(num)s machine, à l’arrêt %(lost)s du temps",
                "%(num)s machines, à l’arrêt %(lost)s du temps",
                scene.machines,
            )
            if scene.is_worn
            else ngettext(
                "%(num)s machine en bon état", "%(num)s machines en bon état", scene.machines
            )
        ) % {"num": scene.machines, **wear}
        for load in filter(lambda each: each.is_bottleneck, scene.loads):
            texts["machines"] += ". " + _("Le goulot, %(name)s, est chargé à %(share)s") % {
                "name": load.name,
                "share": percent(load.share, 0),
            }
    elif scene.is_worn:
        texts["premises"] = _("Locaux usés\u00a0: %(lost)s de capacité en moins") % wear
    staff = int(facts["headcount"])
    texts["people"] = (
        ngettext("%(num)s salarié, moral en berne", "%(num)s salariés, moral en berne", staff)
        if scene.is_gloomy
        else ngettext("%(num)s salarié", "%(num)s salariés", staff)
    ) % {"num": number(staff)}
    if rules.economy.holds_stock:
        texts["stock"] = _("En stock\u00a0: %(units)s") % {"units": units("stock_units")}
    if "billable_rate" in facts:
        texts["sales"] = _(
            "Ventes\u00a0: %(units)s. Locaux occupés à %(premises)s, équipe à %(staff)s"
        ) % {
            "units": units("sold"),
            "premises": percent(facts.get("occupancy", 0), 0),
            "staff": percent(facts["billable_rate"], 0),
        }
    elif facts["sold"]:
        texts["sales"] = _("Ventes\u00a0: %(units)s") % {"units": units("sold")}
    if scene.abroad:
        exports = euros(facts["export_revenue"])
        texts["abroad"] = _("Ventes à l’étranger\u00a0: %(amount)s") % {"amount": exports}
    if facts["unmet"]:
        texts["turned_away"] = _("Ventes manquées\u00a0: %(units)s") % {"units": units("unmet")}
    if scene.bills:
        texts["bills"] = _("Vos clients vous doivent %(amount)s") % {
            "amount": euros(facts["receivables"])
        }
    if scene.is_in_crisis:
        bank = _("Trésorerie\u00a0: %(amount)s. La banque a dû vous secourir")
    elif facts["net_cash"] < 0:
        bank = _("Trésorerie\u00a0: %(amount)s. Vous êtes à découvert")
    else:
        bank = _("Trésorerie\u00a0: %(amount)s")
    return texts | {"bank": bank % {"amount": euros(facts["net_cash"])}}


@team_view
def follow_part(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A part of the open round's scene leads to its lever; of a closed round's, to its figure."""
    game, part = visit.game, PARTS.get(request.GET.get("voir", ""))
    setup = economy_rules(game).setup
    idle = presence_of(setup, standpoint(game, visit.team).outlook.company).idle
    controls = {x.key: x.name for x in reversed(setup.open_controls) if x.name not in idle}
    if not part:
        return redirect("play:company", game.slug)
    closed = request.GET.get("tour", "")
    lever = next((controls[key] for key in part.levers if key in controls), None)
    if lever and not closed and is_being_decided(game):
        field = f"lever-{lever.replace('.', '-')}"
        return redirect(reverse("play:decide", args=[game.slug], fragment=field))
    query = {"tour": closed} if closed else None
    if part.statement:
        return redirect(reverse("play:statement", args=[game.slug, part.statement], query=query))
    page = "play:sales" if setup.home else "play:results"
    return redirect(reverse(page, args=[game.slug], query=query))
