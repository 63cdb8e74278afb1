from copy import deepcopy
from fractions import Fraction

import pytest
from pydantic import ValidationError

from arena.scenarios.minuit import calibration
from arena.scenarios.minuit.manifest import parameters
from arena.scenarios.minuit.rules import artists, beads, books, days, duel, work
from arena.scenarios.minuit.rules.state import Artist, Board
from arena.scenarios.minuit.rules.tables import Duels, Loot
from arena.scenarios.minuit.tests.stagehands import (
    LATE,
    NEW,
    NOW,
    TABLES,
    TRIO,
    agency,
    at,
    longest_chain,
    refused,
)

HOUSES, TIERS = TABLES.duel.houses, TABLES.duel.tiers
BOARD = "cccrst" "rstcrs" "tcrstc" "rstcrs" "tcrstc" "rstcrs"  # fmt: skip


@pytest.mark.parametrize(
    ("arguments", "damage"),
    [
        ((100, "charme", 3, 0), 360),
        ((100, "charme", 6, 0), 900),  # Twice the length, two and a half times the damage.
        ((100, "charme", 3, 3), 630),  # The fourth chain strikes at +75 %.
        ((100, "ruse", 3, 0), 792),
        ((100, "sangfroid", 3, 0), 882),
        ((100, "tchatche", 3, 0), 936),
        ((15, "ruse", 5, 0), 231),  # Floats give 230.
        ((408, "sangfroid", 5, 2, Fraction(1, 2)), 5247),
    ],
)
def test_chain_damage(arguments, damage):
    assert duel.chain_damage(*arguments) == damage


def test_the_best_squads_stand_in_the_measured_ratio_and_strike_about_alike():
    best = {c: artists.power(TABLES, [Artist(1, "", c, 3, 50)] * 3, c) for c in duel.COLOUR_FACTORS}
    assert best == {"charme": 1002, "ruse": 462, "sangfroid": 408, "tchatche": 381}
    assert all(990 < best[c] * factor < 1020 for c, factor in duel.COLOUR_FACTORS.items())


def test_charme_earns_most_on_stage_and_strikes_least_in_a_duel():
    def best_appeal(speciality):
        artist = Artist(1, "", speciality, 3, 50)
        return max(work.appeal(TABLES, artist, kind.colour) for kind in TABLES.city.venues.values())

    assert max(duel.COLOUR_FACTORS, key=best_appeal) == "charme"
    assert min(duel.COLOUR_FACTORS, key=lambda c: duel.chain_damage(100, c, 3, 0)) == "charme"


def test_the_houses():
    assert [(h.name, h.earned, h.power, h.turns, h.weakness, h.resistance) for h in HOUSES] == [
        ("Le Comptoir", 0, 115, 4, "charme", "sangfroid"),
        ("Le Juke-Box", 15_000, 130, 4, "tchatche", "ruse"),
        ("L’Aquarium", 60_000, 235, 5, "sangfroid", "charme"),
        ("Le Vendredi", 200_000, 295, 5, "ruse", "tchatche"),
        ("Le Papillon", 600_000, 475, 6, "charme", "ruse"),
        ("Le Miroir", 1_500_000, 690, 6, "sangfroid", "tchatche"),
        ("Le Disque d’Or", 4_000_000, 1010, 7, "tchatche", "charme"),
        ("La Table de la Doyenne", 9_000_000, 1550, 8, "ruse", "sangfroid"),
    ]


def test_the_tiers():
    assert [(t.name, t.earned, t.grip, t.gains, t.stars) for t in TIERS] == [
        ("La Passe", 0, 1, 1, 1),
        ("Le Rappel", 25_000_000, 1.5, 3, 1.5),
        ("Standing Ovation", 100_000_000, 2.5, 10, 2),
    ]


def test_a_house_or_a_tier_opens_with_the_cash_earned():
    with refused("Le Juke-Box s’ouvre"):
        duel.start(NOW, agency(NEW, earned=14_999), 1, 0, TRIO)
    with refused("Le Rappel s’ouvre"):
        duel.start(NOW, agency(earned=24_999_999), 0, 1, TRIO)
    opened = agency(earned=25_000_000)
    duel.start(NOW, opened, 1, 1, TRIO)
    assert opened.duels["lea"].status == "playing"


def test_grip_derives_from_power_tier_and_turns():
    tables = TABLES.model_copy(
        update={"duel": TABLES.duel.model_copy(update={"hp_turn_factor": Fraction("4.25")})}
    )
    assert [duel.full_grip(tables, HOUSES[0], tier) for tier in TIERS] == [1955, 2933, 4888]


def test_weakness_and_resistance():
    factors = [duel.elemental_factor(HOUSES[0], c) for c in ("charme", "sangfroid", "ruse")]
    assert factors == [1.5, 0.5, 1]


def test_fury_adds_a_fifth_each_turn_without_end():
    assert [duel.enemy_damage(10, turn, 4) for turn in (1, 4, 5, 7, 104)] == [10, 10, 12, 16, 210]


def test_attacks_come_round_in_order():
    names = [name for name, _ in HOUSES[0].attacks]
    assert [duel.attack_at(HOUSES[0], turn)[0] for turn in range(1, 7)] == names * 2


