"""Contracts, trials and missions."""

from fractions import Fraction

import pytest

from arena.scenarios.minuit.rules import (
    abilities,
    artists,
    books,
    city,
    contracts,
    days,
    missions,
    trials,
    work,
)
from arena.scenarios.minuit.rules.state import Artist, Contract
from arena.scenarios.minuit.rules.tables import COLOURS, Loot
from arena.scenarios.minuit.tests.stagehands import (
    LATE,
    NEW,
    NOW,
    TABLES,
    TRIO,
    agency,
    at,
    refused,
    run_hours,
)


def legends(colour, *worn):
    return [Artist(n, "", colour, 3, 50, abilities=list(keys)) for n, keys in enumerate(worn)]


def test_a_bonus_multiplies_the_whole_trio():
    assert artists.stacked_power([100, 100, 200], [50]) == 600


def test_abilities_add_up_across_artists_and_ranks_and_only_in_their_domain():
    versatile = legends("charme", ["versatile"], ["versatile"], ["ruse_3"])
    assert artists.power(TABLES, versatile, "charme") == 1102  # 1002 + 10 %.
    ranks = legends("charme", ["charme_1", "charme_2", "charme_3"], [], [])
    assert artists.power(TABLES, ranks, "charme") == 1503  # 10 + 15 + 25 %.
    assert artists.power(TABLES, ranks, "ruse") == 300  # Their Charme is worth nothing here.


def test_other_domains_ask_for_40_to_45_per_cent_of_charme():
    assert [contracts.required_power(TABLES, 1000, c) for c in COLOURS] == [1000, 450, 410, 400]
    assert contracts.required_power(TABLES, 250, "sangfroid") == 103  # 102.5, half up.
    assert contracts.required_power(TABLES, 1, "tchatche") == 1


def play_contract(power, kind="ordinary"):
    owner = agency()
    owner.contracts = [Contract(99, kind, "Essai", "ruse", 1, 100, 3, Loot(cash=1000, items=4), 24)]
    contracts.send(NOW, owner, 99, TRIO)
    owner.contracts[0].power = power
    run_hours(owner, 3)
    return owner


@pytest.mark.parametrize(
    ("power", "cash", "happiness"),
    [(150, 1500, 75), (149, 1000, 70), (100, 1000, 70), (99, 500, 70), (80, 500, 70), (79, 0, 60)],
)
def test_the_four_outcomes(power, cash, happiness):
    owner = play_contract(power)
    assert (owner.tally["cash_contracts"], owner.artists[0].happiness) == (cash, happiness)
    assert owner.items - agency().items == 4 * cash // 1000


def test_a_squad_is_tied_up_and_earns_nothing_until_it_returns():
    owner = agency()
    first, second = owner.contracts[:2]
    contracts.send(NOW, owner, first.id, TRIO)
    with refused("déjà en contrat"):
        contracts.send(NOW, owner, second.id, [3, 4, 5])
    with refused("plus au tableau"):
        contracts.send(NOW, owner, first.id, [4, 5, 6])
    with refused("exactement 3"):
        contracts.send(NOW, owner, second.id, [4, 4, 5])
    run_hours(owner, first.hours - 1)
    assert {a.id for a in work.on_duty(owner, "stage")}.isdisjoint(TRIO)
    run_hours(owner, 1, start=first.hours - 1)
    assert {a.id for a in work.on_duty(owner, "stage")} >= set(TRIO)


def test_the_board_has_five_contracts_and_changes_each_day():
    owner = agency(NEW)
    today = {contract.id for contract in owner.contracts}
    days.dawn(at(24), owner, "1")
    assert len(today) == len(owner.contracts) == 5
    assert today.isdisjoint(contract.id for contract in owner.contracts)


def test_clients_pay_by_the_rank_but_no_more_than_the_agencys_stages_justify():
    def fee(hourly):
        return contracts.insurers_contract(NOW, agency(LATE, hourly=[hourly])).loot.cash

    assert [fee(10**7), fee(10_000), fee(0)] == [3 * 110_000, 6 * 3500, 3 * 800]


