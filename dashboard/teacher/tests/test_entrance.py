"""Who gets into a game, what one browser can create, and what the teacher can do about it."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from django.test import Client, RequestFactory
from django.utils import timezone

from arena.games.identity import code_requests
from arena.games.rounds.drafts import submit_decision
from arena.games.seats import seating
from arena.games.seats.seating import change_team, remove_pupil
from arena.games.teaching import set_class
from arena.models import CodeRequest, Game, Learner, Seat
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    pupil_browser,
    staff_browser,
    stamp_of,
    text_of,
    url,
)
from arena.web.joining import lost_code, solo, wrong_codes
from arena.web.joining.addresses import join_address, team_address
from arena.web.sign_in.browser_limits import creations
from common.refusals import RefusedError
from competition import ipg
from competition.championship.models import Entry
from competition.championship.tests import contest
from competition.models import Scoring
from competition.scoring import round_scores
from pedagogy.episodes.cohorts import create_cohort
from pedagogy.models import Grade, Participation
from pedagogy.tests.pupils import answer_well

pytestmark = pytest.mark.django_db

REQUEST = RequestFactory().get("/")
SHUT_OUT = "Des élèves sont bloqués"


@pytest.fixture
def game():
    return new_game(teams=2)


def path_of(address):
    return "?".join(urlsplit(address)[2:4])


def card(game, number):
    return path_of(team_address(REQUEST, game, number))


def join(browser, game, name, address=None, **more):
    form = inputs_of(browser.get(address or f"/join?code={game.code}"))
    browser.reply = browser.post("/join", form | {"who": "new", "name": name} | more)
    return game.seats.filter(name=name).first()


def submit(seat):
    submit_decision(seat, stamp_of(seat), {"price": 6125})


def live(game):
    return staff_browser(game.teacher).get(url("teacher:game", game))


def with_class_list(game, names):
    school_class = game.teacher.classes.create(name="BTS")
    set_class(game.pk, school_class)
    return [school_class.entries.create(name=name, position=n) for n, name in enumerate(names)]


@pytest.mark.parametrize("way", ["emptiest", "card", "planned"])
def test_nobody_joins_a_team_that_has_submitted_without_the_teachers_click(game, way):
    lea, sam = new_seat(game, "Léa"), new_seat(game, "Sam")
    submit(sam)
    if way == "emptiest":
        submit(lea)
    if way == "planned":
        with_class_list(game, ["Noé"])[0].planned_teams.add(sam.team)
    spy = Client()
    seat = join(spy, game, "Noé", card(game, 2) if way == "card" else None)
    assert "va vous faire entrer" in text_of(spy.get(url("play:decide", game)))
    assert way == "emptiest" or f"{sam.team}, qui a déjà validé" in text_of(live(game))
    staff_browser(game.teacher).post(url("teacher:place", game, seat.pk))
    assert "61,25" in text_of(spy.get(url("play:decide", game) + "?relire"))


def test_a_newcomer_goes_to_a_team_that_has_not_submitted(game):
    lea, sam, _ = (new_seat(game, name) for name in ("Léa", "Sam", "Zoé"))
    submit(sam)
    noe = join(Client(), game, "Noé")
    assert (noe.status, noe.team) == (Seat.Status.ACTIVE, lea.team)


@pytest.mark.parametrize("holding", ["made it", "signed out", "typed its code"])
def test_a_browser_adds_seats_to_its_own_team_only(game, holding):
    if holding == "typed its code":
        computer = pupil_browser(lea := new_seat(game, "Léa"))
    else:
        lea = join(computer := Client(), game, "Léa")
    if holding == "signed out":
        computer.post("/quitter")
    sam = join(computer, game, "Sam")
    assert (sam.status, sam.team) == (Seat.Status.ACTIVE, lea.team)
    for seat in lea, sam:
        with pytest.raises(RefusedError, match="seul votre professeur"):
            change_team(game.pk, seat.pk, 2)
    assert join(computer, game, "Zoé", card(game, 2)).status == Seat.Status.WAITING
    assert f"a déjà fait entrer Léa dans l’équipe {lea.team}" in text_of(live(game))
    assert join(computer, game, "Noé").team == lea.team


def test_a_browser_takes_six_seats_and_six_names_at_most(game, monkeypatch):
    computer, names = Client(), [f"Élève {letter}" for letter in "ABCDEFGH"]
    for entry in with_class_list(game, names):
        join(computer, game, "", entry=entry.pk)
        computer.post("/quitter")
    assert game.seats.count() == 6 and "6 élèves sont déjà entrés" in text_of(computer.reply)
    assert not join(computer, game, "Encore") and "6 élèves sont déjà" in text_of(computer.reply)
    assert join(Client(), game, "Élève H")


def test_a_browser_is_bounded_in_a_championship_and_in_a_cohort():
    championship, links, browser = contest.new_championship(), create_cohort("Morel"), Client()
    for number in range(13):
        form = inputs_of(browser.get("/join", {"code": championship.code}))
        browser.post("/join", form | {"team": f"Équipe {number}", "name": "Léa"})
    for _ in range(4):
        browser.post("/quitter")
        browser.post(links.invitation, inputs_of(browser.get(links.invitation)))
    assert (Entry.objects.count(), links.cohort.managers.count()) == (12, 3)


def test_a_browser_is_bounded_in_solo_games_and_in_requests(game, monkeypatch):
    monkeypatch.setattr(solo, "SOLO_GAMES_OF_A_BROWSER", creations(1))
    monkeypatch.setattr(lost_code, "REQUESTS_OF_A_BROWSER", creations(1))
    browser, options = Client(), {"who": "new", "level": 1, "period": "month", "rounds": 4}
    for name in ("Léa", "Sam"):
        new_seat(game, name)
        browser.post("/solo", inputs_of(browser.get("/solo")) | options | {"name": name})
        form = inputs_of(browser.get("/join", {"code": game.code, "perdu": 1}))
        browser.post("/join", form | {"name": name, "pin": "2468"})
    assert (Game.objects.filter(is_solo=True).count(), CodeRequest.objects.count()) == (1, 1)


def test_a_removed_seat_gives_its_place_back(game, monkeypatch):
    monkeypatch.setattr(seating, "MAX_SEATS", 1)
    lea = new_seat(game, "Léa")
    assert not join(Client(), game, "Sam")
    remove_pupil(game.pk, lea.pk)
    assert join(Client(), game, "Sam")


def ticked(page):
    return re.findall(r'name="seats" value="(\d+)" checked', page.text)


def test_intruders_are_ticked_together_and_named_before_their_names_are_freed(game):
    lea, intruder, teacher = new_seat(game, "Léa"), Client(), staff_browser(game.teacher)
    entries = with_class_list(game, ["Sam", "Zoé"])
    fakes = [str(join(intruder, game, entry.name).pk) for entry in entries]
    noe, page = new_seat(game, "Noé"), url("teacher:intruders", game)
    assert ticked(teacher.post(page, {"like": fakes[0]})) == fakes
    assert ticked(teacher.post(page, {"since": fakes[1]})) == [fakes[1], str(noe.pk)]
    assert "2 intrus ? Sam Zoé" in text_of(teacher.post(page, {"seats": fakes, "review": ""}))
    assert game.seats.count() == 4

    elsewhere = new_seat(new_game(), "Inès")
    teacher.post(page, {"seats": [*fakes, elsewhere.pk], "confirm": ""})
    assert list(Seat.objects.all()) == [lea, noe, elsewhere] and Learner.objects.count() == 3
    assert intruder.get(url("play:decide", game)).url == "/join"
    assert join(Client(), game, "Sam").entry == entries[0]


def test_removing_intruders_gives_the_scores_of_a_game_that_never_had_them():
    def played(intruders):
        game = new_game(teams=2)
        Game.objects.filter(pk=game.pk).update(secret_seed="7" * 32)
        game.refresh_from_db()
        computer = Client()
        lea, sam = join(computer, game, "Léa"), new_seat(game, "Sam")
        fakes = [join(computer, game, f"Faux {number}") for number in range(intruders)]
        for _ in range(2):
            for seat in lea, sam:
                answer_well(Seat.objects.get(pk=seat.pk))
            close_rounds(game)
        return game, [seat.pk for seat in fakes]

    def published(game):
        scorings = Scoring.objects.filter(round__game=game).order_by("round__number")
        return list(scorings.values_list("scores", "standings"))

    (clean, _), (spoilt, fakes) = played(0), played(2)
    assert round_scores(spoilt)[0]["1"].bounded[ipg.MASTERY] == pytest.approx(100 / 3)
    staff_browser(spoilt.teacher).post(
        url("teacher:intruders", spoilt), {"seats": fakes, "confirm": ""}
    )
    assert round_scores(spoilt)[0]["1"].bounded[ipg.MASTERY] == pytest.approx(100)
    assert published(spoilt) == published(clean)
    for model in Grade, Participation:
        assert not model.objects.filter(seat__in=fakes).exists()
    assert "Retire 2 intrus" in spoilt.log.first().text


@pytest.fixture
def throttled(monkeypatch):
    """The address of the school, whose teacher is on a phone's network."""
    monkeypatch.setattr(wrong_codes, "WRONG_CODES", replace(wrong_codes.WRONG_CODES, limit=2))
    for _ in range(2):
        at_school().post("/join", {"code": "AAAA AAAA"})


