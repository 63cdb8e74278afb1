from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from arena.models import Seat
from arena.tests import classroom
from arena.tests.classroom import inputs_of, text_of, url
from common.refusals import RefusedError
from competition.championship import registration
from competition.championship.models import Championship, Entry, Member
from competition.championship.organising import close_registration, schedule_registration
from competition.championship.registration import reissue_code, remove_member, rename_team, seats_of
from competition.championship.rulings import withdraw_team
from competition.championship.tests import contest

pytestmark = pytest.mark.django_db


def form_for(browser, code, **typed):
    return inputs_of(browser.get("/join", {"code": code})) | typed


def register(browser, code, **typed):
    return browser.post("/join", form_for(browser, code, **typed), follow=True)


def test_a_team_registers_once_and_a_teammate_joins_with_its_code():
    championship, lea = contest.new_championship(), Client()
    form = form_for(lea, championship.code, team="<b>Lynx</b>", school="Turgot", name="Léa")
    pages = [lea.post("/join", form, follow=True) for _ in range(2)]
    entry = Entry.objects.get()
    assert pages[0].context["code"] == pages[1].context["code"] != ""
    assert "&lt;b&gt;Lynx" in pages[1].text and "<b>Lynx" not in pages[1].text
    assert "Léa, Sam" in text_of(register(Client(), entry.code, name="Sam"))
    assert "déjà pris dans l’équipe" in text_of(register(Client(), entry.code, name="LEA"))
    back = Client().post("/join", {"code": pages[0].context["code"]}, follow=True)
    assert "équipe <b>Lynx</b> Bon retour, Léa" in text_of(back)


def test_a_duplicate_name_is_refused_and_what_was_typed_stays():
    championship = contest.new_championship()
    contest.new_team(championship, "Les Élans")
    page = register(Client(), championship.code, team="les-elans", name="Sam")
    assert "Choisissez un autre nom" in text_of(page) and inputs_of(page)["name"] == "Sam"
    bot = classroom.new_game().teams.last()
    with pytest.raises(RefusedError, match="robot"):
        contest.new_team(championship, bot.name)


def test_closing_freezes_teams_members_and_names():
    championship, late = contest.new_championship(2), Client()
    captain = championship.captains[0]
    teammate = contest.new_teammate(captain, "Sam")
    forms = [
        form_for(late, code, team="Tard", name="Noé")
        for code in (championship.code, captain.entry.code)
    ]
    close_registration(championship.pk)
    for form in forms:
        assert "saisissez votre code personnel" in text_of(late.post("/join", form))
    for change in (
        lambda: rename_team(captain.entry, "Autre"),
        lambda: remove_member(teammate),
        lambda: schedule_registration(championship.pk, None),
    ):
        with pytest.raises(RefusedError, match="figé"):
            change()
    assert (Entry.objects.count(), Member.objects.count()) == (2, 3)


def test_registration_ends_on_its_date_and_is_extended_only_for_too_few_teams():
    championship = contest.new_championship(1)
    Championship.objects.update(registration_ends=timezone.now())
    with pytest.raises(RefusedError, match="closes"):
        contest.new_team(championship, "Tard")
    schedule_registration(championship.pk, timezone.now() + timedelta(days=1))
    assert contest.new_team(championship, "Tard").entry.name == "Tard"


def test_a_team_withdrawn_while_registering_frees_its_name():
    championship = contest.new_championship(1)
    withdraw_team(championship.captains[0].entry)
    assert not Member.objects.exists()
    assert contest.new_team(championship, "Équipe 0").entry.withdrawn_at is None


def test_anonymous_visitors_cannot_register_without_bound(monkeypatch):
    monkeypatch.setattr(registration, "MAX_TEAMS", 1)
    championship = contest.new_championship(1)
    with pytest.raises(RefusedError, match="concours est complet"):
        contest.new_team(championship, "Autre")
    for name in "ABCDE":
        contest.new_teammate(championship.captains[0], name)
    with pytest.raises(RefusedError, match="équipe est complète"):
        contest.new_teammate(championship.captains[0], "F")


def test_a_known_pupil_keeps_their_profile_and_has_one_team():
    championship, seat = (
        contest.new_championship(1),
        classroom.new_seat(classroom.new_game(), "Léa"),
    )
    lea = classroom.pupil_browser(seat)
    register(lea, championship.code, team="Lynx", who=seat.learner_id)
    again = register(lea, championship.code, team="Ours", who=seat.learner_id)
    assert "déjà partie de l’équipe « Lynx »" in text_of(again)
    contest.launch_next(championship)
    assert seat.learner.seats.count() == 2 and Entry.objects.count() == 2


def test_a_newcomer_on_a_shared_computer_does_not_stay_the_last_pupil():
    championship, seat = contest.new_championship(), classroom.new_seat(classroom.new_game(), "Léa")
    shared = classroom.pupil_browser(seat)
    register(shared, championship.code, team="Lynx", who="new", name="Sam")
    assert shared.get(url("play:decide", seat.game)).url == "/join"
    shared.post("/quitter")
    assert shared.get(url("championship:team", championship)).url == "/join"


def test_one_code_and_one_pin_serve_in_every_stage():
    championship = contest.new_championship(4, group_size=3)
    browsers = {member: contest.member_browser(member) for member in championship.captains}
    contest.launch_next(championship, qualifiers=1)
    for browser in browsers.values():
        browser.get(url("championship:play", championship, 1))
    contest.play_stage(championship)
    contest.launch_next(championship)
    finalists = [member for member in browsers if seats_of(member).count() == 2]
    assert len(finalists) == 2
    for member, browser in browsers.items():
        page = browser.get(url("championship:team", championship))
        assert all(seat.has_pin(page.context["pin"]) for seat in seats_of(member))
        assert ("Votre parcours s’arrête ici" in text_of(page)) == (member not in finalists)
    for browser in (browsers[finalists[0]], contest.member_browser(finalists[0])):
        page = browser.get(url("championship:play", championship, 2), follow=True)
        assert page.context["seat"] == seats_of(finalists[0]).last()


@pytest.mark.parametrize("is_launched", [False, True])
def test_a_new_code_signs_the_old_one_out_and_opens_no_other_game(is_launched):
    championship, seat = (
        contest.new_championship(1),
        classroom.new_seat(classroom.new_game(), "Léa"),
    )
    code = contest.new_code()
    member = registration.register_team(championship.pk, "Lynx", "Léa", code, learner=seat.learner)
    member.code = code
    if is_launched:
        contest.launch_next(championship)
    old, team_page = contest.member_browser(member), url("championship:team", championship)
    member.code = reissue_code(member)
    new = contest.member_browser(member)
    if not is_launched:
        contest.launch_next(championship)
    assert old.get(team_page).url == "/join"
    assert "aucune partie" in text_of(Client().post("/join", {"code": code}, follow=True))
    game = new.get(url("championship:play", championship, 1), follow=True)
    assert game.context["seat"].status == Seat.Status.ACTIVE
    assert new.get(team_page).context["member"] == member
    assert new.get(url("play:decide", seat.game)).url == "/join"