def dawdle(tier):
    """The Ambiance after each chain of a squad that does no harm."""
    owner = agency(earned=10**8)
    duel.start(NOW, owner, 0, tier, TRIO)
    bout, ambiances = owner.duels["lea"], []
    bout.powers = dict.fromkeys(bout.powers, 0)
    while bout.status == "playing":
        duel.trace(NOW, owner, bout.step, longest_chain(bout.board))
        ambiances.append(bout.ambiance)
    return ambiances


def test_the_house_answers_every_fourth_chain_with_the_attack_announced():
    ambiances = dawdle(0)
    assert ambiances[:5] == [100, 100, 100, 100 - duel.attack_at(HOUSES[0], 1)[1], ambiances[3]]
    assert ambiances[-1] == 0


def test_a_tier_changes_neither_attacks_nor_fury():
    assert dawdle(0) == dawdle(1) == dawdle(2)


@pytest.mark.parametrize(("damage", "fault"), [(25, "not winnable"), (0, "not bounded")])
def test_loading_refuses_a_house_that_cannot_be_won_or_lost(damage, fault):
    data = deepcopy(parameters()["duel"])
    data["houses"][0]["attacks"] = [["Brouhaha", damage]]
    with pytest.raises(ValidationError, match=fault):
        Duels.model_validate(data)


@pytest.mark.parametrize(
    ("tier", "is_first", "is_evening_pass", "cash", "stars"),
    [
        (0, True, True, 2002, 3),
        (0, False, True, 1001, 0),
        (0, False, False, 501, 0),
        (1, True, True, 6006, 5),
        (2, True, False, 10010, 6),
    ],
)
def test_winnings(tier, is_first, is_evening_pass, cash, stars):
    house = HOUSES[0].model_copy(update={"loot": Loot(cash=1001, stars=3, xp=10, influence=2)})
    loot = duel.winnings(house, TIERS[tier], is_first=is_first, is_evening_pass=is_evening_pass)
    assert (loot.cash, loot.stars) == (cash, stars)
    assert (loot.xp, loot.influence) == [(10, 2), (30, 6), (100, 20)][tier]


def win(owner, tier):
    for artist in owner.artists:
        artist.endurance = 100
    before = books.cash(owner), owner.stars
    duel.start(NOW, owner, 0, tier, TRIO)
    bout = owner.duels["lea"]
    while bout.status == "playing":
        duel.trace(NOW, owner, bout.step, longest_chain(bout.board))
    return Fraction(books.cash(owner) - before[0], HOUSES[0].loot.cash), owner.stars - before[1]


def test_stars_fall_once_a_tier_and_the_evening_pass_once_a_house_a_day():
    owner, stars = agency(LATE), HOUSES[0].loot.stars
    assert win(owner, 0) == (2, stars)
    assert win(owner, 0) == (0.5, 0)
    assert win(owner, 1) == (3 * 2 * 0.5, stars * 1.5)
    days.dawn(at(24), owner, "1")
    assert win(owner, 1) == (3, 0)
    assert win(owner, 0) == (0.5, 0)


def test_a_won_duel_takes_no_further_chain():
    owner = agency(LATE)
    win(owner, 0)
    bout = owner.duels["lea"]
    with refused("déjà terminée"):
        duel.trace(NOW, owner, bout.step, longest_chain(bout.board))


@pytest.mark.parametrize(
    ("chain", "reason"),
    [
        ([0, 1], "au moins 3"),
        ([0, 1, 0], "deux fois"),
        ([1, 2, 3], "même couleur"),
        ([0, 2, 1], "toucher"),
        ([0, 1, 36], "sort du plateau"),
        ([0, 1, -1], "sort du plateau"),
    ],
)
def test_an_illegal_chain_is_refused_with_its_reason(chain, reason):
    with refused(reason):
        beads.colour_of(BOARD, chain)


def test_a_chain_may_go_diagonally_but_not_round_the_edge():
    assert beads.colour_of(BOARD, [0, 1, 2, 9]) == "charme"
    with refused("toucher"):
        beads.colour_of("c" * 36, [4, 5, 6])


def test_beads_fall_into_the_gaps():
    board = Board("key", "rst" + "c" * 33)
    beads.clear(NOW, board, [6, 7, 8])
    assert board.beads[6:9] == "rst"


def test_a_repeated_chain_counts_once():
    owner = agency()
    duel.start(NOW, owner, 4, 0, TRIO)
    chain = longest_chain(owner.duels["lea"].board)[:3]
    duel.trace(NOW, owner, 0, chain)
    with refused("déjà été joué"):
        duel.trace(NOW, owner, 0, chain)


def test_a_teammate_cannot_take_an_artist_out_of_a_duel_until_it_is_left_idle():
    owner, later = agency(), at(seconds=2000, player="sam")
    duel.start(NOW, owner, 0, 0, TRIO)
    with refused("en pleine Passe"):
        duel.start(later, owner, 0, 0, [3, 4, 5])
    days.end_overdue(later, owner)
    duel.start(later, owner, 0, 0, [3, 4, 5])
    assert owner.duels["lea"].status == "late"


def test_duels_are_rationed_so_that_they_cannot_replace_work():
    with refused("Passes du jour"):
        owner = agency()
        owner.tally["duels_started"] = TABLES.duel.a_day
        duel.start(NOW, owner, 0, 0, TRIO)


def test_every_promise_holds():
    promises = list(calibration.promises(parameters(), full=False))
    assert len(promises) >= 4
    assert [promise for promise in promises if not promise.holds] == []
