"""Promise 8: the best plan that a numerical search can find is one that a teacher would accept."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from statistics import fmean

from arena.engine.accounting.money import whole
from arena.engine.inputs.levers import Control, Decision, Value
from arena.engine.inputs.setup import Setup
from arena.engine.planning.suggestion import plan_volumes
from arena.scenarios.calibration.games import ROUNDS, Game, Player, View
from arena.scenarios.calibration.players import suggested
from arena.scenarios.calibration.trial import Table, Trial
from arena.scenarios.contract import Promise

COMPANIES = 4
SEEDS = 2
SWEEPS = 3
TRIES = 9  # For one lever in one round, in each sweep.
SPARE_STOCK = 0.08
# A change must earn this many IPG points, or the plan fills with decisions that do nothing.
WORTHWHILE = 0.01

# What each round changes in the suggested plan. Volumes left out follow the other levers.
Changes = list[dict[str, Value]]


def best_plan_is_sensible(trial: Trial) -> Promise:
    lines, faults = [], []
    for level in sorted({min(trial.levels), max(trial.levels)}):
        search = Search(trial, Setup(trial.economy, level))
        start = search.best
        games = search.run()
        found = sorted({fault for game in games for fault in objections(search.setup, game)})
        faults += found
        lines.append(
            f"level {level}: IPG {search.best:.1f}, from {start:.1f}; "
            f"objections: {', '.join(found) or 'none'}"
        )
        lines += _describe(search.setup, games[0])
    return Promise(
        "A numerical search over all decisions finds a plan that a teacher would call sensible",
        "\n".join(lines),
        not faults,
    )


class Search:
    """Climbs from the suggested plan, a lever at a time: for the whole game, then by round."""

    def __init__(self, trial: Trial, setup: Setup) -> None:
        self.trial, self.setup = trial, setup
        self.changes: Changes = [{} for _ in range(ROUNDS)]
        self._rivals = Table(setup, COMPANIES).bots(COMPANIES - 1)
        players = [_following(self.changes), *self._rivals]
        self._games = [trial.play(setup, players, seed) for seed in range(SEEDS)]

    @property
    def best(self) -> float:
        return _ipg(self._games)

    def run(self) -> list[Game]:
        # A study changes nothing for a plan that is fixed in advance.
        studies = self.setup.economy.studies
        controls = [each for each in self.setup.open_controls if each.key not in studies]
        for _ in range(SWEEPS):
            for control in controls:
                if control.lever.recurs and control.key != "production":
                    self._improve(control, range(ROUNDS))
            for index in range(ROUNDS):
                for control in controls:
                    if control.key != "expected_sales":
                        self._improve(control, range(index, index + 1))
            self._prune()
        return self._games

    def _improve(self, control: Control, rounds: range) -> None:
        from scipy.optimize import minimize_scalar  # A development dependency.

        @cache
        def attempt(value: Value) -> float:
            changes = [
                each | {control.name: value} if index in rounds else each
                for index, each in enumerate(self.changes)
            ]
            return -self._try(changes, rounds.start, WORTHWHILE)

        span = control.maximum - control.minimum
        if control.options or span <= TRIES:
            for value in control.options or range(control.minimum, control.maximum + 1):
                attempt(value)
            return
        # Cubed, because most ranges are far wider than any good value.
        minimize_scalar(
            lambda part: attempt(_tidy(control, control.minimum + span * part**3)),
            bounds=(0, 1),
            method="bounded",
            options={"maxiter": TRIES},
        )
        attempt(control.minimum)

    def _prune(self) -> None:
        """Drop each change that later ones have made useless."""
        for index in range(ROUNDS):
            for name in list(self.changes[index]):
                changes = [dict(each) for each in self.changes]
                del changes[index][name]
                self._try(changes, index, -WORTHWHILE)

    def _try(self, changes: Changes, same_rounds: int, least_gain: float) -> float:
        """The IPG of a plan that starts as the best one does. It is kept if it gains enough."""
        players = [_following(changes), *self._rivals]
        games = [
            Game(self.setup, players, seed, self.trial.score, played=best.rounds[:same_rounds])
            for seed, best in enumerate(self._games)
        ]
        if _ipg(games) > self.best + least_gain:
            self.changes, self._games = changes, games
        return _ipg(games)


def _ipg(games: list[Game]) -> float:
    return fmean(game.ipg[0] for game in games)


def objections(setup: Setup, game: Game) -> Iterator[str]:
    """What a management teacher would refuse."""
    seat, last = game.own, game.own.facts[-1]
    usual = fmean(product.suggested_price for product in setup.economy.products.values())
    marketing = sum(int(decision["marketing"]) for decision in seat.decisions)
    raised = sum(int(decision.get("equity", 0)) for decision in seat.decisions)
    pay = [int(decision.get("pay", 100)) for decision in seat.decisions]
    # Not the mean price paid, which falls when a season favours the cheapest product.
    prices = [control.name for control in setup.open_controls if control.key == "price"]
    asked = [fmean(int(decision[name]) for name in prices) for decision in seat.decisions]
    tests = {
        "a price far from the market's": all(0.8 * usual <= each <= 1.5 * usual for each in asked),
        "no marketing, or a fortune": 0 < marketing < 0.15 * seat.total("revenue"),
        "an overall loss": seat.total("net_income") > 0,
        "a rescue": not seat.total("rescue_credit"),
        "a quarter of demand turned away": seat.total("unmet") < seat.total("demand") / 4,
        "a pile of stock left": last["stock_units"] < last["sold"] / 2,
        "worn-out machines": last["availability"] >= 0.9,
        "the staff gone or unhappy": last["headcount"] >= 0.75 * setup.economy.staff.headcount
        and last["morale"] >= 0.9,
        "a steep pay cut": all(before - after <= 10 for before, after in pairwise(pay)),
        "too little equity": last.get("solvency", 0) >= 0.3,
        "a capital more than doubled": raised <= setup.economy.opening.capital,
        "borrowing to place": not any(
            decision.get("borrowing") and decision.get("placement") for decision in seat.decisions
        ),
    }
    return (objection for objection, passed in tests.items() if not passed)


def _following(changes: Changes) -> Player:
    def play(view: View) -> Decision:
        changed = changes[view.round_number - 1]
        decision = {**suggested(view), **changed}
        return decision | plan_volumes(view.outlook, decision, SPARE_STOCK) | changed

    return play


def _tidy(control: Control, value: float) -> int:
    """A price ending in 90 cents, an amount in hundreds of euros, or a whole count."""
    if control.key == "price":
        return whole(value / 100) * 100 - 10
    return whole(value / 10_000) * 10_000 if control.lever.kind == "money" else whole(value)


def _describe(setup: Setup, game: Game) -> Iterator[str]:
    """A line a lever, a column a round; levers left neutral all game are left out."""

    def line(name: str, values: list[str]) -> str:
        return f"  {name:<26}" + "".join(f"{value:>11}" for value in values)

    for control in setup.open_controls:
        values = [decision.get(control.name, control.neutral) for decision in game.own.decisions]
        if any(value != control.neutral for value in values):
            in_cents = control.lever.kind == "money"
            yield line(control.name, [f"{int(v) / 100:g}" if in_cents else str(v) for v in values])
    for fact in ("net_income", "net_cash"):
        yield line(fact, [f"{facts[fact] / 100:.0f}" for facts in game.own.facts])
