from functools import cache

from arena.scenarios.calibration.games import AutomatedGame
from arena.scenarios.calibration.players import bot, suggested
from arena.scenarios.contract import Options
from arena.scenarios.economy import EconomyRules
from arena.scenarios.nova_group.manifest import MANIFEST, parameters

SEATS = ("price_cutter", "premium", "growth")


@cache
def game():
    rules = EconomyRules(parameters(), Options(5, "year"))
    return AutomatedGame(rules, [*map(bot, SEATS), suggested], 1, dict, MANIFEST.rounds)


def test_each_strategy_builds_its_own_company():
    leader, niche, exporter, _ = game().rules.state(game().position).companies.values()
    assert leader.shops["assembly"].automation and leader.models.keys() == {"pop", "go"}
    assert "studio" in niche.models and not niche.markets
    assert exporter.markets["usa"] == 0 and exporter.shops["assembly"].leases


def test_no_bot_and_no_suggested_plan_asks_more_than_the_workshops_can_make():
    for history in game().histories.values():
        notices = {key for past in history for key, _ in past.details["notices"]}
        assert not notices & {"capacity_reached", "rescue_credit", "project_running"}
