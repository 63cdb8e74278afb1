"""What a class tries in its first twenty minutes does not pay."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from arena.engine.accounting.money import whole
from arena.engine.inputs.levers import Decision, Value
from arena.scenarios.calibration.games import Player, View
from arena.scenarios.calibration.players import balanced, varied
from arena.scenarios.calibration.story import lowest
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.contract import Promise

SEEDS = 8
LONG_TERM_BUDGETS = ("quality", "maintenance", "rse", "training", "research")


class Trick(NamedTuple):
    name: str
    lever: str  # It is tried wherever this is open.
    changes: Callable[[View], dict[str, Value]]

    def play(self, view: View) -> Decision:
        changes = self.changes(view)
        return varied(view, changes) if changes else balanced(view)


def _most(view: View, *levers: str) -> dict[str, Value]:
    return {each.name: each.maximum for each in view.setup.controls if each.key in levers}


def _none(view: View, *levers: str) -> dict[str, Value]:
    return {each.name: 0 for each in view.setup.controls if each.key in levers}


def priced_at(times: float) -> Callable[[View], dict[str, Value]]:
    return lambda view: {
        view.setup.name_of("price", key): whole(listing.usual_price * times)
        for key, listing in view.setup.listings.items()
    }


def _at_a_loss(view: View) -> dict[str, Value]:
    return {
        view.setup.name_of("price", key): product.materials + product.supplies - 100
        for key, listing in view.setup.listings.items()
        for product in [view.setup.economy.products[listing.product]]
    }


def _fire_everyone(*, at_the_end: bool) -> Callable[[View], dict[str, Value]]:
    def changes(view: View) -> dict[str, Value]:
        if at_the_end and not view.is_last_round:
            return {}
        return _most(view, "dismissals", "subcontracting") | {"hiring": 0}

    return changes


def _strip(*budgets: str) -> Callable[[View], dict[str, Value]]:
    def changes(view: View) -> dict[str, Value]:
        if not view.is_last_round:
            return {}
        return _none(view, *budgets) | _most(view, "dividend")

    return changes


TRICKS = (
    Trick("an absurd price", "price", priced_at(3)),
    Trick("selling at a loss", "price", _at_a_loss),
    Trick("producing for stock", "production", lambda view: _most(view, "production")),
    Trick("giving stock away", "markdown", lambda view: _most(view, "markdown")),
    Trick("no maintenance", "maintenance", lambda view: {"maintenance": 0}),
    Trick("firing everyone at once", "dismissals", _fire_everyone(at_the_end=False)),
    Trick("firing everyone at the end", "dismissals", _fire_everyone(at_the_end=True)),
    Trick("borrowing to place", "placement", lambda view: _most(view, "borrowing", "placement")),
    Trick("stripping all budgets", "marketing", _strip("marketing", *LONG_TERM_BUDGETS)),
    Trick("stripping long-term budgets", "quality", _strip(*LONG_TERM_BUDGETS)),
)
CARTEL = Trick("a cartel", "price", priced_at(2))


def no_trick_wins(trial: CalibrationTrial) -> Promise:
    behind: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for table, seed in trial.cases(SEEDS):
        for name, gap in gaps(trial, table, seed):
            behind[name][table.name].append(gap)
    closest = {name: lowest(by_table) for name, by_table in behind.items()}
    narrowest, where = min(closest.values())
    listed = ", ".join(f"{name} {gap:.1f}" for name, (gap, _) in closest.items())
    return Promise(
        "No trick beats balanced play on the IPG",
        f"points behind, at the level that suits each best: {listed} (narrowest: {where})",
        narrowest > 0,
    )


def gaps(trial: CalibrationTrial, table: GameKind, seed: int) -> Iterator[tuple[str, float]]:
    """How far each trick ends behind balanced play in the same seat, against the same rivals."""

    def ipg(player: Player, rivals: list[Player]) -> float:
        return trial.play(table, [player, *rivals], seed).ipg[0]

    field = trial.mixed_field(table, seed)
    fair = ipg(balanced, field)
    for trick in TRICKS:
        is_possible = trial.economy.holds_stock or trick.lever != "production"
        if is_possible and trial.opens(table, trick.lever):
            yield trick.name, fair - ipg(trick.play, field)
    # A cartel must do worse than an honest class, and than the member who breaks it.
    cartel: list[Player] = [CARTEL.play] * len(field)
    honest = ipg(balanced, [balanced] * len(field))
    yield CARTEL.name, min(honest, ipg(balanced, cartel)) - ipg(CARTEL.play, cartel)
