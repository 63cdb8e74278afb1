"""A close, or the game's end, costs nobody what was under way, and says what it did."""

from datetime import timedelta
from io import StringIO
from json import loads

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from arena.engine.accounting.statements import FIGURES
from arena.games.length import set_length
from arena.games.rounds.postings import accounts_by_round
from arena.models import Turn
from arena.scenarios.minuit import live
from arena.scenarios.minuit.models import Day
from arena.scenarios.minuit.rules import bank, books, city, contracts, poach_duel
from arena.scenarios.minuit.rules.tables import Loot
from arena.scenarios.minuit.tests.agencies import Pupil, agency_of, attack, new_game, rig, sadden
from arena.scenarios.minuit.tests.stagehands import TRIO, longest_chain, refused
from arena.tests import classroom
from arena.tests.classroom import close_rounds, text_of, url
from arena.words.statements import caption
from pedagogy.situations.situation_sets import situation_set_of

pytestmark = pytest.mark.django_db


def on_last_day(**design):
    lea = Pupil(new_game(**design))
    close_rounds(lea.game, 3)
    return lea, lea.game


def closing_state(team):
    return team.turns.order_by("number").last().opening


def turn_of(pupil, number=1):
    return pupil.seat.team.turns.get(number=number)


def teacher_reads(game, page, *arguments):
    return classroom.staff_browser(game.teacher).get(url(page, game, *arguments), follow=True)


def test_the_first_situation_names_the_teams_own_artists():
    game = new_game(teams=3)
    for name in "Léa", "Sam", "Noé":
        pupil = Pupil(game, name)
        facts = situation_set_of(game, pupil.seat.team, 1).facts
        by_name = {artist.name: artist for artist in pupil.agency.artists}
        # The stage's first artist is its best: an epic Vedette of level 30.
        assert by_name[facts["star"]].level == 30
        assert {facts["last"], facts["saddest"]} <= set(by_name)


def test_an_offer_ignored_until_the_end_is_lost_by_forfeit():
    attacker, defender = attack(game := new_game(bots=0), days_before=3)
    assert "par forfait contre qui n’a pas répondu" in text_of(teacher_reads(game, "teacher:game"))
    close_rounds(game)
    assert [len(closing_state(s.team)["artists"]) for s in (attacker, defender)] == [9, 7]
    for seat, words in (attacker, "Offre acceptée, par forfait"), (defender, "perdu par forfait"):
        for page in "minuit:results", "debrief", "final_debrief":
            assert words in text_of(classroom.pupil_browser(seat).get(url(page, game))), page


def test_an_attacker_cut_short_by_the_end_gets_the_fee_back():
    lea, game = on_last_day(bots=0)
    rig(game, sadden)
    lea.moves("poaching", "launch", rival=2, target=8, artist=TRIO)
    assert lea.agency.balances["6284"] > 0
    close_rounds(game)
    assert accounts_by_round(lea.seat.team)[4].movements["6284"] == 0
    assert "Annulée, prime rendue" in lea.reads("results")


def test_an_offer_outlives_an_ordinary_close_and_everyone_is_told():
    game = new_game(bots=0)
    _, defender = attack(game)
    rig(game, lambda town: setattr(town.world.poaches[0], "is_detected", False))
    screen = text_of(teacher_reads(game, "teacher:game"))
    assert "Altaïr approche" in screen and "resteront ouvertes demain" in screen
    close_rounds(game)
    told = text_of(classroom.pupil_browser(defender).get(url("debrief", game)))
    assert "Une agence inconnue a fait une offre" in told and "En attente du verdict" in told
    assert "Altaïr approche" in text_of(teacher_reads(game, "teacher:results"))
    projected = text_of(teacher_reads(game, "teacher:class_debrief", 1))
    assert "1 offre, pour" in projected and "approche" not in projected


def test_no_offer_is_made_that_the_end_leaves_no_time_to_answer():
    lea, game = on_last_day(bots=3)
    rig(game, sadden)
    live.skip_hours(game.pk, 72, 24)
    assert all(poach["day"] < 4 for poach in Day.objects.last().world["poaches"])
    page = lea.moves("poaching", "launch", rival=2, target=4, artist=TRIO)
    assert "plus le temps de répondre" in page


def win_two_grids(now, agency):
    bank.enter(now, agency, 1)
    series = agency.series[now.player]
    for size in 5, 6:
        if series.status == "choosing":
            bank.choose(now, agency, series.serial, goes_on=True)
        drawing = bank.drawing(now.dice("bank", agency.key, series.serial), size)
        bank.solve(now, agency, series.serial, drawing)
    return ""


