"""A round played ahead on the game's own draws, with every team repeating its last decision.

It knows what no page shows: the true customers, the round's luck and the robots' choices. It reads
no draft and no card of the teacher's, so only a signed loan changes a note during its round.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import cast

from arena.engine.company_round import Result
from arena.engine.inputs.levers import Value
from arena.engine.resolve import resolve
from arena.games.rounds.positions import read_round
from arena.models import Game, Turn
from arena.scenarios.economy import EconomyRules


class Rehearsal:
    def __init__(self, game: Game, number: int) -> None:
        self.rules = rules = cast(EconomyRules, game.rules)
        self.number, self.seed = number, game.seed
        stored = read_round(game, number)
        position, teams = stored.position, {key: turn.team for key, turn in stored.turns.items()}
        before = Turn.objects.filter(team__game=game, number=number - 1)
        last = dict(before.values_list("team_id", "played"))
        self.bots = {key: team.temperament for key, team in teams.items() if team.is_bot}
        self.state = rules.state(position)
        self.decisions = rules.bot_decisions(position, self.bots) | {
            key: rules.standing_decision(position, key, last.get(team.pk))
            for key, team in teams.items()
            if not team.is_bot
        }
        self.results = resolve(rules.setup, self.state, self.decisions, self.seed, number).results

    def changed(self, key: str, levers: Mapping[str, Value]) -> Result:
        """The company's round, if it alone moved these levers."""
        decisions = self.decisions | {key: {**self.decisions[key], **levers}}
        return resolve(self.rules.setup, self.state, decisions, self.seed, self.number).results[key]


def rehearsal_of(game: Game, number: int) -> Rehearsal:
    turns = Turn.objects.filter(team__game=game, number=number).order_by("pk")
    openings = tuple(turns.values_list("pk", "opening_version"))
    return _rehearsal(game, number, game.economy_rules, game.slug, game.secret_seed, openings)


@lru_cache(maxsize=32)
def _rehearsal(game: Game, number: int, *version: object) -> Rehearsal:
    return Rehearsal(game, number)
