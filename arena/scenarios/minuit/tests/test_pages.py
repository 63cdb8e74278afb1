import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from arena.models import Game
from arena.scenarios.minuit import live
from arena.scenarios.minuit.tests import solvers
from arena.scenarios.minuit.tests.agencies import Pupil, new_game, rig, sadden
from arena.scenarios.minuit.tests.stagehands import TRIO, longest_chain
from arena.scenarios.minuit.today import controls_of
from arena.scenarios.minuit.web.screens import PLACES
from arena.scenarios.minuit.web.sent import cell_name
from arena.tests import classroom
from arena.tests.classroom import inputs_of, text_of, url
from pedagogy.tests.pupils import answer_well, finish_debriefs

pytestmark = pytest.mark.django_db


def typed(cells, size):
    return " ".join(cell_name(cell, size) for cell in cells)


@pytest.mark.parametrize("stage", [1, 2, 3])
def test_every_page_opens_at_every_stage(stage):
    pupil = Pupil(new_game(level=stage))
    for place in PLACES:
        assert "les sacoches" in pupil.reads(place)
    assert "Capacités" in pupil.reads("artist", 1)
    assert "loge vide" in pupil.reads("artist", 999)
    assert "Entrer en scène" in pupil.reads("duel", maison=0)
    assert "Envoyer l’escouade" in pupil.reads("contracts", contrat=pupil.agency.contracts[0].id)


def test_the_rules_page_shows_the_games_own_tables():
    rules = Pupil(new_game()).reads("rules")
    for row in (
        "La Table de la Doyenne 9 000 000 € 1 550 8 Ruse Sang-froid",
        "Standing Ovation 100 000 000 € ×2,5 ×10 ×2",
        "3 8 × 8 20 80 s 50 %",
        "2 6 × 6 60 s 1 %",
        "Partiel 80 % ×0,5",
        "Le Siège du Penthouse Charme 450 2 100 4 050",
        "0,20 + 0,012 × (25 − Bonheur) + 0,0006 × (I − S), entre 0,05 et 0,90",
    ):
        assert row in rules


def test_each_move_of_the_management_loop_goes_through_its_form():
    pupil = Pupil(new_game(level=3))
    rig(pupil.game, lambda town: setattr(town.agencies["1"].artists[1], "xp", 5000))
    for place, move, fields, answer in [
        ("troupe", "assign", {"artist": 1, "post": "0-guard"}, "Café-concert, surveillance"),
        ("troupe", "assign", {"artist": 2, "post": "rest"}, "se repose"),
        ("troupe", "level_up", {"artist": 2, "level": 47}, "passe au niveau 48"),
        ("troupe", "level_up_all", {}, "Un niveau de plus"),
        ("troupe", "bonus", {"artist": 2}, "Prime versée"),
        ("troupe", "pay", {"pay": 2}, "désormais 42 %"),
        ("troupe", "buy", {"what": "token"}, "Un jeton de recrutement de plus"),
        ("troupe", "recruit", {}, "rejoint la troupe"),
        ("city", "build", {"plot": 7, "kind": "casino"}, "la salle est ouverte"),
        ("city", "upgrade", {"plot": 7, "level": 1}, "passe au niveau 2"),
        ("city", "demolish", {"plot": 7}, "que seul l’assureur délivre"),
        ("trials", "equip", {"artist": [4, 8, 1]}, "Escouade équipée"),
        ("trials", "attempt", {"trial": 15, "artist": [4, 8, 1]}, "doivent servir le domaine"),
        ("prestige", "prestige", {}, "Nouvelle ville"),
        ("prestige", "grow", {"branch": "comfort", "rank": 0}, "passe au rang 1"),
    ]:
        assert answer in pupil.moves(place, move, **fields), move
    assert "aucune salle" in pupil.reads("agency")
    assert "équipe Filature" in pupil.moves("artist", "equip", 2, artist=2, ability="shadowing")
    assert "quitte la troupe" in pupil.moves("artist", "release", 2, artist=2)


