from django.http import Http404

from arena.models import Game
from arena.scenarios.economy import EconomyRules


def has_company(game: Game) -> bool:
    return bool(game.economy_rules)


def is_being_decided(game: Game) -> bool:
    return bool(game.economy_rules) and not (game.is_finished or game.awaits_real_start)


def has_results(game: Game) -> bool:
    return bool(game.economy_rules) and game.closed_rounds > 0


def has_markets(game: Game) -> bool:
    return bool((rules := game.economy_rules) and rules.setup.home)


def economy_rules(game: Game) -> EconomyRules:
    if not (rules := game.economy_rules):
        raise Http404
    return rules