def test_the_gala_follows_the_three_best_cards_and_the_real_income():
    def gala(hourly):
        owner = agency(hourly=hourly)
        days.dawn(at(24), owner, "1")
        return owner, next(contract for contract in owner.contracts if contract.kind == "gala")

    (owner, modest), (_, rich) = gala([500, 1500]), gala([3000])
    stats = sorted(artists.stat(TABLES, artist, modest.colour) for artist in owner.artists)
    assert (modest.hours, modest.required) == (2, sum(stats[-3:]))
    assert (modest.loot.influence, modest.loot.stars) == (10, 8)
    assert rich.loot.cash == 3 * modest.loot.cash > 0


def insurer_days(earned, count, keeps_board=False):
    owner, found = agency(earned=earned), []
    owner.contracts = []
    for day in range(count):
        if not keeps_board:
            owner.contracts = []
        contracts.renew_board(at(24 * day), owner)
        found.append(sum(each.kind == "insurer" for each in owner.contracts))
        assert sum(each.kind == "ordinary" for each in owner.contracts) == 5
    return found


def test_the_insurer_comes_one_day_in_twenty_at_rank_five_and_never_twice_at_once():
    assert 30 <= sum(insurer_days(25_000_000, 1000)) <= 70
    assert sum(insurer_days(24_999_999, 200)) == 0
    kept = "".join(map(str, insurer_days(25_000_000, 600, keeps_board=True)))
    assert set(kept) == {"0", "1"}
    assert {len(run) % 3 for run in kept.rstrip("1").split("0")} == {0}  # 72 hours each.


def test_the_insurer_asks_a_quarter_more_than_its_rank():
    contract = contracts.insurers_contract(NOW, agency(LATE))
    ordinary = TABLES.contracts.ranks[4].power * TABLES.contracts.domain_factors[contract.colour]
    assert abs(contract.required - ordinary * 1.25) <= 0.5
    improvised = artists.power(TABLES, legends(contract.colour, [], [], []), contract.colour)
    assert contracts.outcome(TABLES, contract, improvised).key == "failure"


@pytest.mark.parametrize(
    ("power", "cash", "claims"), [(900, 1000, 1), (100, 1000, 1), (99, 500, 0)]
)
def test_the_insurer_knows_no_critical_and_signs_only_on_a_success(power, cash, claims):
    owner = play_contract(power, "insurer")
    assert (owner.tally["cash_contracts"], owner.claims) == (cash, claims)


def test_demolition_needs_a_claim_and_an_empty_venue_and_returns_half():
    owner = agency(NEW)
    city.upgrade(NOW, owner, 0, 1)
    invested = 4000 + 1600
    with refused("Dossier Sinistre"):
        city.demolish(NOW, owner, 0)
    owner.claims = 1
    with refused("Videz"):
        city.demolish(NOW, owner, 0)
    for artist in owner.artists:
        city.assign(NOW, owner, artist.id, None, "stage")
    before = books.cash(owner)
    city.demolish(NOW, owner, 0)
    assert (books.cash(owner) - before, owner.claims, owner.balances["213"]) == (invested / 2, 0, 0)
    city.build(NOW, owner, 0, "cafe")  # The plot was kept; the level and its posts were not.
    assert books.cash(owner) - before == invested / 2 - 4000
    assert city.posts(TABLES, owner.venues[0], "steward") == 0


def test_the_24_trials():
    scenes = [
        ("Le Baptême du Billard", "charme"),
        ("La Nuit des Habitués", "tchatche"),
        ("Les Paris Clandestins", "ruse"),
        ("Les Rondes de Minuit", "sangfroid"),
        ("Le Gala des Ombres", "ruse"),
        ("Le Siège du Penthouse", "charme"),
        ("Le Couronnement de Downtown", "tchatche"),
        ("La Légende de la Ville", "sangfroid"),
    ]
    acts = {
        "": [55, 45, 85, 105, 170, 450, 250, 320],
        " — Acte II": [1100, 920, 890, 880, 1120, 2100, 1620, 1280],
        " — Acte III": [3100, 2340, 2070, 1900, 2300, 4050, 2970, 2220],
    }
    listed = [trials.trial(TABLES, index) for index in range(24)]
    assert [(trial.name, trial.colour, trial.power) for trial in listed] == [
        (name + act, colour, power)
        for act, powers in acts.items()
        for (name, colour), power in zip(scenes, powers, strict=True)
    ]
    assert all(trial.loot.items and not trial.loot.cash for trial in listed)


