import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.games.activities import set_activity_options
from arena.games.rounds.undoing import end_practice, reopen_round
from arena.models import Seat
from arena.tests import classroom
from arena.tests.classroom import close_rounds, inputs_of, pupil_browser, text_of, url
from dashboard.privacy.records import PupilRecord, erase_record, export_record
from pedagogy.roles.dealing import open_holdings
from pedagogy.roles.models import Holding
from pedagogy.roles.record import member_records

pytestmark = pytest.mark.django_db


def team_of(*names, **design):
    """They hold marketing, production, finance, management and people, in that order."""
    game = classroom.new_game(teams=1, teacher_options={"roles": True}, **design)
    return game, *[classroom.new_seat(game, name) for name in names]


def hands(game):
    return {x.seat.name: x.desks for x in open_holdings(game, game.teams.human().get())}


def save(seat, page=None, **levers):
    browser, address = pupil_browser(seat), url("play:decide", seat.game)
    return browser.post(
        address, inputs_of(page or browser.get(address)) | {"action": "save"} | levers
    )


def draft_of(seat):
    return seat.team.turns.last().draft


def act(seat, **sent):
    return pupil_browser(seat).post(url("roles:desk", seat.game), {"round": 1} | sent, follow=True)


def notes_of(seat):
    return re.findall(
        r'data-note="(\w+)"', pupil_browser(seat).get(url("roles:desk", seat.game)).text
    )


def test_a_member_sets_their_own_levers_and_no_other():
    _, lea, tom, _ = team_of("Léa", "Tom", "Zoé")
    toms_page = pupil_browser(tom).get(url("play:decide", tom.game))
    assert '<output id="lever-price"' in toms_page.text
    save(lea, price="61")
    save(tom, toms_page, production="4000")  # His page still shows the old price.
    assert (draft_of(lea)["price"], draft_of(lea)["production"]) == (6100, 4000)
    refused = save(tom, price="45")
    assert "Ce choix revient à Léa. Remettez sa valeur : 61 € HT." in text_of(refused)
    assert draft_of(lea)["price"] == 6100
    assert inputs_of(save(tom, action="suggest"))["price"] == "61"


def test_only_management_answers_an_offer():
    game, lea, tom = team_of("Léa", "Tom", level=3)
    close_rounds(game, min(game.rules.setup.dilemma_keys) - 1)
    address = url("play:offer", game)
    sent = inputs_of(pupil_browser(tom).get(address)) | {"offer": "accept"}
    assert "data-locked" in pupil_browser(lea).post(address, sent, follow=True).text
    assert draft_of(lea) is None
    pupil_browser(tom).post(address, sent)
    assert draft_of(lea)["offer"] == "accept"


def test_an_absent_member_blocks_nothing_and_the_teacher_sees_who_stood_in():
    game, lea, tom, zoe = team_of("Léa", "Tom", "Zoé")
    game.seats.update(attendance=0)  # They joined on another day.
    assert notes_of(tom) == ["production", "people"]
    act(zoe, take_over="marketing")
    act(zoe, take_over="production")
    assert notes_of(zoe) == ["finance", "marketing"]  # Tom is here, so his note stays his.
    act(zoe, statement="Léa est <b>absente</b>")
    save(zoe, price="62", action="submit")
    close_rounds(game)
    assert zoe.team.turns.first().played["price"] == 6200
    [records] = member_records(game, 1).values()
    assert [each[1:] for each in records] == [(False, 0, False), (True, 0, False), (True, 1, True)]
    teacher = classroom.staff_browser(game.teacher)
    for page in (
        teacher.get(url("roles:team", game, 1, tour=1)),
        pupil_browser(lea).get(url("roles:desk", game)),
    ):
        text = text_of(page)
        assert "Marketing Léa Relais pris par Zoé Prix de vente Réglé par Zoé 62 €" in text
        assert "Léa est <b>absente</b>" in text
    assert "data-locked" in pupil_browser(zoe).get(url("play:decide", game)).text  # For one round.
    assert "n’est plus ouvert" in text_of(act(zoe, take_over="marketing"))


