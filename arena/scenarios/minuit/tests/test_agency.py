"""The management loop, the clock, and the situations."""

from datetime import UTC, datetime, timedelta

import pytest

from arena.scenarios.contract import Options, PastRound, Position
from arena.scenarios.minuit import clock
from arena.scenarios.minuit.manifest import parameters
from arena.scenarios.minuit.rules import abilities, artists, books, city, days, troupe, work
from arena.scenarios.minuit.rules.state import Artist, Town
from arena.scenarios.minuit.scenario import AGENCY, WORLD, MinuitRules, dump_agency, dump_world
from arena.scenarios.minuit.tests.stagehands import (
    LATE,
    NEW,
    NOW,
    TABLES,
    agency,
    at,
    refused,
    run_hours,
    set_cash,
)
from pedagogy.cards import concepts
from pedagogy.situations import questions


def soloist(**fields):
    """334 of Charme, alone in a first-level café at a rate of 6."""
    owner = agency(NEW)
    owner.artists = [Artist(1, "Alba", "charme", 3, 50, plot=0, **{"happiness": 100, **fields})]
    return owner


def test_an_hour_on_stage_fills_the_bags_and_wears_the_artist():
    owner = soloist()
    run_hours(owner, 1)
    artist = owner.artists[0]
    assert (owner.bags, artist.endurance, artist.happiness, owner.heat[0]) == (2004, 95, 98, 1)
    before = books.cash(owner)
    work.collect(NOW, owner)
    assert books.cash(owner) - before == 2004 - 601  # Fees of 30 %.
    with refused("vides"):
        work.collect(NOW, owner)


def test_gloom_and_heat_cut_takings_and_heat_fades():
    gloomy, noisy = soloist(happiness=0), soloist()
    noisy.heat[0] = 50
    for owner in gloomy, noisy:
        run_hours(owner, 1)
    assert (gloomy.bags, noisy.bags, noisy.heat[0]) == (1202, 1503, 47)


def test_a_tired_artist_takes_a_break_then_returns():
    owner = soloist(endurance=20, happiness=50)
    run_hours(owner, 8)  # Down to 15, then six hours up to 87.
    assert [bool(taken) for taken in owner.hourly] == [True, *[False] * 6, True]


def test_a_steward_raises_the_venues_takings():
    owner = soloist()
    owner.artists.append(Artist(2, "Nino", "tchatche", 3, 50))
    with refused("plus de place"):
        city.assign(NOW, owner, 2, 0, "steward")
    city.upgrade(NOW, owner, 0, 1)
    city.assign(NOW, owner, 2, 0, "steward")
    run_hours(owner, 1)
    assert owner.bags == int(int(2004 * 1.15) * 1.56)  # 25 %, and 127 of Tchatche ÷ 4.


def test_a_level_costs_xp_and_cash_and_stops_at_the_cap_which_items_lift():
    owner = agency(NEW, items=6)
    artist = owner.artists[1]
    artist.level, artist.xp = 19, 1000
    troupe.level_up(NOW, owner, 2, 19)
    assert (artist.xp, books.cash(owner)) == (770, 12_000 - 6 * 19**2)
    with refused("déjà au niveau 20"):
        troupe.level_up(NOW, owner, 2, 19)
    with refused("plafond"):
        troupe.level_up(NOW, owner, 2, 20)
    troupe.evolve(NOW, owner, 2, 0)
    troupe.level_up(NOW, owner, 2, 20)
    assert (artist.level, owner.items) == (21, 0)


def test_each_currency_buys_something():
    owner = agency(NEW, stars=3, tokens=2, items=0, influence=3)
    with refused("3.jetons"):
        troupe.recruit(NOW, owner)
    troupe.buy(NOW, owner, "token")
    troupe.buy(NOW, owner, "item")
    troupe.recruit(NOW, owner)
    abilities.equip(NOW, owner, 1, "versatile")
    abilities.unequip(NOW, owner, 1, "versatile")
    abilities.equip(NOW, owner, 2, "versatile")
    assert (len(owner.artists), owner.stars, owner.tokens, owner.items, owner.influence) == (
        6,
        0,
        0,
        1,
        0,
    )


