from fractions import Fraction as F

import pytest

from arena.scenarios.minuit.rules import (
    artists,
    books,
    contracts,
    days,
    duel,
    poach_duel,
    poaching,
    troupe,
    work,
)
from arena.scenarios.minuit.rules.state import Artist
from arena.scenarios.minuit.tests.stagehands import (
    NOW,
    TABLES,
    TRIO,
    agency,
    at,
    longest_chain,
    refused,
    set_cash,
    town,
)

TARGET = 8
DAY_OF_WATCH = 24 * 60


@pytest.mark.parametrize(
    ("arguments", "score"),
    [((10, 400, 300), "0.44"), ((25, 0, 0), "0.2"), ((90, 0, 0), "0.05"), ((0, 2000, 0), "0.9")],
)
def test_steal_score(arguments, score):
    assert poaching.steal_score(*arguments) == F(score)


def test_a_point_of_happiness_weighs_twenty_of_score():
    assert poaching.steal_score(19, 300, 300) == poaching.steal_score(20, 320, 300)


def test_the_handicap_runs_from_080_to_125():
    scores = F("0.05"), F("0.475"), F("0.9")
    assert list(map(poaching.handicap, scores)) == [F("0.8"), F("1.025"), F("1.25")]


@pytest.mark.parametrize(
    ("arguments", "chance"), [((300, 200), "0.45"), ((0, 500), "0.05"), ((900, 0), "0.95")]
)
def test_detection_chance(arguments, chance):
    assert poaching.detection_chance(*arguments) == F(chance)


def test_infiltration_and_discretion():
    worn = (
        ["master_key", "smooth_talker"],
        ["master_key", "ice_blood"],
        ["address_book", "soft_steps"],
    )
    squad = [Artist(1, "", "ruse", 3, 50, abilities=keys) for keys in worn]
    infiltration = 462 * F("1.35") * F("1.1") * F("1.15") + 25
    assert poaching.infiltration(TABLES, squad) == infiltration
    assert poaching.discretion(TABLES, squad) == infiltration * F("1.3")


def test_guards_on_duty_raise_surveillance():
    owner = agency()
    before, guard = poaching.surveillance(TABLES, owner), owner.artists[3]
    guard.role = "guard"
    assert poaching.surveillance(TABLES, owner) - before == 2 * artists.stat(
        TABLES, guard, "sangfroid"
    )


def test_the_fee_is_the_greater_of_two_scales_less_the_best_reduction():
    novice, veteran = Artist(1, "", "ruse", 1, 2), Artist(1, "", "ruse", 0, 20)
    assert poaching.fee(TABLES, novice, city=2) == 3000 * 4 * 2
    assert poaching.fee(TABLES, veteran, city=1) == 11_856  # 80 % of 6 × (1² + … + 19²).
    hagglers = [Artist(1, "", "ruse", 0, 1, abilities=["haggler_1", "haggler_2"])]
    assert poaching.fee(TABLES, novice, 1, hagglers) == 9000


def test_scouting_gives_a_bracket_and_shadowing_the_value():
    scout = agency()

    def seen(happiness):
        return poaching.scouted_happiness(
            TABLES, scout, Artist(1, "", "ruse", 0, 1, happiness=happiness)
        )

    assert [seen(0), seen(24), seen(37), seen(100)] == [(0, 24), (0, 24), (25, 49), (75, 100)]
    scout.artists[0].abilities = ["shadowing"]
    assert seen(37) == (37, 37)


def gloomy(count=2, happiness=0):
    city = town(count)
    for each in city.agencies.values():
        for artist in each.artists:
            artist.happiness = happiness
    return city


def offer(city, now=NOW, attacker="1", target=TARGET, squad=TRIO, defender="2"):
    poach = poach_duel.launch(now, city, attacker, defender, target, squad)
    poach.is_detected = False
    return poach


def play(city, poach, key, length=None):
    side, boards = poach.attack if key == poach.attacker else poach.defence, []
    while side.step < 15:
        boards.append(side.board.beads)
        poach_duel.trace(NOW, city, key, poach.id, side.step, longest_chain(side.board)[:length])
    poach_duel.settle(NOW, city)
    return boards


def sizes(city):
    return [len(each.artists) for each in city.agencies.values()]


@pytest.mark.parametrize(("happiness", "level"), [(50, 900), (49, 1)])
def test_a_happy_artist_or_one_at_the_floor_is_out_of_reach_and_nothing_is_debited(
    happiness, level
):
    city = gloomy(happiness=happiness)
    for artist in city.agencies["1"].artists:
        artist.level = level
    with refused("(?i)hors de portée.*Rien n’a été débité"):
        offer(city)
    assert city.agencies["1"].balances == agency().balances
    assert not any(artist.away for artist in city.agencies["1"].artists)


def test_both_camps_play_the_same_five_boards_of_three_chains():
    city = gloomy()
    poach = offer(city)
    attacked = play(city, poach, "1")
    with refused("déjà été joué"):
        poach_duel.trace(NOW, city, "1", poach.id, 15, longest_chain(poach.attack.board))
    poach_duel.defend(NOW, city, "2", poach.id, TRIO)
    assert play(city, poach, "2") == attacked and len(set(attacked)) == 15