def at_school():
    return Client(REMOTE_ADDR="192.0.2.1")


def typed(code, browser=None):
    return text_of((browser or at_school()).post("/join", {"code": code}, follow=True))


@pytest.mark.parametrize("scanned", ["projector", "card"])
def test_a_qr_code_works_from_a_throttled_address(game, throttled, scanned):
    address = card(game, 2) if scanned == "card" else path_of(join_address(REQUEST, game.code))
    assert join(at_school(), game, "Sam", address).status == Seat.Status.ACTIVE
    lea, other, phone = new_seat(game, "Léa"), new_seat(new_game(), "Noé"), at_school()
    phone.get(address)
    assert "Bon retour, Léa" in typed(lea.code, phone)
    assert "Réessayez" in typed(other.code, phone) and "Réessayez" in typed(other.game.code, phone)
    for forged in (address[:-1], address.replace(game.code, other.game.code)):
        assert "Réessayez" in text_of(at_school().get(forged))


def test_the_live_screen_tells_of_a_throttle_and_one_click_lets_that_class_in(game, throttled):
    lea, other, teacher = new_seat(game, "Léa"), new_game(), staff_browser(game.teacher)
    before = live(game)
    assert SHUT_OUT not in before.text
    assert typed(game.code) == typed("AAAA AAAC")  # A guesser learns nothing.
    assert teacher.get(before.context["pulse"])["HX-Trigger"] == '{"stale": {}}'
    assert SHUT_OUT in live(game).text and SHUT_OUT not in live(other).text
    assert (
        SHUT_OUT
        in staff_browser(other.teacher)
        .get(url("teacher:game", other), REMOTE_ADDR="192.0.2.1")
        .text
    )

    assert SHUT_OUT not in teacher.post(url("teacher:let_in", game), follow=True).text
    assert join(at_school(), game, "Sam") and "Bon retour" in typed(lea.code)
    assert typed(other.code) == typed("AAAA AAAC") and "Réessayez" in typed(other.code)
    Game.objects.update(let_in_until=timezone.now())
    assert "Réessayez" in typed(game.code)


