"""A game's world in words: for its teacher from the start, and for its pupils at the end."""

from collections.abc import Mapping
from math import log, log2
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arena.economy.portfolio.presence import markets_in_reach
from arena.engine.inputs.families import DrawnWorld, Trait
from arena.engine.inputs.setup import Setup
from arena.engine.market.clues import can_answer
from arena.engine.market.studies import looming_odds
from common.numbers import number, percent

FAMILY_NAMES = {
    "volume": _("Volume"),
    "premium": _("Haut de gamme"),
    "quality": _("Qualité"),
    "loyalty": _("Fidélité"),
    "export": _("Export"),
}
_FAMILIES = {
    "volume": _("C’est un monde de volume\u00a0: le prix décide de l’achat."),
    "premium": _("C’est un monde haut de gamme\u00a0: le prix arrête peu les clients."),
    "quality": _("C’est un monde de qualité\u00a0: les clients vont à la meilleure offre."),
    "loyalty": _("C’est un monde de fidélité\u00a0: un client servi revient."),
    "export": _("C’est un monde d’export\u00a0: les clients sont surtout à l’étranger."),
}
_ANSWERS = {
    "volume": _("On y gagne avec un prix bas et de grandes quantités, si la capacité suit."),
    "premium": _("On y gagne avec un prix élevé, quitte à vendre moins."),
    "quality": _("On y gagne en dépensant tôt pour la qualité, puis en la faisant payer."),
    "loyalty": _("On y gagne en attirant tôt les clients, puis en les servant tous."),
    "export": _("On y gagne en ouvrant tôt les marchés étrangers, dès que le niveau le permet."),
}
_QUALITY_IS_CLOSED = _(
    "À ce niveau, la qualité ne se décide pas : le prix et le volume départagent."
)
_EXPORT_IS_CLOSED = _("À ce niveau, on n’exporte pas : tout se joue sur le marché d’origine.")
# What a company has to find out, then what it reads in its own books.
_HIDDEN = {
    "willingness": _("Prix accepté"),
    "price_sensitivity": _("Sensibilité au prix"),
    "quality": _("Goût de la qualité"),
    "loyalty": _("Fidélité"),
    "marketing": _("Effet de la publicité"),
    "image": _("Effet de l’image RSE"),
    "size": _("Taille du marché"),
    "abroad": _("Taille des marchés étrangers"),
    "peak": _("Pic de saison"),
}
TRAIT_NAMES = _HIDDEN | {
    "price_level": _("Niveau des prix et des coûts"),
    "variable_costs": _("Coûts variables"),
    "overheads": _("Frais de structure"),
    "wages": _("Salaires"),
    "headcount": _("Effectif de départ"),
    "capacity": _("Capacité de départ"),
    "machine_cost": _("Prix d’une machine"),
    "payment_days": _("Délais de paiement des clients"),
    "economies": _("Économies d’échelle"),
}
MOST_MARKED = 3


class Portrayal(NamedTuple):
    drawn: DrawnWorld
    sentences: tuple[str, ...]  # What it is, what sets it apart, and what wins there.
    figures: list[tuple[str, float]]  # Each multiplier that is not 1, with its name.
    looming: list[tuple[str, float]]  # Each event's title, with its chance in a round.


def portray(setup: Setup) -> Portrayal | None:
    """None in the reference world."""
    if not (world := setup.world):
        return None
    economy = setup.economy
    figures = named_traits(world.figures)
    figures += [
        (gettext("Clientèle «\u00a0%(name)s\u00a0»") % {"name": economy.segments[key].name}, size)
        for key, size in world.segments.items()
    ]
    answer = _ANSWERS[world.family]
    if world.family == "quality" and not can_answer(setup, "quality"):
        answer = _QUALITY_IS_CLOSED
    elif world.family == "export" and len(markets_in_reach(setup)) < 2:
        answer = _EXPORT_IS_CLOSED
    return Portrayal(
        world,
        (str(_FAMILIES[world.family]), _what_stands_out(world), str(answer)),
        [(name, figure) for name, figure in figures if figure != 1],
        [(economy.events[key].title, odds) for key, odds in looming_odds(setup).items()],
    )


def trait_name(trait: str) -> str:
    return str(TRAIT_NAMES[trait])


def named_traits(figures: Mapping[Trait, float]) -> list[tuple[str, float]]:
    order = list(TRAIT_NAMES)
    return [(trait_name(trait), figures[trait]) for trait in sorted(figures, key=order.index)]


def gap_width(multiple: float) -> int:
    """In per cent of a bar whose middle is the usual level, and whose ends are a half and twice."""
    return round(50 * min(1, abs(log2(multiple)))) if multiple > 0 else 50


def against_usual(multiple: float) -> str:
    """« +40 % », or « × 6 » where a percentage would no longer speak."""
    if multiple == 1:
        return gettext("pareil")
    if multiple >= 2:
        return f"×\u00a0{number(multiple, 1)}"
    return percent(multiple - 1, 0, signed=True)


def _what_stands_out(world: DrawnWorld) -> str:
    marked: list[Trait] = [
        trait for trait, figure in world.figures.items() if trait in _HIDDEN and figure != 1
    ]
    if not marked:
        return gettext("Ses clients sont ceux d’un marché ordinaire.")
    marked.sort(key=lambda trait: -abs(log(world.figure(trait))))
    named = [(trait_name(trait), world.figure(trait)) for trait in marked[:MOST_MARKED]]
    gaps = [f"{name[0].lower()}{name[1:]} {against_usual(figure)}" for name, figure in named]
    return gettext("Par rapport à un marché ordinaire\u00a0: %(gaps)s.") % {
        "gaps": get_text_list([*gaps], gettext("et"))
    }
