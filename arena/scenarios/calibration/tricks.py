"""Promise 7: what a class tries in its first twenty minutes does not pay."""

from collections.abc import Callable, Iterator
from statistics import fmean
from typing import NamedTuple

from arena.engine.accounting.money import whole
from arena.engine.inputs.levers import Decision, Value
from arena.scenarios.calibration.games import ROUNDS, Player, View
from arena.scenarios.calibration.players import balanced, varied
from arena.scenarios.calibration.trial import Table, Trial
from arena.scenarios.contract import Promise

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


def priced_at(times: float) -> Callable[[View], dict[str, Value]]:
    return lambda view: {
        view.setup.name_of("price", key): whole(product.suggested_price * times)
        for key, product in view.setup.economy.products.items()
    }


def _at_a_loss(view: View) -> dict[str, Value]:
    return {
        view.setup.name_of("price", key): product.materials + product.supplies - 100
        for key, product in view.setup.economy.products.items()
    }


def _fire_everyone(when: int) -> Callable[[View], dict[str, Value]]:
    def changes(view: View) -> dict[str, Value]:
        if view.round_number < when:
            return {}
        return _most(view, "dismissals", "subcontracting") | {"hiring": 0}

    return changes


def _strip(*budgets: str) -> Callable[[View], dict[str, Value]]:
    def changes(view: View) -> dict[str, Value]:
        if view.round_number < ROUNDS:
            return {}
        return dict.fromkeys(budgets, 0) | _most(view, "dividend")

    return changes


TRICKS = (
    Trick("an absurd price", "price", priced_at(3)),
    Trick("selling at a loss", "price", _at_a_loss),
    Trick("producing for stock", "production", lambda view: _most(view, "production")),
    Trick("giving stock away", "markdown", lambda view: _most(view, "markdown")),
    Trick("no maintenance", "maintenance", lambda view: {"maintenance": 0}),
    Trick("firing everyone at once", "dismissals", _fire_everyone(1)),
    Trick("firing everyone at the end", "dismissals", _fire_everyone(ROUNDS)),
    Trick("borrowing to place", "placement", lambda view: _most(view, "borrowing", "placement")),
    Trick("stripping all budgets", "marketing", _strip("marketing", *LONG_TERM_BUDGETS)),
    Trick("stripping long-term budgets", "quality", _strip(*LONG_TERM_BUDGETS)),
)
CARTEL = Trick("a cartel", "price", priced_at(2))


def no_trick_wins(trial: Trial) -> Promise:
    closest: dict[str, tuple[float, str]] = {}
    for table, seeds in trial.shared_seeds(1 / 10):
        for name, gap in gaps(trial, table, seeds):
            closest[name] = min(closest.get(name, (gap, str(table))), (gap, str(table)))
    narrowest, where = min(closest.values())
    listed = ", ".join(f"{name} {gap:.1f}" for name, (gap, _) in closest.items())
    return Promise(
        "No trick beats balanced play on the IPG",
        f"points behind, at the table that suits each best: {listed} (narrowest: {where})",
        narrowest > 0,
    )


def gaps(trial: Trial, table: Table, seeds: list[int]) -> Iterator[tuple[str, float]]:
    """How far each trick ends behind balanced play in the same seat, against the same rivals."""

    def ipg(players: Callable[[int], list[Player]]) -> float:
        return fmean(trial.play(table.setup, players(seed), seed).ipg[0] for seed in seeds)

    def among_rivals(player: Player) -> float:
        return ipg(lambda seed: [player, *table.mixed_field(seed)])

    fair = among_rivals(balanced)
    open_levers = {control.key for control in table.setup.open_controls}
    if not table.setup.economy.holds_stock:
        open_levers.discard("production")
    for trick in TRICKS:
        if trick.lever in open_levers:
            yield trick.name, fair - among_rivals(trick.play)
    # A cartel must do worse than an honest class, and than the member who breaks it.
    cartel: list[Player] = [CARTEL.play] * table.companies
    honest = ipg(lambda _: [balanced] * table.companies)
    breaker = ipg(lambda _: [balanced, *cartel[1:]])
    yield CARTEL.name, min(honest, breaker) - ipg(lambda _: cartel)
