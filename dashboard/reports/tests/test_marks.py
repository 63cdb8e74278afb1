import pytest

from arena.games.rounds.undoing import end_practice, erase_game, reopen_round
from arena.games.seats.seating import place_pupil, remove_pupil
from arena.games.teaching import set_options, store_teacher_options
from arena.models import Game
from arena.tests.classroom import close_rounds, inputs_of, new_seat, text_of, url
from competition.models import Scoring
from dashboard.reports.marks import MarkBook
from dashboard.reports.models import Adjustment
from dashboard.reports.tests.marked_class import MarkedClass
from pedagogy.tests.pupils import answer_well

pytestmark = pytest.mark.django_db
LEA, NOE, SAM, INES = "MARTIN Léa", "DIALLO Noé", "ROY Sam", "ZOLA Inès"


@pytest.fixture
def room():
    return MarkedClass().play_two_rounds()


def adjust(room, name, **fields):
    address = url("reports:trail", room.game, room.reference(name))
    return room.browser.post(address, {"comment": ""} | fields)


def set_scheme(room, share, unmarked_rounds=(), **more):
    posed = MarkBook(room.game).scripted
    marked = [key for key, number in posed.items() if number not in unmarked_rounds]
    fields = {"situations_share": share, "marked": marked, "offered": list(posed)}
    return room.browser.post(url("reports:marks", room.game), fields | more)


def test_a_mark_is_70_percent_scripted_situations_and_30_percent_bounded_ipg(room):
    # Léa: (1 + 0.5) / 2 is 15; (50 + 2 * 80) / 3 is 14. Sam: (0.4 + 0) / 2 is 4; 40 is 8.
    assert list(room.marks().items()) == [(LEA, "14,7"), (NOE, "Abs"), (SAM, "5,2"), (INES, "Abs")]
    assert "Moyenne 10,0" in text_of(room.browser.get(url("reports:marks", room.game)))


def test_the_games_own_ipg_weights_apply(room):
    for scoring in Scoring.objects.all():
        scoring.scores["1"][1]["rse"] = 100
        scoring.save()
    store_teacher_options(
        Game.objects.get(pk=room.game.pk), ipg_weights={"rse": 10, "economic": 10, "mastery": 80}
    )
    assert room.marks()[LEA] == "15,6"  # 0.7 * 15 + 0.3 * (14 + 20) / 2


def test_a_preview_shows_the_new_marks_and_saves_nothing(room):
    preview = text_of(set_scheme(room, "50 %", preview="1"))
    assert "14,5" in preview and "pas encore enregistré" in preview
    assert "Classeur Excel" not in preview
    assert room.marks()[LEA] == "14,7"
    set_scheme(room, "50")
    assert (room.marks()[LEA], room.marks()[SAM]) == ("14,5", "6,0")


def test_an_unmarked_situation_leaves_the_mean_and_with_none_left_the_ipg_is_the_mark(room):
    set_scheme(room, "70", [2])
    assert room.marks()[LEA] == "18,2"
    set_scheme(room, "70", [1, 2])
    assert room.marks()[LEA] == "14,0"


def test_one_click_excuses_those_who_did_not_connect_from_both_parts(room):
    page = room.browser.get(url("reports:marks", room.game))
    assert "Excuser cette absence" in text_of(page)
    for _ in range(2):
        room.browser.post(
            url("reports:register", room.game), {"excused": inputs_of(page)["excused"]}
        )
    assert (room.marks()[SAM], room.marks()[LEA]) == ("9,2", "14,7")  # 0.7 * 8 + 0.3 * 12
    assert "Excuser" not in text_of(room.browser.get(url("reports:marks", room.game)))


def test_the_register_can_refuse_a_proposal_or_excuse_every_round(room):
    address = url("reports:register", room.game)
    page = room.browser.get(address)
    assert page.text.count(" checked") == 1
    excused = [f"{room.reference(LEA)}:{number}" for number in (1, 2)]
    room.browser.post(address, {"shown": inputs_of(page)["shown"], "excused": excused})
    assert (room.marks()[LEA], room.marks()[SAM]) == ("Disp", "5,2")
    assert "Excuser" not in text_of(room.browser.get(url("reports:marks", room.game)))


