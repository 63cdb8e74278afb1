"""What a calibration run covers, and the games that its promises share."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count, cycle, islice, product
from typing import NamedTuple

from arena.engine.accounting.calendar import Period
from arena.engine.draws import draw
from arena.engine.inputs.parameters import Economy
from arena.engine.worlds import draw_world
from arena.scenarios.calibration.games import ROUNDS, AutomatedGame, Player
from arena.scenarios.calibration.players import TEMPERAMENTS, bot, suggested
from arena.scenarios.contract import Json, Options, Scorer
from arena.scenarios.economy import EconomyRules

# Figures are tuned, and tests run, on seeds under 10,000, so that these play no part in it.
FIRST_SEED = 30_000
KEPT_GAMES = 64
USUAL_BOTS = 3


class GameKind(NamedTuple):
    """A kind of game."""

    level: int
    companies: int = 4
    period: Period = "quarter"

    @property
    def name(self) -> str:
        """Figures are given by level and period, over all class sizes."""
        return f"level {self.level}, {self.period}"


@dataclass(frozen=True, eq=False)
class CalibrationTrial:
    parameters: Json
    score: Scorer
    is_full: bool = False
    levels: Sequence[int] = (1, 3, 6)
    periods: Sequence[Period] = ("quarter",)
    sizes: Sequence[int] = (2, 4)
    first_seed: int = FIRST_SEED
    rounds: int = ROUNDS

    @property
    def usual_period(self) -> Period:
        return "quarter" if "quarter" in self.periods else self.periods[0]

    def table(self, level: int, companies: int = 4) -> GameKind:
        return GameKind(level, companies, self.usual_period)

    @property
    def whole_game(self) -> range:
        return range(self.rounds)

    @property
    def each_round(self) -> list[range]:
        return [range(index, index + 1) for index in self.whole_game]

    @property
    def economy(self) -> Economy:
        """The reference world's."""
        return self._reference(1, "quarter").reference

    def seeds(self, number: int) -> list[int]:
        """The first seeds of each family of worlds, so that any run of them has its fair share."""
        weights = {key: family.weight for key, family in self.economy.worlds.items()}
        fresh = count(self.first_seed)
        if not weights:
            return list(islice(fresh, number))
        waiting: dict[str, list[int]] = defaultdict(list)
        taken: Counter[str] = Counter()
        seeds = []
        for _ in range(number):
            due = min(
                filter(weights.get, weights), key=lambda key: (taken[key] + 0.5) / weights[key]
            )
            while not waiting[due]:
                seed = next(fresh)
                waiting[self.family(seed)].append(seed)
            seeds.append(waiting[due].pop(0))
            taken[due] += 1
        return seeds

    def family(self, seed: int) -> str:
        world = draw_world(self.economy, seed)
        return world.family if world else "reference"

    def cases(self, number: int) -> Iterator[tuple[GameKind, int]]:
        """That many seeds at each level and period. Class sizes take them in turn."""
        seeds, sizes = self.seeds(number), self.sizes
        for shift, (level, period) in enumerate(product(self.levels, self.periods)):
            for index, seed in enumerate(seeds):
                # Slipping a place at each lap keeps a size from always meeting the same family.
                size = sizes[(shift + index + index // len(sizes)) % len(sizes)]
                yield GameKind(level, size, period), seed

    def rules(self, table: GameKind, seed: int) -> EconomyRules:
        """In the world that the seed draws."""
        return self._in_world(table.level, table.period, seed)

    def opens(self, table: GameKind, lever: str) -> bool:
        controls = self._reference(table.level, table.period).setup.open_controls
        return any(control.key == lever for control in controls)

    def bots(self, table: GameKind, *, is_strong: bool | None = None) -> list[Player]:
        """The first company's rivals, in the order in which a real game seats them. In a large
        class, those after the first few stand for teams of pupils, and play as gentle bots."""
        temperaments = islice(cycle(self.economy.bots), table.companies - 1)
        return [
            bot(key, is_strong=is_strong if seat < USUAL_BOTS else False)
            for seat, key in enumerate(temperaments)
        ]

    def mixed_field(self, table: GameKind, seed: int) -> list[Player]:
        """Rivals drawn among the suggested plan and the level's bots."""
        players = [suggested, *map(bot, TEMPERAMENTS.values())]
        return [
            players[int(draw(seed, seat, f"field/{table.name}") * len(players))]
            for seat in range(1, table.companies)
        ]

    def play(
        self,
        table: GameKind,
        players: Sequence[Player],
        seed: int,
        rounds: int = 0,
        twin: AutomatedGame | None = None,
    ) -> AutomatedGame:
        """Games against the same rivals share their rounds for as long as they agree."""
        key, rounds = (table, seed, *players[1:]), rounds or self.rounds
        twin = twin or self._first_games.get(key)
        game = AutomatedGame(self.rules(table, seed), players, seed, self.score, rounds, twin=twin)
        self._first_games.setdefault(key, game)
        if len(self._first_games) > KEPT_GAMES:
            del self._first_games[next(iter(self._first_games))]
        return game

    @cached_property
    def _first_games(self) -> dict[tuple[object, ...], AutomatedGame]:
        return {}

    @cache  # noqa: B019 (a trial lasts as long as its command)
    def _reference(self, level: int, period: Period) -> EconomyRules:
        return EconomyRules(self.parameters, Options(level, period))

    @cache  # noqa: B019
    def _in_world(self, level: int, period: Period, seed: int) -> EconomyRules:
        return self._reference(level, period).in_world(draw_world(self.economy, seed))