def test_a_team_of_one_has_every_lever_and_every_note():
    game, lea = team_of("Léa", level=6)
    assert "data-locked" not in pupil_browser(lea).get(url("play:decide", game)).text
    assert len(notes_of(lea)) == 5


def test_desks_follow_those_who_join_and_leave_and_the_teacher_s_choice():
    game, lea, tom = team_of("Léa", "Tom")
    assert hands(game) == {
        "Léa": ["marketing", "finance", "people"],
        "Tom": ["production", "management"],
    }
    zoe = classroom.new_seat(game, "Zoé")
    assert [hand[0] for hand in hands(game).values()] == ["marketing", "production", "finance"]
    Seat.objects.filter(pk=lea.pk).update(status=Seat.Status.REMOVED)
    assert hands(game) == {
        "Tom": ["production", "marketing", "people"],
        "Zoé": ["finance", "management"],
    }
    sent = {"round": 1, f"seat-{tom.pk}": "people", f"seat-{zoe.pk}": "marketing"}
    classroom.staff_browser(game.teacher).post(url("roles:team", game, 1), sent)
    assert [hand[0] for hand in hands(game).values()] == ["people", "marketing"]


def test_desks_rotate_once_a_round_even_if_it_is_reopened():
    game, _, tom = team_of("Léa", "Tom")
    classroom.staff_browser(game.teacher).post(url("roles:teacher", game), {"rotate": "on"})
    close_rounds(game)
    assert [hand[0] for hand in hands(game).values()] == ["production", "marketing"]
    save(tom, price="63")
    reopen_round(game.pk, 1)
    game.refresh_from_db()
    assert [hand[0] for hand in hands(game).values()] == ["marketing", "production"]
    close_rounds(game)
    assert [hand[0] for hand in hands(game).values()] == ["production", "marketing"]
    assert [each.levers_set for each in member_records(game, 2)[tom.team]] == [0, 1]


def test_a_practice_round_leaves_the_desks_and_no_record():
    game, lea, _ = team_of("Léa", "Tom", practice=True)
    act(lea, take_over="production")
    close_rounds(game)
    end_practice(game.pk)
    assert list(Holding.objects.values_list("number", "relays", "notes_read")) == [(1, [], [])] * 2


def test_switched_off_the_levers_are_everybody_s_again():
    game, _, tom = team_of("Léa", "Tom")
    set_activity_options(game.pk, roles=False)
    save(tom, price="45")
    assert draft_of(tom)["price"] == 4500
    assert pupil_browser(tom).get(url("roles:desk", game)).status_code == 404


def test_a_record_is_exported_and_erased_with_its_pupil():
    game, lea, tom = team_of("Léa Martin", "Tom")
    act(lea, statement="Je monte le prix")
    act(tom, statement="Comme Léa Martin le voulait")
    [row] = export_record(PupilRecord([lea]))["roles.holding"]
    assert row["statement"] == "Je monte le prix"
    erase_record(PupilRecord([lea]))
    assert Holding.objects.get().statement == "Comme […] le voulait"
    assert len(hands(game)["Tom"]) == 5


def test_no_query_is_added_for_a_further_pupil():
    game, lea, _ = team_of("Léa", "Tom")
    teacher, pupil = classroom.staff_browser(game.teacher), pupil_browser(lea)
    pages = [(teacher, url("roles:teacher", game)), (teacher, url("roles:team", game, 1))]
    pages += [(pupil, url("roles:desk", game)), (pupil, url("play:decide", game))]

    def queries():
        for _ in range(2):  # The first visit deals the desks.
            with CaptureQueriesContext(connection) as made:
                assert {browser.get(address).status_code for browser, address in pages} == {200}
        return len(made)

    few = queries()
    for name in "Ana", "Bob", "Zoé", "Max", "Eva":
        classroom.new_seat(game, name)
    assert queries() == few
