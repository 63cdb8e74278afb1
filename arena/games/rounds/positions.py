"""A stored round, read back as a scenario's rules take it."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import QuerySet

from arena.engine.inputs.levers import Decision
from arena.engine.market.events import EventCard
from arena.models import Game, Round, Team, Turn
from arena.scenarios.contract import Position
from common.db.compiled import compiled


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
    for stored in _round(game.pk, number):
        return StoredRound(stored, {turn.team.key: turn for turn in _turns(stored.pk)})
    raise Round.DoesNotExist


@compiled
def teams_of(game_id: int) -> QuerySet[Team]:
    return Team.objects.filter(game=game_id)


@compiled
def _round(game_id: int, number: int) -> QuerySet[Round]:
    return Round.objects.filter(game=game_id, number=number)


@compiled
def _turns(round_id: int) -> QuerySet[Turn]:
    return Turn.objects.filter(round=round_id).select_related("team").order_by("team__number")
