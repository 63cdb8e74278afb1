"""What a calibration run covers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, product
from typing import NamedTuple

from arena.engine.accounting.calendar import PERIOD_DAYS, Period
from arena.engine.draws import draw
from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.setup import Setup
from arena.scenarios.calibration.games import ROUNDS, Game, Player
from arena.scenarios.calibration.players import REFERENCE, bot
from arena.scenarios.contract import Scorer


class Table(NamedTuple):
    """A kind of game."""

    setup: Setup
    companies: int

    def __str__(self) -> str:
        return f"level {self.setup.level}, {self.setup.period}, {self.companies} companies"

    def bots(self, count: int) -> list[Player]:
        """The first `count` bots, in the order in which a real game seats them."""
        return list(islice(cycle(map(bot, self.setup.economy.bots)), count))

    def mixed_field(self, seed: int) -> list[Player]:
        """Rivals drawn among the reference strategies."""
        players = list(REFERENCE.values())
        return [
            players[int(draw(seed, seat, f"field/{self}") * len(players))]
            for seat in range(1, self.companies)
        ]


@dataclass(frozen=True)
class Trial:
    economy: Economy
    score: Scorer
    seeds: int = 30
    sizes: Sequence[int] = (2, 4, 8, 12)
    levels: Sequence[int] = (1, 2, 3, 4, 5, 6)
    periods: Sequence[Period] = tuple(PERIOD_DAYS)
    contest_seeds: float = 1 / 3  # The part of the seeds on which strategies meet at each table.

    def setups(self) -> list[Setup]:
        return [Setup(self.economy, *each) for each in product(self.levels, self.periods)]

    def tables(self) -> list[Table]:
        return [Table(*each) for each in product(self.setups(), self.sizes)]

    def shared_seeds(self, part: float) -> Iterator[tuple[Table, list[int]]]:
        """Each table with a part of the seeds, taken in turn so that all of them are played."""
        seeds = cycle(range(self.seeds))
        for table in self.tables():
            yield table, list(islice(seeds, max(1, round(self.seeds * part))))

    def play(
        self, setup: Setup, players: Sequence[Player], seed: int, rounds: int = ROUNDS
    ) -> Game:
        return Game(setup, players, seed, self.score, rounds)