@pytest.mark.parametrize("goes_on", [False, True])
def test_a_pot_that_was_won_is_paid_at_the_close(goes_on):
    game = new_game(bots=0)
    lea = Pupil(game)
    live.play(lea.seat, win_two_grids)
    if goes_on:
        lea.moves("bank", "go_on", serial=lea.agency.series[str(lea.seat.pk)].serial)
    warning = "Gains de la Banque en jeu\u00a0: 3\u202f500\u00a0€"  # 1 % of 350 000 €.
    for screen in "teacher:game", "teacher:projector":
        assert warning in teacher_reads(game, screen).text.partition('id="close"')[2]
    close_rounds(game)
    assert turn_of(lea).facts["cash_bank"] == 350_000
    assert "Les 3 500 € déjà gagnés vous ont été versés" in lea.reads("results")


def test_boards_and_grids_stop_at_the_close_and_cost_nothing(monkeypatch):
    game = new_game(bots=0)
    lea, idle = Pupil(game), Pupil(game, "Sam")
    lea.moves("duel", "start", house=0, tier=0, artist=TRIO)
    lea.moves("zip", "start", artist=4, tier=0)
    lea.moves("bank", "enter", artist=5)
    assert "Passes et grilles en cours : 3" in text_of(teacher_reads(game, "teacher:game"))
    close_rounds(game)
    later = timezone.now() + timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    own, rival = lea.agency, idle.agency
    assert (own.duels, own.zips, own.series, own.bank_visits) == ({}, {}, {}, [])
    assert [a.endurance for a in own.artists] == [a.endurance for a in rival.artists]
    assert own.heat == rival.heat and turn_of(lea).facts == turn_of(idle).facts
    monkeypatch.undo()
    results = lea.reads("results")
    for words in "« Le Comptoir » s’est arrêtée", "Un Coaching s’est arrêté", "ni Heat":
        assert words in results


def test_a_move_from_a_closed_day_leads_to_its_results_and_starts_no_clock():
    lea = Pupil(game := new_game())
    close_rounds(game)
    assert "Résultats du jour 1" in lea.moves("troupe", "recruit", day=1)
    assert len(lea.agency.artists) == 8 and not Day.objects.exclude(since=None).exists()


def eight_hour_contract(pupil):
    """It pays 8 000 €, and any squad passes it with no critical."""

    def rewrite(town):
        agency = town.agencies["1"]
        contract, squad = agency.contracts[0], agency.artists[:3]
        contract.hours, contract.loot = 8, Loot(cash=8000)
        contract.required = contracts.artists.power(pupil.game.rules.tables, squad, contract.colour)

    rig(pupil.game, rewrite)
    return pupil.agency.contracts[0].id


def test_a_contract_across_midnight_pays_each_day_its_hours():
    lea = Pupil(game := new_game(bots=0))
    live.skip_hours(game.pk, 0, 21)
    lea.moves("contracts", "send", contract=eight_hour_contract(lea), artist=TRIO)
    assert "Contrats qui passent minuit : 1" in text_of(teacher_reads(game, "teacher:game"))
    close_rounds(game, 2)
    assert [turn_of(lea, day).facts["cash_contracts"] for day in (1, 2)] == [300_000, 500_000]
    assert "heures faites vous ont été payées 3 000 €" in lea.reads("results", tour=1)


@pytest.mark.parametrize(("hour", "paid"), [(16, 800_000), (17, 0)])
def test_a_contract_is_refused_if_the_game_ends_first(hour, paid):
    lea, game = on_last_day(bots=3)
    live.skip_hours(game.pk, 72, hour)
    contract = eight_hour_contract(lea)
    assert ("Envoyer l’escouade" in lea.reads("contracts", contrat=contract)) == bool(paid)
    page = lea.moves("contracts", "send", contract=contract, artist=TRIO)
    assert ("Personne n’est parti" in page) != bool(paid)
    close_rounds(game)
    assert turn_of(lea, 4).facts["cash_contracts"] == paid


def test_open_offers_keep_a_troupe_between_its_bounds():
    game = new_game(bots=0, level=3)  # Eleven artists each.
    attacker, defender = attack(game)
    with refused("réserve une place"):
        live.play_in_town(attacker, lambda n, t: poach_duel.launch(n, t, "1", "2", 7, [4, 5, 6]))
    lea, sam = (Pupil(game, seat=seat) for seat in (attacker, defender))
    assert "réserve une place" in lea.moves("troupe", "recruit")
    pages = [sam.moves("artist", "release", each, artist=each) for each in range(1, 8)]
    assert ["qu’un rival convoite" in page for page in pages] == [False] * 6 + [True]
    close_rounds(game, 4)
    assert [len(closing_state(s.team)["artists"]) for s in (attacker, defender)] == [12, 4]