def test_a_pupil_who_was_refused_only_has_to_reload_once_let_in(game, throttled):
    phone = at_school()
    form = inputs_of(phone.get("/join")) | {"code": game.code}
    assert "Réessayez" in text_of(phone.post("/join", form))
    staff_browser(game.teacher).post(url("teacher:let_in", game))
    assert "Entrer dans la partie" in text_of(phone.post("/join", form))


def test_an_organiser_lets_a_championships_members_in_too(throttled):
    championship = contest.new_championship(1)
    [member], organiser = championship.captains, staff_browser(championship.organiser)
    codes = (championship.code, member.entry.code, member.code)
    assert all("Réessayez" in typed(code) for code in codes)
    assert SHUT_OUT in organiser.get(url("championship:desk", championship)).text
    organiser.post(url("championship:let_in", championship))
    assert not any("Réessayez" in typed(code) for code in codes)


@pytest.mark.parametrize("way_in", ["scan", "click"])
def test_blocked_code_requests_have_the_same_ways_in(game, monkeypatch, way_in):
    def ask(browser, name):
        form = inputs_of(browser.get("/join", {"code": game.code, "perdu": 1}))
        return text_of(browser.post("/join", form | {"name": name, "pin": "2468"}, follow=True))

    monkeypatch.setattr(
        code_requests, "UNKNOWN_NAMES", replace(code_requests.UNKNOWN_NAMES, limit=1)
    )
    new_seat(game, "Léa")
    lea = Client()
    ask(Client(), "Inconnu")
    assert SHUT_OUT in live(game).text and "Réessayez" in ask(lea, "Léa")
    if way_in == "scan":
        lea.get(card(game, 1))
    else:
        staff_browser(game.teacher).post(url("teacher:let_in", game))
    assert "Donnez ce numéro" in ask(lea, "Léa") and CodeRequest.objects.count() == 1


def test_an_organiser_removes_many_teams_at_once_while_they_register():
    championship = contest.new_championship(3)
    kept, *fakes = championship.entries.all()
    organiser, page = (
        staff_browser(championship.organiser),
        url("championship:withdraw_many", championship),
    )
    organiser.post(page, {"entries": [entry.pk for entry in fakes]})
    assert list(championship.entries.all()) == [kept]
    contest.new_team(championship, fakes[0].name)
    contest.launch_next(championship)
    organiser.post(page, {"entries": [kept.pk]})
    assert not championship.entries.exclude(withdrawn_at=None).exists()
