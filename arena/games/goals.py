"""The profit that the board asks of every company in a game."""

from copy import copy
from itertools import cycle, islice

from django.db import transaction

from arena.engine.draws import noise
from arena.games.locking import lock_game
from arena.models import Game
from arena.scenarios.economy import EconomyRules
from arena.scenarios.offline import OfflineGame

# The market grows with the number of companies, so a small one can stand for any.
REHEARSED_RIVALS = 3
# The goal lies about this far from what the suggested plan earns to what a strong bot earns.
AMBITION, SPREAD = 0.5, 0.3
LEAST_EFFORT = 0.05  # Above the suggested plan, where the bot does no better.


def goal_of(game: Game) -> int | None:
    """In cents, over the whole game. None until a team has opened its company's page."""
    goal: int | None = game.goals.get(str(game.round_count))
    return goal


def set_goal(game: Game, rules: EconomyRules) -> None:
    """Once for each length that the game is given. One that ended with no goal gets none, and
    nor does an exam, in which it would hint at what the world can earn."""
    if game.is_sealed or goal_of(game) is not None or (game.is_finished and not game.goals):
        return
    classmates = (game.teams.human().count() - 1) / (game.teams.count() - 1)
    goal = fair_goal(rules, game.round_count, game.seed, round(REHEARSED_RIVALS * classmates))
    with transaction.atomic():
        game.goals = {str(game.round_count): goal} | lock_game(game.pk).goals
        game.save(update_fields=["goals"])


def fair_goal(rules: EconomyRules, rounds: int, seed: int, classmates: int) -> int:
    """A figure with two significant digits, or zero in a world where no profit is in sight."""
    idle, keen = (_rehearse(rules, rounds, seed, classmates, is_keen=way) for way in (False, True))
    effort = (keen - idle) * AMBITION * noise(seed, 0, "goal", SPREAD)
    asked = max(0, round(idle + max(effort, LEAST_EFFORT * idle)))
    return round(asked, 2 - len(str(asked)))


def _rehearse(rules: EconomyRules, rounds: int, seed: int, classmates: int, is_keen: bool) -> float:
    """A team's total net income. A keen team plays as a strong bot, an idle one as suggested.

    Of its rivals, `classmates` are teams and the others are the game's bots. A keen team has only
    keen classmates, so that the goal stays within reach of a class that plays well.
    """
    strong = copy(rules)
    strong.has_strong_bots = True
    teams = dict(enumerate([is_keen, *islice(cycle([True, is_keen]), classmates)]))
    roster = {str(n): bot.temperament for n, bot in enumerate(rules.bots(REHEARSED_RIVALS + 1))}
    keen = {str(n): roster[str(n)] for n, way in teams.items() if way}
    idle = [str(n) for n, way in teams.items() if not way]
    bots = {bot.name: bot.temperament for bot in rules.bots(REHEARSED_RIVALS - classmates)}
    game = OfflineGame(rules, [*map(str, teams), *bots], seed)
    for _ in range(rounds):
        position = game.position
        decisions = {key: rules.standing_decision(position, key, None) for key in idle}
        game.play(
            decisions | strong.bot_decisions(position, keen) | rules.bot_decisions(position, bots)
        )
    return sum(past.facts["net_income"] for past in game.histories["0"])
