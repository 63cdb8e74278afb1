"""What a teacher chooses about planning."""

from typing import Literal

from pydantic import BaseModel

from arena.engine.planning.financing_plan import FROM_LEVEL
from arena.models import Game

Kind = Literal["cash", "income"]


class PlanningOptions(BaseModel):
    planning: bool = False  # The two activities' switches.
    budget: bool = False
    budget_kind: Kind = "cash"
    budget_rounds: tuple[int, ...] = ()  # With none, every round asks for one.
    forecast_hidden: Literal["budget_rounds", "always", "never"] = "budget_rounds"


def planning_options(game: Game) -> PlanningOptions:
    return PlanningOptions.model_validate(game.teacher_options)


def has_pro_forma(game: Game) -> bool:
    """A solo player has no teacher to switch it on. An exam has none."""
    is_unasked = game.is_solo and not game.is_sealed and game.level >= FROM_LEVEL
    return is_unasked or bool(game.teacher_options.get("planning"))


def has_budgets(game: Game) -> bool:
    return bool(game.teacher_options.get("budget"))


def asks_budget(game: Game, round_number: int) -> bool:
    if not has_budgets(game):
        return False
    rounds = planning_options(game).budget_rounds
    return not rounds or round_number in rounds


def hides_forecast(game: Game, round_number: int) -> bool:
    if not has_budgets(game):
        return False
    when = planning_options(game).forecast_hidden
    return when == "always" or (when == "budget_rounds" and asks_budget(game, round_number))