def test_winnings_fees_and_disposals_stand_where_the_2025_chart_puts_them():
    lea = Pupil(game := new_game(bots=0, level=3))
    owned = sum(city.property_values(game.rules.tables, lea.agency).values())
    live.play(lea.seat, lambda now, agency: books.earn(now, agency, 500, "bank", "Défi") or "")
    live.skip_hours(game.pk, 0, 4)
    lea.moves("prestige", "prestige")
    close_rounds(game)
    accounts = accounts_by_round(lea.seat.team)[1]
    shown = {key: figure.amount(accounts) // 100 for key, figure in FIGURES.items()}
    assert (shown["disposed_assets"], shown["disposal_proceeds"]) == (owned, owned * 80 // 100)
    assert (shown["exceptional_result"], shown["other_purchases"]) == (0, 0)
    assert shown["artists_fees"] == pytest.approx(0.3 * shown["revenue"], abs=4)
    assert accounts.movements["758"] == -50_000
    # Leaving town is no day's bad management.
    scored = turn_of(lea).measures["operating_result"] // 100
    assert scored == shown["operating_result"] + owned * 20 // 100 - 500


@pytest.mark.parametrize("skill", ["left_out", "counted"])
def test_the_ranking_never_gives_another_value_under_a_name_of_the_results(skill):
    game = new_game(parameters=new_game().snapshot.parameters | {"chosen": {"skill": skill}})
    lea = Pupil(game)
    live.play(lea.seat, lambda now, agency: books.earn(now, agency, 7777, "bank", "Défi") or "")
    close_rounds(game)
    turn, names = turn_of(lea), {caption(FIGURES[key]): key for key in ("net_cash", "revenue")}
    names["Résultat d’exploitation"] = "operating_result"
    for each in game.rules.yardsticks(3, 1):
        assert each.label not in names or turn.measures[each.key] == turn.facts[names[each.label]]
    ranking = text_of(lea.client.get(url("ranking", game)))
    assert ("Trésorerie nette, hors jeux d’adresse" in ranking) == (skill == "left_out")
    assert ("gagné 7 777 € aux jeux d’adresse" in lea.reads("results")) == (skill == "left_out")


def test_the_rules_say_how_to_win_and_what_trials_cost_and_pay():
    rules = Pupil(new_game()).reads("rules")
    for words in (
        "le plus haut IPG",
        "Économique 30 %",
        "Chiffre d’affaires 120 000 € 780 000 €",
        "coûte 10 d’Endurance à chacun",
        "Acte II 12 Influence, 10 objets, 2 jetons",
    ):
        assert words in rules


def test_coaching_offers_nothing_to_an_artist_at_the_cap():
    lea = Pupil(game := new_game(level=3))
    assert lea.reads("zip").count("au plafond") == 2
    rig(game, lambda town: [setattr(a, "level", 50) for a in town.agencies["1"].artists])
    assert "Jouer le palier" not in lea.reads("zip")


def test_simulate_plays_the_days_and_names_the_levels_that_exist():
    with pytest.raises(CommandError, match="entre 1 et 3"):
        call_command("simulate", "minuit", level=6)
    call_command("simulate", "minuit", rounds=2, json=True, stdout=(out := StringIO()))
    idle, *robots = (float(c["revenue"]) for c in loads(out.getvalue())["rounds"][1]["companies"])
    assert 0 < idle < min(robots)


@pytest.mark.parametrize(("defends", "words"), [(False, "perdu par forfait"), (True, "gardé")])
def test_a_game_ended_on_a_closed_day_gives_its_verdicts_and_keeps_its_figures(defends, words):
    attacker, defender = attack(game := new_game(bots=0))
    rig(game, lambda town: setattr(town.world.poaches[0].attack, "score", 1))
    close_rounds(game)
    published = list(Turn.objects.filter(number=1).values_list("facts", "measures"))

    def defend(now, town):
        poach_duel.defend(now, town, "2", 1, TRIO)
        poach_duel.trace(now, town, "2", 1, 0, longest_chain(town.world.poaches[0].defence.board))

    if defends:
        live.play_in_town(defender, defend)
    assert "encore ouvertes : 1" in text_of(teacher_reads(game, "teacher:length"))
    set_length(game.pk, 1)
    results = Pupil(game, seat=defender).reads("results")
    assert words in results and "En attente" not in results
    assert len(closing_state(attacker.team)["artists"]) == (8 if defends else 9)
    assert list(Turn.objects.filter(number=1).values_list("facts", "measures")) == published
    set_length(game.pk, 2)
    assert (agency_of(attacker).awaited, agency_of(defender).at_stake) == (0, [])


def test_a_day_made_the_last_pays_the_hours_of_a_contract_that_had_left():
    lea = Pupil(game := new_game(bots=0))
    live.skip_hours(game.pk, 0, 21)
    lea.moves("contracts", "send", contract=eight_hour_contract(lea), artist=TRIO)
    set_length(game.pk, 1)
    close_rounds(game)
    assert "vous ont été payées 3 000 €." in lea.reads("results")