@pytest.mark.parametrize("junk", ["-1", "99", "٣", pytest.param("9" * 5000, id="huge")])
def test_junk_gets_a_refusal_and_changes_nothing(junk):
    pupil = Pupil(new_game())
    before = pupil.agency
    names = "artist level post pay what plot kind house tier step cells serial contract trial rival"
    fields = dict.fromkeys([*names.split(), "target", "poach", "mission", "branch", "rank"], junk)
    for place, moves in {
        "troupe": "assign level_up bonus pay buy claim skip nothing",
        "city": "build upgrade demolish",
        "duel": "start trace",
        "zip": "start solve",
        "bank": "enter solve stop",
        "contracts": "send equip",
        "trials": "attempt equip",
        "poaching": "launch defend trace",
    }.items():
        for move in moves.split():
            address = url(f"minuit:{place}", pupil.game, palier=junk, maison=junk, agence=junk)
            response = pupil.client.post(
                address, {"move": move, **fields}, headers={"HX-Request": "true"}
            )
            assert 'class="flash notice error"' in response.text, (place, move)
    assert pupil.agency == before


def test_a_duel_is_played_by_typing_its_cells():
    pupil = Pupil(new_game(level=3))
    assert "En fin de tour : Brouhaha" in pupil.moves("duel", "start", house=0, tier=0, artist=TRIO)
    assert "« Z9 » n’est pas une case" in pupil.moves("duel", "trace", step=0, cells="a1, z9")
    while (bout := pupil.agency.duels[str(pupil.seat.pk)]).status == "playing":
        page = pupil.moves(
            "duel", "trace", step=bout.step, cells=typed(longest_chain(bout.board), 6).lower()
        )
    assert "Le Comptoir : victoire" in page


def test_no_solution_and_no_seed_reaches_the_browser():
    pupil = Pupil(new_game())
    pupil.moves("bank", "enter", artist=1)
    pupil.moves("zip", "start", artist=2, tier=0)
    for place in "bank", "zip":
        page = pupil.client.get(url(f"minuit:{place}", pupil.game))
        assert inputs_of(page)["cells"] == "" and 'aria-pressed="true"' not in page.text
        grid = page.text.partition('class="board')[2].partition("</div>")[0]
        assert set(re.findall(r"data-(\w+)", grid)) - {"number"} == {"board", "size", "cell"}
        assert pupil.game.secret_seed not in page.text and str(pupil.game.seed) not in page.text


def test_the_teacher_grants_extra_time_to_one_pupil():
    game = new_game(teams=1)
    lea, sam, teacher = Pupil(game), Pupil(game, "Sam"), classroom.staff_browser(game.teacher)
    settings = {"pace": 3600, "opens": 8, "closes": 8}
    teacher.post(url("teacher:accommodate", game, lea.seat.pk), {"extra_time": 100})
    assert "doit suivre" in text_of(teacher.post(url("minuit:controls", game), settings))
    teacher.post(url("minuit:controls", game), settings | {"closes": 17})
    assert re.search(r"palier 1 (90|8\d) s", lea.moves("zip", "start", artist=1, tier=0))
    assert re.search(r"palier 1 (4[0-5]|3\d) s", sam.moves("zip", "start", artist=2, tier=0))
    teacher.post(url("minuit:clock", game), {"do": "pause"})
    puzzle = lea.agency.zips[str(lea.seat.pk)]
    path = typed(next(solvers.zip_paths(5, puzzle.numbers)), 5)
    assert "réussie" in lea.moves("zip", "solve", serial=puzzle.serial, cells=path)
    assert "en pause" in lea.moves("zip", "start", artist=1, tier=0)
    assert "Débauchage" not in lea.reads("agency")


def test_the_last_stage_can_satisfy_the_insurer_and_demolish():
    pupil = Pupil(new_game(level=3))
    assert "À accepter sous 72 h" in pupil.reads("contracts")
    insurer = pupil.agency.contracts[0]
    squad = [a.id for a in pupil.agency.artists if a.speciality == insurer.colour][:3]
    pupil.moves("contracts", "equip", contract=insurer.id, artist=squad)
    pupil.moves("contracts", "send", contract=insurer.id, artist=squad)
    live.skip_hours(pupil.game.pk, 0, insurer.hours)
    assert "signe un Dossier Sinistre" in pupil.reads("agency")
    assert "La salle est démolie" in pupil.moves("city", "demolish", plot=0)


