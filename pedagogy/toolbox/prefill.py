"""The figures with which a team's tools open."""

from arena.economy.deciding.projection import is_forecast_hidden
from arena.models import Game, Team
from arena.scenarios.contract import Capability
from arena.scenarios.formulas import Facts
from pedagogy.situations.situation_sets import known_facts


def has_toolbox(game: Game) -> bool:
    return Capability.TOOLBOX in game.manifest.capabilities


def team_figures(game: Game, team: Team) -> Facts:
    facts = known_facts(game, team, game.open_round)
    if game.closed_rounds or is_forecast_hidden(game):
        return facts
    # Nothing has been sold yet, so the suggested plan stands in for a last round.
    return {key.removeprefix("next_"): value for key, value in facts.items()} | dict(facts)
