from statistics import fmean

import pytest
from django.core.management import call_command

from arena.engine.inputs.plan import admitted
from arena.engine.worlds import typical_world
from arena.models import Game, Turn
from arena.scenarios.calibration.games import AutomatedGame
from arena.scenarios.calibration.players import bot, suggested, varied
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.consultancy.manifest import MANIFEST as CONSULTANCY
from arena.scenarios.contract import Options
from arena.scenarios.economy import EconomyRules
from arena.scenarios.nova.manifest import parameters
from arena.scenarios.offline import OfflineGame
from arena.tests.classroom import close_rounds, inputs_of
from competition.ipg import final_scores

TRIAL = CalibrationTrial(parameters(), final_scores, first_seed=5000)
GENTLE, STRONG = bot("balanced", is_strong=False), bot("balanced", is_strong=True)


def bot_game(rules):
    players = [bot(temperament) for temperament in TRIAL.economy.bots]
    return AutomatedGame(rules, players, 0, final_scores, rounds=12)


def rules_in(family, level=3, strength=None, **figures):
    rules = EconomyRules(parameters() | {"chosen": {"rivals": strength}}, Options(level))
    world = typical_world(rules.reference, family)
    return rules.in_world(world.model_copy(update={"figures": world.figures | figures}))


@pytest.mark.parametrize(
    ("level", "period"), [(1, "month"), (1, "year"), (3, "quarter"), (6, "month"), (6, "year")]
)
def test_bots_last_twelve_rounds_within_their_limits(level, period):
    game = bot_game(EconomyRules(parameters(), Options(level, period)))
    for seat in game.seats:
        assert all(decision == admitted(game.rules.setup, decision) for decision in seat.decisions)
        assert seat.total("net_income") > -0.005 * seat.total("revenue")
    assert sum(seat.total("net_income") > 0 for seat in game.seats) >= 10
    assert len(set(game.ipg)) == 11


def test_strong_bots_earn_in_every_family_and_use_every_lever_that_a_sound_company_needs():
    used = set()
    for family in TRIAL.economy.worlds:
        game = bot_game(rules_in(family, 6))
        assert all(seat.total("net_income") > 0 for seat in game.seats)
        decisions = [decision for seat in game.seats for decision in seat.decisions]
        controls = game.rules.setup.controls
        used |= {c.key for c in controls if any(d[c.name] != c.neutral for d in decisions)}
    optional = {"study_rivals", "study_investment", "dismissals", "equity"}
    assert TRIAL.economy.levers.keys() - used <= optional


@pytest.mark.parametrize("is_strong", [False, True])
@pytest.mark.parametrize("price", [100, 50_000])
def test_a_class_cannot_drag_a_bot_to_an_absurd_price(price, is_strong):
    rules, pupils = EconomyRules(parameters(), Options()), [lambda v: varied(v, {"price": price})]
    for player in TRIAL.bots(GameKind(1, 5), is_strong=is_strong):
        prices = AutomatedGame(rules, [player, *pupils * 3], 0, final_scores).own.series("price")
        assert 4500 < min(prices) <= max(prices) < 10_000


@pytest.mark.parametrize("strength", ["gentle", "strong"])
def test_what_the_world_hides_moves_no_decision_until_a_bot_has_seen_it(strength):
    """From the same books, studies and news, it decides alike whatever the truth is."""
    here = rules_in("quality", 6, strength)
    # Neither changes what the suggested plan sells in round 1, which every company is told.
    elsewhere = rules_in("quality", 6, strength, quality=0.2, loyalty=9, image=5, peak=2)
    players = {key: key for key in ("balanced", "premium", "growth")}
    game = OfflineGame(here, players, seed=1)
    for _ in range(6):
        decisions = here.bot_decisions(game.position, players)
        assert elsewhere.bot_decisions(game.position, players) == decisions
        game.play(decisions)


def test_a_bot_is_given_none_of_the_customers_true_figures():
    rules = rules_in("premium", willingness=1.3, price_sensitivity=0.5)
    position = rules.opening().position("a")
    given = rules.outlook(position.world, position.companies["a"], 1).setup
    assert (given.world, given.presumed) == (None, None)
    for key, true in rules.economy.segments.items():
        assert given.economy.segments[key].elasticity == rules.reference.segments[key].elasticity
        assert given.economy.segments[key].ceiling < true.ceiling


def test_a_strong_bot_prices_by_the_study_that_it_paid_for():
    def price_in_round_3(player, willingness):
        rules = rules_in("premium", willingness=willingness)
        return AutomatedGame(rules, [player, GENTLE, GENTLE], 0, final_scores, 3).own.series(
            "price"
        )[2]

    def unread(view):
        return varied(view, {"study_prices": 0})

    assert price_in_round_3(STRONG, 1.2) > 1.15 * price_in_round_3(STRONG, 0.9)
    assert price_in_round_3(unread, 1.2) < 1.05 * price_in_round_3(unread, 0.9)


def test_a_strong_bot_that_cuts_its_price_makes_enough_for_rivals_who_do_not_follow():
    rules = rules_in("volume", 2)
    own = AutomatedGame(rules, [STRONG, GENTLE, GENTLE], 0, final_scores, 2).own
    first, second = own.facts
    assert second["price"] < 0.88 * first["price"]
    assert second["sold"] > 1.3 * second["expected_sales"]


def test_a_gentle_bot_short_of_goods_does_not_price_itself_out_of_the_peak():
    rules = EconomyRules(CONSULTANCY.parameters(), Options(2))
    rules = rules.in_world(typical_world(rules.reference, "volume"))
    own = AutomatedGame(rules, [GENTLE, suggested, suggested], 0, final_scores, 4).own
    assert own.facts[3]["operating_result"] > 0


@pytest.mark.parametrize("level", [1, 3])
def test_a_strong_bot_outplays_a_gentle_one(level):
    table = GameKind(level)
    games = [TRIAL.play(table, [STRONG, GENTLE] * 2, seed) for seed in TRIAL.seeds(4)]
    assert fmean(game.ipg[0] - game.ipg[1] for game in games) > 5


@pytest.mark.parametrize(
    ("level", "chosen", "buys_studies"),
    [(2, "by_level", False), (3, "by_level", True), (2, "strong", True), (3, "gentle", False)],
)
def test_bots_are_strong_from_level_3_unless_the_game_says_otherwise(level, chosen, buys_studies):
    rules = rules_in("volume", level, chosen)
    decisions = rules.bot_decisions(rules.opening().position("ab"), {"a": "balanced"})
    assert decisions["a"]["study_prices"] == buys_studies


@pytest.mark.django_db
def test_a_solo_game_against_strong_bots_replays(client):
    options = {"name": "Inès", "level": 2, "period": "quarter", "rounds": 4, "own_rivals": "strong"}
    client.post("/solo", inputs_of(client.get("/solo")) | options)
    Game.objects.update(code="ABCDEF")
    game = Game.objects.get()
    close_rounds(game, 3)
    played = Turn.objects.filter(team__game=game, source="bot").order_by("number", "team")
    assert [turn.played["study_prices"] for turn in played] == [1] * 3 + [0] * 6
    call_command("replay", "ABCDEF")