def test_the_handicap_weighs_on_the_attacker_alone():
    city = gloomy()
    poach = offer(city)
    poach_duel.defend(NOW, city, "2", poach.id, TRIO)
    poach.handicap = (5, 4)
    plain = duel.chain_damage(poach.attack.powers["charme"], "charme", 5, 0)
    blows = [poach_duel.blow(TABLES, poach, s, "charme", 5) for s in (poach.attack, poach.defence)]
    assert blows == [plain * 5 // 4, plain]


def test_the_higher_score_takes_the_artist_and_the_victim_gets_stars():
    city = gloomy()
    attacker, victim = city.agencies.values()
    cash, stars = books.cash(attacker), victim.stars
    victim.artists[-1].abilities = ["shadowing"]
    poach = offer(city)
    poach_duel.defend(NOW, city, "2", poach.id, TRIO)
    play(city, poach, "2", length=3)
    play(city, poach, "1")
    poach_duel.settle(NOW, city)
    assert (poach.verdict, sizes(city), attacker.artists[-1].level) == ("taken", [9, 7], 22)
    assert (victim.stars - stars, victim.spare_abilities["shadowing"]) == (11, 1)
    assert cash - books.cash(attacker) == poach.fee > 0


def test_a_tie_goes_to_the_defender_and_the_fee_is_lost():
    city = gloomy()
    poach = offer(city)
    poach.handicap = (1, 1)
    poach_duel.defend(NOW, city, "2", poach.id, TRIO)
    play(city, poach, "1")
    play(city, poach, "2")
    assert (poach.attack.score, poach.verdict, sizes(city)) == (poach.defence.score, "kept", [8, 8])
    assert books.cash(city.agencies["1"]) == books.cash(agency()) - poach.fee


def test_no_answer_in_24_hours_is_a_forfeit_even_if_the_artist_cheers_up_and_leaves_on_contract():
    city = gloomy()
    poach, victim = offer(city), city.agencies["2"]
    victim.artists[-1].happiness = 100
    contracts.send(NOW, victim, victim.contracts[0].id, [6, 7, TARGET])
    city.world.watch = DAY_OF_WATCH - 1
    play(city, poach, "1", length=3)
    assert not poach.verdict
    city.world.watch = DAY_OF_WATCH
    poach_duel.settle(NOW, city)
    assert (poach.verdict, sizes(city)) == ("forfeit", [9, 7])
    with refused("déjà tombé"):
        poach_duel.defend(NOW, city, "2", poach.id, TRIO)
    days.advance(at(8), city)
    assert not victim.artists[-1].away


def test_an_attacker_who_does_not_play_wins_nothing():
    city = gloomy()
    poach = offer(city)
    city.world.watch = DAY_OF_WATCH
    poach_duel.settle(NOW, city)
    assert (poach.verdict, sizes(city)) == ("abandoned", [8, 8])


def test_the_six_artists_spend_24_hours_unproductive_and_out_of_reach():
    city = gloomy(3)
    poach = offer(city)
    poach_duel.defend(NOW, city, "2", poach.id, TRIO)
    days.advance(at(23), city)
    for key in "12":
        assert {a.id for a in work.on_duty(city.agencies[key], "stage")}.isdisjoint(TRIO)
        with refused("en Opération"):
            offer(city, at(23), "3", target=1, defender=key)
    days.advance(at(24), city)
    assert not any(artist.away for each in city.agencies.values() for artist in each.artists)


def test_the_fee_comes_back_once_if_the_target_disappears():
    city = gloomy()
    poach = offer(city)
    troupe.release(NOW, city.agencies["2"], TARGET)
    poach_duel.settle(NOW, city)
    poach_duel.settle(NOW, city)
    assert (poach.verdict, books.cash(city.agencies["1"])) == ("cancelled", books.cash(agency()))


def test_the_defender_is_always_told_but_learns_the_name_only_on_detection():
    named = set()
    for seed in range(30):
        city = gloomy()
        poach = poach_duel.launch(at(seed=seed), city, "1", "2", TARGET, TRIO)
        _, figures = city.agencies["2"].news[0].phrase
        assert figures.pop("artist") == poach.target_name
        assert figures == ({"suitor": "1"} if poach.is_detected else {})
        named.add(poach.is_detected)
    assert named == {True, False}


def test_a_detection_locks_that_defender_for_48_hours():
    city = gloomy(3)
    offer(city).is_detected = True
    with refused("verrouillée"):
        offer(city, at(47), target=7, squad=[4, 5, 6])
    assert not poach_duel.barred_because(at(47), city, "1", "3")
    assert offer(city, at(48), target=7, squad=[4, 5, 6])


def test_quotas():
    city = gloomy(4)
    first = offer(city)
    with refused("Déjà l’enjeu"):
        offer(city, attacker="3")
    first.verdict = "kept"
    with refused("déjà reçu une offre"):
        offer(city, attacker="3")
    offer(city, target=7, squad=[4, 5, 6])
    with refused("déjà été visée 2 fois"):
        offer(city, attacker="3", target=6)
    with refused("vos 2 offres"):
        offer(city, defender="4")
    assert offer(city, at(24), attacker="3")


def test_nobody_is_left_without_a_squad_or_pays_without_cash():
    city = gloomy()
    set_cash(city.agencies["1"], 10)
    with refused("votre solde"):
        offer(city)
    del city.agencies["2"].artists[:4]
    with refused("trop petite"):
        offer(city)


def test_a_troupe_left_at_work_comes_within_reach():
    city = town()
    with refused("Hors de portée"):
        offer(city)
    days.advance(at(72), city)
    assert offer(city, at(72))


def test_robots_attack_and_defend():
    city = gloomy(3)
    city.bots = {"2": "miser", "3": "hunter"}
    answered = offer(city)
    days.advance(NOW, city)
    assert answered.defence.step == 15
    city = gloomy()
    city.bots = {"2": "hunter"}
    days.advance(at(12), city)
    (attack,) = city.world.poaches
    assert (attack.defender, attack.attack.step, attack.verdict) == ("1", 15, "")
