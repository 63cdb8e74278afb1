"""Where a team stands against the board's goal."""

from typing import Literal, NamedTuple

from arena.games.goals import goal_of
from arena.models import Game

NEAR = 0.75


class GoalProgress(NamedTuple):
    goal: int
    earned: float
    rounds_left: int

    @property
    def filled(self) -> int:
        """As a percentage, rounded down, so that a full gauge means a goal that is met."""
        if self.earned >= self.goal:
            return 100 if self.earned else 0
        return int(100 * self.earned // self.goal) if self.earned > 0 else 0

    @property
    def verdict(self) -> Literal["", "met", "near", "missed", "loss"]:
        if self.rounds_left:
            return ""
        if self.earned >= self.goal:
            return "met"
        if self.earned < 0:
            return "loss"
        return "near" if self.earned >= NEAR * self.goal else "missed"


def progress_of(game: Game, results: list[float]) -> GoalProgress | None:
    """`results` are the team's net incomes, one for each round so far."""
    goal = goal_of(game)
    return (
        None if goal is None else GoalProgress(goal, sum(results), game.round_count - len(results))
    )
