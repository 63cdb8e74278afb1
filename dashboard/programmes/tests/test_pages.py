import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from arena.models import Game
from arena.tests.classroom import (
    close_rounds,
    new_game,
    new_seat,
    new_teacher,
    pupil_browser,
    staff_browser,
    url,
)
from dashboard.programmes.catalogue import programmes
from dashboard.programmes.options import programme_of, set_programme
from dashboard.programmes.sequences import lesson_at_hand
from pedagogy.situations.drawing import scripts_of
from pedagogy.situations.options import situation_options, skip_situation

pytestmark = pytest.mark.django_db

TYPED = {"title": "Ma partie", "teams": 4, "bots": 2, "scenario": "nova", "level": 1}
TYPED |= {"period": "month", "rounds": 4}


@pytest.fixture
def teacher():
    return staff_browser(new_teacher())


def create(teacher, **fields):
    return teacher.post(reverse("teacher:new_game"), TYPED | fields)


def selected(page, name):
    options = re.search(rf'<select name="{name}".*?</select>', page, re.DOTALL)[0]
    return re.search(r'value="([^"]*)"[^>]* selected', options)[1]


def test_anyone_reads_what_is_covered_and_what_is_not_and_titles_stay_french(client):
    assert re.findall(r'data-programme="(.*?)"', client.get("/programmes").text) == [*programmes()]
    for key, programme in programmes().items():
        page = client.get(f"/programmes/{key}", headers={"Accept-Language": "en"}).text
        assert re.findall(r'data-heading="(.*?)"', page) == [*programme.headings]
        assert all(f'lang="fr">{each.name}<' in page for each in programme.headings.values())
        assert not any(each.lacks in page for each in programme.headings.values())
    page = client.get("/programmes/bts-cg").text
    assert "indicative" in page and programmes()["bts-cg"].headings["p4"].lacks in page
    assert client.get("/programmes/cap-cuisine").status_code == 404


def test_a_disabled_scenario_takes_its_programme_away(client, teacher, monkeypatch):
    monkeypatch.setattr("dashboard.programmes.catalogue.enabled_scenarios", dict)
    assert "data-programme" not in client.get("/programmes").text
    assert create(teacher, programme="bts-mhr").status_code == 200
    assert not Game.objects.exists()


def test_a_programme_sets_the_game_even_with_no_script(teacher):
    create(teacher, programme="bts-mhr")
    game = Game.objects.get()
    assert (game.scenario, game.level, game.vat, game.round_count) == ("hotel", 3, True, 6)
    assert programme_of(game).key == "bts-mhr"


def test_a_programme_on_nova_group_plays_eight_years(teacher):
    create(teacher, programme="dcg-groupe")
    game = Game.objects.get()
    assert (game.scenario, game.level, game.period, game.round_count) == (
        "nova_group",
        6,
        "year",
        8,
    )
    page = teacher.get(url("programmes:game_lesson", game, 4)).text
    assert programmes()["dcg-groupe"].lessons[4].accounts_task in page
    assert 'id="left-out"' not in page


def test_a_teacher_may_then_change_the_level_within_the_programmes(teacher):
    chosen = {"programme": "terminale-stmg", "preset": "terminale-stmg"}
    assert create(teacher, **chosen, level=1).status_code == 200
    create(teacher, **chosen, level=4, vat="on", scenario="shop")
    game = Game.objects.get()
    assert (game.scenario, game.level, game.period, game.vat) == ("nova", 4, "quarter", True)


def test_choosing_a_programme_or_none_redraws_the_form_with_what_was_typed(teacher):
    page = create(teacher, programme="bts-mco", switch="").text
    assert (selected(page, "programme"), selected(page, "level")) == ("bts-mco", "3")
    assert 'value="Ma partie"' in page and 'name="switch"' not in page
    page = create(teacher, programme="", preset="bts-mco", scenario="shop", switch="").text
    assert re.search(r'id="scenario-shop"[^>]*aria-current', page)
    page = teacher.get(reverse("teacher:new_game"), {"programme": "bts-cg"}).text
    assert selected(page, "level") == "5" and re.search(r'name="vat"[^>]*checked', page)
    assert not Game.objects.exists()


def test_a_game_with_no_programme_is_as_it_was_typed(teacher):
    create(teacher)
    game = Game.objects.get()
    assert (game.period, game.round_count, programme_of(game)) == ("month", 4, None)
    assert situation_options(game).skipped_situations == ()


def test_the_live_page_leads_to_the_lesson_until_it_is_over():
    game = new_game(level=2, teacher_options={"programme": "premiere-stmg"})
    browser = staff_browser(game.teacher)

    def lesson_linked():
        return re.findall(r'/seances/(\d)"', browser.get(url("teacher:game", game)).text)

    assert lesson_linked() == ["1"]
    close_rounds(game)
    assert lesson_linked() == ["1"]  # Its summary and its questions come after the close.
    game.rounds.filter(number=1).update(closed_at=timezone.now() - timedelta(hours=1))
    assert lesson_linked() == ["2"]
    page = browser.get(url("programmes:game_lesson", game, 2)).text
    assert programmes()["premiere-stmg"].lessons[2].exit_questions[0].answer in page
    assert f"{url('reports:worksheets', game)}#topic-income_statement" in page
    assert browser.get(url("programmes:game_lesson", game, 7)).status_code == 404


def test_a_lesson_says_what_its_game_will_not_ask():
    game = new_game(scenario="hotel", level=3, teacher_options={"programme": "bts-mhr"})
    browser, address = staff_browser(game.teacher), url("programmes:game_lesson", game, 1)
    assert 'id="left-out"' not in browser.get(address).text
    for key in scripts_of(game, 2):
        skip_situation(game.pk, key, is_skipped=True)
    assert re.search(r'id="left-out"[^/]*Segmentation', browser.get(address).text)


def test_a_teacher_asks_for_a_summary_and_waits_for_its_file(teacher):
    assert teacher.get("/programmes/seconde/seances/3/synthese").status_code == 202
    assert teacher.get("/programmes/seconde/seances/4/synthese").status_code == 404


def test_a_game_at_another_level_has_no_lesson():
    assert lesson_at_hand(new_game(level=5, teacher_options={"programme": "seconde"})) is None


def test_a_pupil_finds_the_words_of_their_programme():
    seat = new_seat(new_game(), "Léa")
    browser = pupil_browser(seat)
    assert 'id="vocabulary"' not in browser.get("/notions").text
    set_programme(seat.game_id, "seconde")
    shelf = re.search(r'id="vocabulary".*?</section>', browser.get("/notions").text, re.DOTALL)[0]
    assert "/notions/value_added" in shelf and "/notions/bfr" not in shelf