def test_trials_go_in_order_once_each_and_open_systems():
    owner = agency(NEW)
    with refused("dans l’ordre"):
        trials.attempt(NOW, owner, 1, TRIO)
    assert trials.closed_because(TABLES, owner, "bank")
    trials.attempt(NOW, owner, 0, TRIO)
    assert not trials.closed_because(TABLES, owner, "bank")
    with refused("une seule fois"):
        trials.attempt(NOW, owner, 0, TRIO)


def test_a_weak_squad_is_turned_away_at_no_cost():
    owner = agency(NEW, trials=5)
    with refused("il faut 450"):
        trials.attempt(NOW, owner, 5, TRIO)
    assert owner.artists[0].endurance == 100


def test_act_two_wants_every_slot_to_serve_the_domain():
    owner, stars = agency(LATE, trials=8), [1, 5, 9]
    abilities.equip_for(NOW, owner, stars, "charme")
    abilities.unequip(NOW, owner, 9, "versatile")
    with refused("emplacements"):
        trials.attempt(NOW, owner, 8, stars)
    abilities.equip(NOW, owner, 9, "versatile")
    trials.attempt(NOW, owner, 8, stars)
    assert owner.trials == 9


def test_the_endless_night_asks_nine_per_cent_more_and_gives_six():
    first, second, far = (trials.trial(TABLES, 24 + step) for step in (0, 1, 40))
    assert first.name.startswith("La Nuit Sans Fin")
    assert (second.power / first.power, second.loot.cash / first.loot.cash) == (1.09, 1.06)
    assert far.loot.cash / far.power < first.loot.cash / first.power / 3


def test_a_missions_target_is_affine_then_geometric():
    # (100 + 20 × 3) × 1.1³ = 212.96.
    assert missions.target(Fraction(100), Fraction(20), Fraction("1.1"), 3) == 213


def test_three_missions_change_each_day_and_three_each_week():
    owner = agency()

    def ids(is_weekly):
        return {mission.id for mission in owner.missions if mission.is_weekly == is_weekly}

    daily, weekly = ids(False), ids(True)
    days.dawn(at(24), owner, "1")
    assert len(daily) == len(weekly) == len(ids(False) - daily) == 3 and ids(True) == weekly
    days.dawn(at(7 * 24), owner, "1")
    assert len(ids(True) - weekly) == 3 and len(owner.missions) == 6


def test_a_mission_pays_cash_influence_and_tokens_once():
    owner = agency()
    mission, before = owner.missions[0], (books.cash(owner), owner.influence, owner.tokens)
    with refused("pas accomplie"):
        missions.claim(NOW, owner, mission.id)
    books.count(owner, mission.kind, mission.target)
    missions.claim(NOW, owner, mission.id)
    with refused("déjà été payée"):
        missions.claim(NOW, owner, mission.id)
    after = books.cash(owner), owner.influence, owner.tokens
    assert all(new > old for old, new in zip(before, after, strict=True))


def test_late_in_the_game_the_audience_saturates_and_volume_missions_are_the_easiest():
    assert (
        8000
        < TABLES.troupe.largest * 24 * work.audience(TABLES, Artist(1, "", "charme", 3, 90))
        < 8400
    )
    owner, kinds = agency(LATE), TABLES.missions.kinds
    run_hours(owner, 24)
    boss = books.boss_level(TABLES, owner)
    clients, takings = (missions.target(*kinds[key].daily, boss) for key in ("clients", "takings"))
    assert kinds["clients"].daily[2] < kinds["takings"].daily[2]
    assert owner.tally["clients"] / clients > owner.bags / takings
