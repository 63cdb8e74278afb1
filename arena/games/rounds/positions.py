"""A stored round, read back as a scenario's rules take it."""

from collections.abc import Mapping
from typing import NamedTuple

from arena.engine.inputs.levers import Decision
from arena.engine.market.events import EventCard
from arena.models import Game, Round, Turn
from arena.scenarios.contract import Position


class StoredRound(NamedTuple):
    round: Round
    turns: Mapping[str, Turn]  # By company, each with its team.

    @property
    def position(self) -> Position:
        companies = {key: turn.opening for key, turn in self.turns.items()}
        return Position(self.round.number, self.round.world, companies)

    @property
    def cards(self) -> list[EventCard]:
        return [EventCard(*card) for card in self.round.cards]

    @property
    def decisions(self) -> dict[str, Decision]:
        return {key: turn.played for key, turn in self.turns.items()}


def read_round(game: Game, number: int) -> StoredRound:
    stored = Round.objects.get(game=game, number=number)
    turns = stored.turns.select_related("team").order_by("team__number")
    return StoredRound(stored, {turn.team.key: turn for turn in turns})
