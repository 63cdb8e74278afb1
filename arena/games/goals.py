"""The profit that the board asks of every company in a game."""

from statistics import median

from django.db import transaction

from arena.engine.draws import noise
from arena.games.locking import lock_game
from arena.models import Game
from arena.scenarios.contract import Rules
from arena.scenarios.offline import OfflineGame

# The board rehearses the game's world with bots, under other luck than the game's own.
REHEARSAL_SEED, REHEARSAL_BOTS = 1, 4
# It asks for about this part of what they earn. The spread hides what that was.
AMBITION, SPREAD = 0.8, 0.15


def goal_of(game: Game) -> int | None:
    """In cents, over the whole game. None until a team has opened its company's page."""
    goal: int | None = game.goals.get(str(game.round_count))
    return goal


def set_goal(game: Game) -> None:
    """Once for each length that the game is given. One that ended with no goal gets none."""
    if goal_of(game) is not None or (game.is_finished and not game.goals):
        return
    goal = fair_goal(game.rules, game.round_count, game.seed)
    with transaction.atomic():
        game.goals = {str(game.round_count): goal} | lock_game(game.pk).goals
        game.save(update_fields=["goals"])


def fair_goal(rules: Rules, rounds: int, seed: int) -> int:
    """A round figure, or zero where the bots themselves make no profit."""
    players = {bot.name: bot.temperament for bot in rules.bots(REHEARSAL_BOTS)}
    rehearsal = OfflineGame(rules, players, REHEARSAL_SEED)
    for _ in range(rounds):
        rehearsal.play(rules.bot_decisions(rehearsal.position, players))
    earned = median(
        sum(past.facts["net_income"] for past in history)
        for history in rehearsal.histories.values()
    )
    asked = max(0, round(earned * AMBITION * noise(seed, 0, "goal", SPREAD)))
    return round(asked, 2 - len(str(asked)))
