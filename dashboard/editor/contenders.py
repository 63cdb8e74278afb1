"""The ways of playing that a test tries: honest ones, then what a class tries first."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from arena.engine.bot_finance import finance
from arena.engine.levers import Decision, Value
from arena.engine.suggestion import plan_volumes
from arena.scenarios.economy import EconomyRules
from dashboard.editor.simulation import Player, View, bot, suggested, undecided

STRATEGIES = 4
BUDGETS = ("marketing", "quality", "maintenance", "rse", "training", "research")
FUNDING = ("borrowing", "discounting", "factoring", "equity", "placement", "dividend")

Changes = Callable[[View], Mapping[str, Value]]


class Contender(NamedTuple):
    name: str
    kind: Literal["strategy", "suggested", "undecided", "trick"]
    player: Player
    advice: str = ""  # What closes the trick.
    is_collective: bool = False  # Every company plays it.


class Trick(NamedTuple):
    name: str
    lever: str  # It is tried wherever this is open.
    changes: Changes
    advice: str
    is_collective: bool = False


def _set(view: View, *levers: str, to: Literal["minimum", "maximum"]) -> dict[str, Value]:
    controls = view.rules.setup.open_controls
    return {each.name: getattr(each, to) for each in controls if each.key in levers}


def _priced(price: Callable[[int, int], float]) -> Changes:
    """`price` takes a product's suggested price and its variable cost."""
    return lambda view: {
        view.rules.setup.name_of("price", key): int(
            price(product.suggested_price, product.materials + product.supplies)
        )
        for key, product in view.rules.economy.products.items()
    }


def _stripping(view: View) -> dict[str, Value]:
    stripped = _set(view, *BUDGETS, to="minimum") | _set(view, "dividend", to="maximum")
    return stripped if view.is_last_round else {}


TRICKS = (
    Trick(
        "Un prix triplé",
        "price",
        _priced(lambda usual, cost: 3 * usual),
        "Baissez le prix plafond des clientèles, ou relevez le prix conseillé.",
    ),
    Trick(
        "Une entente sur un prix doublé",
        "price",
        _priced(lambda usual, cost: 2 * usual),
        "Ramenez le prix plafond des clientèles sous le double du prix conseillé.",
        is_collective=True,
    ),
    Trick(
        "La vente à perte",
        "price",
        _priced(lambda usual, cost: 0.95 * cost),
        "Relevez le prix plancher des clientèles, ou le poids du résultat dans le barème de l’IPG.",
    ),
    Trick(
        "Le volume au maximum",
        "production",
        lambda view: _set(view, "production", to="maximum"),
        "Réduisez la taille du marché, ou relevez le coût de stockage.",
    ),
    Trick(
        "Aucun entretien",
        "maintenance",
        lambda view: _set(view, "maintenance", to="minimum"),
        "Relevez la capacité perdue sans entretien, ou baissez l’entretien nécessaire.",
    ),
    Trick(
        "Licencier tout le monde",
        "dismissals",
        lambda view: _set(view, "dismissals", "subcontracting", to="maximum") | {"hiring": 0},
        "Relevez le coût de la sous-traitance, ou baissez son maximum.",
    ),
    Trick(
        "Emprunter pour placer",
        "placement",
        lambda view: _set(view, "borrowing", "placement", to="maximum"),
        "Gardez le taux des placements sous celui des emprunts.",
    ),
    Trick(
        "Tout couper au dernier tour",
        "marketing",
        _stripping,
        "Rendez les clientèles plus sensibles au marketing et à la qualité.",
    ),
)


def contenders(rules: EconomyRules) -> list[Contender]:
    """The first is the ordinary play that each trick departs from."""
    temperaments = list(rules.economy.bots.items())[:STRATEGIES]
    open_levers = {control.key for control in rules.setup.open_controls}
    return [
        *(Contender(each.name, "strategy", bot(key)) for key, each in temperaments),
        Contender("Plan suggéré", "suggested", suggested),
        Contender("Aucune décision", "undecided", undecided),
        *(
            Contender(name, "trick", _cheating(temperaments[0][0], changes), *rest)
            for name, lever, changes, *rest in TRICKS
            if lever in open_levers
        ),
    ]


def _cheating(key: str, changes: Changes) -> Player:
    def play(view: View) -> Decision:
        honest = bot(key)(view)
        if not (changed := dict(changes(view))):
            return honest
        outlook, temperament = view.outlook, view.rules.economy.bots[key]
        # Volumes and funding are planned again, to give the trick its best chance.
        decision = {**honest, **dict.fromkeys(FUNDING, 0), **changed}
        decision |= plan_volumes(outlook, decision, temperament.spare_stock) | changed
        return finance(outlook, temperament, decision) | changed

    return play
