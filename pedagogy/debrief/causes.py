"""Why a result moved, in everyday words."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from arena.engine.inputs.levers import Decision
from arena.scenarios.analysis import Driver
from common.numbers import euros

Changes = Mapping[str, int]  # By lever that moved: 1 for a rise, −1 for a fall, 0 for both.


def driver_names(
    *, is_cut: bool = False, has_markets: bool = False
) -> dict[Driver, tuple[str, str]]:
    """Each cause's label, and what it covers."""
    names: dict[Driver, tuple[str, str]] = {
        "levers": (
            _("Vos choix et la banque") if is_cut else _("Vos choix"),
            _("Ce que vous avez changé : prix, volumes, budgets, financement."),
        ),
        "position": (
            _("Votre point de départ"),
            _("L’héritage des tours passés : clientèle, moyens, réserves, dettes, impôt."),
        ),
        "rivals": (_("Les concurrents"), _("Ce que leurs offres vous ont pris ou laissé.")),
        "market": (
            _("La saison et les imprévus"),
            _("Ce qui ne se décide pas : saison, actualité, hasard."),
        ),
    }
    if has_markets:
        names["position"] = (
            names["position"][0],
            _(
                "L’héritage des tours passés : une gamme renouvelée ou vieillie, des marchés "
                "ouverts, les ateliers, les stocks, les dettes."
            ),
        )
        names["market"] = (
            _("Le marché et les imprévus"),
            _("Ce qui ne se décide pas : taille des marchés, change, actualité, hasard."),
        )
    return names


def changed_levers(before: Decision, now: Decision) -> Changes:
    """A lever's products count as one. An estimate of sales changes no result."""
    changes: dict[str, int] = {}
    for name in sorted(before.keys() | now.keys()):
        lever, old, new = name.partition(".")[0], before.get(name, 0), now.get(name, 0)
        if old != new and lever != "expected_sales":
            way = (1 if new > old else -1) if isinstance(old, int) and isinstance(new, int) else 0
            changes[lever] = way if changes.get(lever, way) == way else 0
    return changes


def leading_causes(parts: Mapping[str, int]) -> list[str]:
    """The largest cause, and the next if it is a tenth as large."""
    first, second = sorted(parts, key=lambda key: -abs(parts[key]))[:2]
    least = max(100, abs(parts[first]) / 10)
    return [key for key in (first, second) if abs(parts[key]) >= least]


def cause_sentence(
    driver: str,
    amount: int,
    changes: Changes | None = None,
    *,
    is_cut: bool = False,
    has_markets: bool = False,
) -> str:
    match driver:
        case "levers" if is_cut:
            gain = _("Vos choix et les limites fixées par la banque ont rapporté %(amount)s.")
            loss = _("Vos choix et les limites fixées par la banque ont coûté %(amount)s.")
        case "levers":
            gain, loss = _own_choices(changes or {})
        case "position" if has_markets:
            gain = _("Votre point de départ (gamme, marchés, ateliers) a rapporté %(amount)s.")
            loss = _("Votre point de départ (gamme, marchés, ateliers) a coûté %(amount)s.")
        case "position":
            gain = _("Votre point de départ (clients, stock, dettes) a rapporté %(amount)s.")
            loss = _("Votre point de départ (clients, stock, dettes) a coûté %(amount)s.")
        case "rivals":
            gain = _("Vos concurrents vous ont laissé %(amount)s.")
            loss = _("Vos concurrents vous ont pris %(amount)s.")
        case _ if has_markets:
            gain = _("Le marché et les imprévus ont rapporté %(amount)s.")
            loss = _("Le marché et les imprévus ont coûté %(amount)s.")
        case _:
            gain = _("La saison et les imprévus ont rapporté %(amount)s.")
            loss = _("La saison et les imprévus ont coûté %(amount)s.")
    return (gain if amount > 0 else loss) % {"amount": euros(abs(amount))}


def _own_choices(changes: Changes) -> tuple[str, str]:
    """The replays measure all the levers together, so a sentence names all those that moved."""
    match sorted(changes.items()):
        case [("price", 1)]:
            gain = _("Votre hausse de prix a rapporté %(amount)s.")
            return gain, _("Votre hausse de prix a coûté %(amount)s.")
        case [("price", -1)]:
            gain = _("Votre baisse de prix a rapporté %(amount)s.")
            return gain, _("Votre baisse de prix a coûté %(amount)s.")
        case [("production", _)]:
            gain = _("Changer vos quantités a rapporté %(amount)s.")
            return gain, _("Changer vos quantités a coûté %(amount)s.")
        case [("marketing", _)]:
            gain = _("Changer votre budget marketing a rapporté %(amount)s.")
            return gain, _("Changer votre budget marketing a coûté %(amount)s.")
        case [("price", _), ("production", _)]:
            gain = _("Changer vos prix et vos quantités a rapporté %(amount)s.")
            return gain, _("Changer vos prix et vos quantités a coûté %(amount)s.")
    return _("Vos choix ont rapporté %(amount)s."), _("Vos choix ont coûté %(amount)s.")