def test_a_bonus_cheers_once_a_day():
    owner = agency(NEW)
    troupe.give_bonus(NOW, owner, 1)
    with refused("déjà reçu"):
        troupe.give_bonus(NOW, owner, 1)
    assert owner.artists[0].happiness == 90


def test_dusk_pays_the_bills_on_overdraft():
    owner = soloist()
    set_cash(owner, 410)
    days.dusk(NOW, owner)
    assert books.cash(owner) == -1050  # 1 250 of salary, 160 of upkeep, then 5 % of 1 000.


def test_prestige_restarts_the_city_for_records_that_lift_the_cap():
    with refused("Prestige demande"):
        city.prestige(NOW, agency(trials=8))
    owner = agency(LATE)
    city.prestige(NOW, owner)
    assert (owner.records, owner.earned, owner.venues, owner.city) == (9, 0, {}, 2)
    assert owner.balances["211"] == owner.balances["213"] == sum(owner.balances.values()) == 0
    city.grow_branch(NOW, owner, "comfort", 0)
    assert artists.level_cap(TABLES, owner, owner.artists[0]) == 60
    run_hours(owner, 1)


SCHOOL = clock.OpeningHours(8, 18, False, "Europe/Paris")
FRIDAY_5_PM = datetime(2027, 1, 8, 16, tzinfo=UTC)


def test_a_defenders_clock_stops_at_night_and_at_the_weekend():
    assert SCHOOL.seconds_between(FRIDAY_5_PM, FRIDAY_5_PM + timedelta(days=3)) == 10 * 3600
    reading = clock.read(
        clock.ClockReading(0, 0), FRIDAY_5_PM, FRIDAY_5_PM + timedelta(hours=9), 3600, SCHOOL
    )
    assert reading == (9 * 60, 60)


def test_a_class_day_lasts_twenty_minutes_then_the_clock_stops():
    def after(minutes):
        now = FRIDAY_5_PM + timedelta(minutes=minutes)
        return clock.read(clock.ClockReading(0, 0), FRIDAY_5_PM, now, 50, SCHOOL)

    assert [after(10), after(20), after(50)] == [(720, 720), (1440, 1440), (1440, 1440)]


def mornings(rules, bots):
    """Each agency's known facts, for six days. One that is no robot never makes a move."""
    opening, keys = rules.opening(), ["idle", *bots]
    position = Position(1, opening.world, dict.fromkeys(keys, opening.company))
    history = {key: [] for key in keys}
    for day in range(1, 7):
        for key in keys:
            yield day, rules.known_facts(position.world, position.companies[key], day, history[key])
        agencies = {key: AGENCY.validate_python(each) for key, each in position.companies.items()}
        town = Town(WORLD.validate_python(position.world), agencies, dict.fromkeys(keys, ""), bots)
        for key, owner in agencies.items():
            days.dawn(at(24 * (day - 1)), owner, key)
        days.advance(at(24 * day, day=day), town)
        reached = {key: dump_agency(owner) for key, owner in agencies.items()}
        position, reports = rules.resolve(Position(day, dump_world(town.world), reached), {}, 7)
        for key, report in reports.items():
            history[key].append(PastRound(report.facts, {}, {}, []))


@pytest.mark.parametrize("stage", [1, 2, 3])
def test_every_agency_meets_a_situation_on_each_of_six_days(stage):
    rules = MinuitRules(parameters(), Options(stage))
    for day, facts in mornings(rules, {key: key for key in TABLES.bots}):
        (key,) = questions.choose(rules.situations, facts, day)
        situation = rules.situations[key]
        assert set(situation.concepts) <= set(concepts())
        posed = [questions.pose(key, situation, facts, seed) for seed in range(4)]
        assert len({each.solution.figure for each in posed}) > 1
        assert all(len(each.question.causes) >= 4 for each in posed)