@pytest.mark.parametrize(
    ("name", "fields", "expected"),
    [
        (LEA, {"points": "+1,25"}, "15,95"),
        (LEA, {"points": "8"}, "20,0"),
        (SAM, {"points": "-6"}, "0,0"),
        (LEA, {"points": "2", "override": "11.5/20"}, "11,5"),
        (NOE, {"override": "0"}, "0,0"),
        (NOE, {"points": "2"}, "Abs"),
    ],
)
def test_points_and_overrides_apply_and_can_be_taken_back(room, name, fields, expected):
    before = room.marks()
    adjust(room, name, **fields)
    assert room.marks() == before | {name: expected}
    page = room.browser.get(url("reports:trail", room.game, room.reference(name)))
    assert adjust(room, name, **inputs_of(page)).status_code == 302
    assert room.marks()[name] == expected
    adjust(room, name)
    assert room.marks() == before


def test_a_bad_mark_is_refused_with_its_cause_and_the_comment_stays(room):
    for typed, cause in (("21", "entre 0 et 20"), ("bien", "pas un nombre"), ("0,125", "décimal")):
        page = text_of(adjust(room, LEA, override=typed, comment="Solide"))
        assert cause in page and "Solide" in page
    assert not Adjustment.objects.exists()


def test_a_mark_given_before_the_pupil_came_follows_them(room):
    adjust(room, NOE, override="12")
    place_pupil(room.game.pk, new_seat(room.game, NOE).pk)
    assert room.marks()[NOE] == "12,0"


def test_a_moved_pupil_keeps_the_ipg_of_the_team_that_they_played_in():
    room = MarkedClass()
    room.play({room.lea: 0, room.sam: 0}, (90, 30))
    place_pupil(room.game.pk, room.lea.pk, 2)
    room.play({room.lea: 0, room.sam: 0}, (90, 30))
    assert (room.marks()[LEA], room.marks()[SAM]) == ("3,0", "1,8")  # (90 + 2 * 30) / 3, and 30


def test_a_round_closed_before_a_pupil_was_let_in_counts_only_if_the_teacher_says_so():
    room = MarkedClass()
    room.play({room.lea: 1}, (50, 50))
    late = new_seat(room.game, "Tom")
    assert room.marks()["Tom"] == "Abs"
    place_pupil(room.game.pk, late.pk, 1)
    room.play({late: 1}, (50, 50))
    assert room.marks()["Tom"] == "17,0"  # 70 % of 20, and 30 % of 10.
    assert "sans T1" in text_of(room.browser.get(url("reports:marks", room.game)))
    room.browser.post(url("reports:register", room.game), {"shown": f"place-{late.pk}:1"})
    assert room.marks()["Tom"] == "10,0"
    remove_pupil(room.game.pk, late.pk)
    assert "Tom" not in room.marks()


def test_a_practice_round_is_never_marked():
    room = MarkedClass()
    set_options(room.game.pk, in_practice=True)
    close_rounds(room.game)
    assert set(room.marks().values()) == {"Abs"}
    assert "ne compte pas" in text_of(room.browser.get(url("reports:marks", room.game)))
    end_practice(room.game.pk)
    room.play({room.lea: 1}, (50, 50))
    assert (room.marks()[LEA], room.marks()[SAM]) == ("17,0", "Abs")


def test_a_reopened_round_leaves_the_marks_until_it_closes_again(room):
    reopen_round(room.game.pk, 2)
    assert room.marks()[LEA] == "17,0"
    room.play({room.lea: 1}, (20, 20))
    assert room.marks()[LEA] == "15,8"
    adjust(room, NOE, override="3")
    erase_game(room.game.pk)
    assert not Adjustment.objects.exists()


def test_with_one_computer_a_team_every_member_has_the_teams_answer():
    room = MarkedClass(teams=1)
    store_teacher_options(Game.objects.get(pk=room.game.pk), answers_by_team=True)
    room.game.seats.update(attendance=0)
    answer_well(room.lea)
    close_rounds(room.game)
    marks = {mark.line.name: mark.situations for mark in MarkBook(room.game).marks}
    assert marks[LEA] == marks[SAM] == 20
    assert "absence" not in text_of(room.browser.get(url("reports:marks", room.game)))