def test_an_undetected_attacker_stays_unnamed_and_scouting_hides_the_exact_happiness():
    game = new_game(bots=0)
    lea, sam = Pupil(game), Pupil(game, "Sam")
    rig(game, sadden)
    assert "Bonheur 0 à 24" in lea.reads("poaching", agence=2, cible=8)
    lea.moves("poaching", "launch", rival=2, target=8, artist=TRIO)
    for is_detected in False, True:
        rig(
            game, lambda town, seen=is_detected: setattr(town.world.poaches[0], "is_detected", seen)
        )
        page = sam.reads("poaching", passe=1)
        assert (lea.seat.team.name in page) == is_detected
        assert ("inconnue" in page) != is_detected


def test_a_teacher_creates_a_game_that_is_played_closed_and_marked():
    teacher = classroom.staff_browser(classroom.new_teacher())
    form = teacher.get("/teacher/nouvelle-partie?scenario=minuit")
    assert "Grande maison" in form.text and "TVA" not in text_of(form)
    chosen = {"title": "STMG", "teams": 2, "bots": 1, "level": 2, "rounds": 4, "mode": "learning"}
    own = {"own_pace": 100, "own_poaching": "off", "own_skill": "left_out"}
    assert "L’horloge attend" in text_of(
        teacher.post("/teacher/nouvelle-partie", inputs_of(form) | chosen | own, follow=True)
    )
    game = Game.objects.get()
    controls, pupil = controls_of(game), Pupil(game)
    assert (controls.pace, controls.allows_poaching, game.period) == (100, False, "month")
    assert answer_well(pupil.seat)
    assert "avez fini" in pupil.moves("agency", "end_day", day=1)
    classroom.close_rounds(game, 4)
    finish_debriefs(game)
    last = pupil.client.get(url("play:home", game), follow=True)
    assert "Résultats du jour 4" in text_of(last)
    for client, page in (pupil.client, last), (teacher, teacher.get(url("teacher:game", game))):
        for link in set(re.findall(rf'href="([^"#]*{game.slug}[^"]*)"', page.text)):
            assert client.get(link, follow=True).status_code in (200, 202), link


def test_a_solo_player_moves_the_clock_and_ends_the_day_once():
    client = Client()
    form = inputs_of(client.get("/solo?scenario=minuit"))
    client.post("/solo", form | {"name": "Inès", "level": 1, "rounds": 4, "own_poaching": "on"})
    home = url("minuit:agency", game := Game.objects.get())
    assert "Jour 1 4 h" in text_of(
        client.post(home, {"move": "skip", "hour": 0, "hours": 4}, follow=True)
    )
    assert "Résultats du jour 1" in text_of(
        client.post(home, {"move": "end_day", "day": 1}, follow=True)
    )
    client.post(home, {"move": "end_day", "day": 1})
    game.refresh_from_db()
    assert game.open_round == 2


def test_a_game_of_another_scenario_or_a_disabled_module_has_no_minuit_page(settings):
    other, own = Pupil(classroom.new_game()), Pupil(new_game())
    assert other.client.get(url("minuit:agency", other.game)).status_code == 404
    settings.ARENA_DISABLED_SCENARIOS = ["minuit"]
    assert own.client.get(url("minuit:agency", own.game)).status_code == 404
    assert "Minuit" not in Client().get("/solo").text


def test_queries_do_not_grow_with_the_class():
    def queries(**size):
        pupil = Pupil(new_game(**size))
        pupil.moves("troupe", "pay", pay=0)
        with CaptureQueriesContext(connection) as made:
            pupil.moves("troupe", "pay", pay=1)
            pupil.reads("poaching")
        return len(made)

    assert queries(teams=2, bots=0) == queries(teams=12, bots=7)


def ticked(page):
    return set(re.findall(r'name="artist" value="(\d+)" checked', page.text))


def test_a_ticked_squad_outlives_a_move_and_is_not_the_next_trials():
    pupil = Pupil(new_game(level=3))
    address, squad = url("minuit:trials", pupil.game), {"5", "6", "7"}
    fields = {"picked": "epreuve-15", "artist": sorted(squad), "trial": 15}
    for move in "equip", "attempt":
        page = pupil.client.post(address, fields | {"move": move}, follow=True)
        assert ticked(page) == squad
    rig(pupil.game, lambda town: setattr(town.agencies["1"], "trials", 16))
    later = pupil.client.get(page.redirect_chain[-1][0])
    assert ticked(later) == ticked(pupil.client.get(address)) != squad
