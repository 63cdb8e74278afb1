"""A team's name, emblem and colour, from the pupils' form to the room."""

import pytest
from django.test import Client

from arena.games.seats.teams import add_team, rename_team
from arena.models import Game, Team
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    pupil_browser,
    staff_browser,
    text_of,
    url,
)
from common.refusals import RefusedError

pytestmark = pytest.mark.django_db


class Pupil:
    """Somebody who has the form open."""

    def __init__(self, game, name, team_number):
        self.seat = new_seat(game, name)
        self.seat.team = game.teams.get(number=team_number)
        self.seat.save()
        self.game, self.browser = game, pupil_browser(self.seat)
        self.open()

    def open(self):
        self.form = inputs_of(self.browser.get(url("play:brand", self.game)))
        self.form |= {mark: self.form[f"shown_{mark}"] for mark in ("emblem", "colour")}
        return self

    def send(self, **chosen):
        """Whether it was taken. If not, the form that came back is the one now open."""
        self.form |= chosen
        self.page = self.browser.post(url("play:brand", self.game), self.form)
        if self.page.status_code == 200:
            self.form |= inputs_of(self.page)
        return self.page.status_code == 302

    @property
    def team(self):
        return Team.objects.get(pk=self.seat.team_id)


@pytest.fixture
def game():
    return new_game()


@pytest.fixture
def lea(game):
    return Pupil(game, "Léa Martin", 1)


@pytest.fixture
def desk(game):
    return staff_browser(game.teacher)


def names_form(desk, game):
    fields = inputs_of(desk.get(url("teacher:game", game)))
    return {name: value for name, value in fields.items() if name.startswith("read-")}


def test_a_typed_name_reaches_nobody_else_until_the_teacher_accepts_it(game, lea, desk):
    sam = Pupil(game, "Sam", 2)
    assert lea.send(name="Boum <b>Boum", emblem="owl", colour="red") and sam.send(name="Zik")
    close_rounds(game)
    projected = [url("teacher:projector", game, tour=2), url("teacher:podium", game, 1, vus=3)]
    projected += [url(f"teacher:{name}", game, 1) for name in ("customers", "front_page")]
    of_a_rival = [f"play:{name}" for name in ("company", "market", "rivals", "newspaper", "team")]

    def pages():
        return [desk.get(each) for each in projected] + [
            sam.browser.get(url(name, game)) for name in (*of_a_rival, "ranking")
        ]

    assert not any("Boum" in page.text for page in pages())
    assert 'id="name-waiting"' in lea.browser.get(url("play:company", game)).text
    desk.post(url("teacher:answer_names", game), names_form(desk, game))
    assert all("Boum &lt;b&gt;Boum" in page.text for page in pages())
    assert (lea.team.emblem, lea.team.colour, sam.team.name) == ("owl", "red", "Zik")


def test_a_name_changed_after_the_teacher_read_it_goes_on_waiting(game, lea, desk):
    lea.send(name="Sage")
    read = names_form(desk, game)
    lea.open().send(name="Pas sage")
    desk.post(url("teacher:answer_names", game), read)
    assert (lea.team.name, lea.team.wished_name) == ("Altaïr", "Pas sage")


def test_a_refused_name_cannot_come_back_and_the_others_still_wait(game, lea, desk):
    sam = Pupil(game, "Sam", 2)
    assert lea.send(name="Gros mot") and sam.send(name="Zik")
    lea.open()
    desk.post(url("teacher:answer_names", game), names_form(desk, game) | {"refuse": "1"})
    assert (sam.team.name, sam.team.wished_name) == ("Bételgeuse", "Zik")
    assert 'id="name-refused"' in lea.browser.get(url("play:company", game)).text
    assert lea.send(emblem="cat") and lea.team.own_name == "Altaïr"  # Her page still had it.
    assert not lea.open().send(name="GROS-MOT") and "refusé" in text_of(lea.page)


@pytest.mark.parametrize("name", ["zik", "Zïk !", "Bételgeuse", "sonora", "x" * 25, "!!!", ""])
def test_a_name_that_is_taken_or_unfit_is_refused_and_stays_typed(game, lea, name):
    Pupil(game, "Sam", 2).send(name="Zik")
    assert not lea.send(name=name, emblem="owl")
    assert (lea.form["name"], lea.team.own_name, lea.team.emblem) == (name, "Altaïr", "star")


def test_teammates_who_change_different_things_keep_both(game, lea):
    tom = Pupil(game, "Tom", 1)
    assert lea.send(name="Boum") and tom.send(colour="red")
    assert (lea.team.own_name, lea.team.colour) == ("Boum", "red")


def test_a_teammate_is_overruled_only_by_somebody_who_has_seen_their_choice(game, lea):
    tom = Pupil(game, "Tom", 1)
    assert lea.send(name="Boum", emblem="owl")
    assert not tom.send(name="Paf") and "Boum" in text_of(tom.page)
    assert tom.send()
    assert (lea.team.own_name, lea.team.emblem) == ("Paf", "owl")


def test_a_team_that_has_not_chosen_gives_way_and_one_that_has_does_not(game, lea):
    sam = Pupil(game, "Sam", 2)
    assert lea.send(emblem="bolt", colour="orange")  # The second team's, by default.
    assert (sam.team.emblem, sam.team.colour) == ("star", "indigo")
    assert not sam.open().send(colour="orange")
    assert lea.open().send(name="Capella", emblem="rocket", colour="teal")  # The third's.
    third = add_team(game.pk)
    assert third.name == "Deneb" and third.emblem not in ("rocket", "star")
    assert third.colour not in ("teal", "indigo")


def test_once_there_are_results_no_team_loses_its_colour(game, lea):
    close_rounds(game)
    assert not lea.open().send(colour="orange")


def test_the_teachers_old_page_does_not_undo_an_accepted_name(game, lea, desk):
    old_page = inputs_of(desk.get(url("teacher:pupils", game)))
    lea.send(name="Boum")
    with pytest.raises(RefusedError):
        rename_team(game.pk, 2, "boum")
    desk.post(url("teacher:answer_names", game), names_form(desk, game))
    desk.post(url("teacher:name_teams", game), old_page | {"team-2": "Zik"})
    assert [team.name for team in game.teams.human()] == ["Boum", "Zik"]


def test_a_solo_players_name_needs_no_teacher(game, lea):
    Game.objects.filter(pk=game.pk).update(is_solo=True, teacher=None)
    assert lea.send(name="Boum") and lea.team.name == "Boum"


def test_a_championship_team_keeps_the_name_that_its_audit_records(game, lea):
    Game.objects.filter(pk=game.pk).update(mode=Game.Mode.COMPETITION, teacher=None)
    assert lea.send(name="Boum", emblem="owl")
    assert (lea.team.own_name, lea.team.emblem) == ("Altaïr", "owl")


@pytest.mark.parametrize(
    ("scenario", "closed", "page"),
    [("nova", 0, "play:brand"), ("nova", 1, "play:home"), ("minuit", 0, "play:home")],
)
def test_a_newcomer_is_asked_for_a_brand_until_the_first_close(scenario, closed, page):
    game, browser = new_game(scenario=scenario, world="new"), Client()
    form = inputs_of(browser.get("/join", {"code": game.code}, follow=True))
    welcome = browser.post("/join", form | {"code": game.code, "name": "Léa"}, follow=True)
    assert 'id="recovery-code"' in welcome.text
    close_rounds(game, closed)
    assert f'href="{url(page, game)}"' in browser.get(url("play:access", game)).text
