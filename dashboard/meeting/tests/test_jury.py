from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from arena.games.activities import set_activity_options
from arena.games.opening import GameDesign, open_seminar
from arena.games.rounds.undoing import erase_game, reopen_round
from arena.games.teaching import archive_game
from arena.models import Seat
from arena.tests import classroom
from arena.tests.classroom import staff_browser, text_of, url
from dashboard.meeting import jury
from dashboard.meeting.models import Hearing, Juror, Presence, Sheet
from dashboard.meeting.options import rubric_of
from dashboard.meeting.scores import jury_scores
from dashboard.meeting.tests.boardroom import OpenSheet, meeting_game, new_juror
from dashboard.privacy.records import PupilRecord, erase_record, export_record
from dashboard.reports.models import Scheme
from dashboard.reports.publishing import publish_marks
from dashboard.seminars.tests import hall

pytestmark = pytest.mark.django_db


@pytest.fixture
def cast():
    game, *seats = meeting_game()
    classroom.close_rounds(game)
    return game, *seats


def rubric_sent(game, **changes):
    browser = staff_browser(game.teacher)
    values = classroom.inputs_of(browser.get(url("meeting:rubric", game)))
    reply = browser.post(
        url("meeting:rubric", game), values | {"answers_is_individual": 1} | changes
    )
    game.refresh_from_db()
    return reply


def test_a_score_is_the_weighted_mean_of_what_the_jurors_marked(cast):
    game, lea, noe, _ = cast
    first, second = OpenSheet(new_juror(game)), OpenSheet(new_juror(game, "Mme Roy"))
    first.mark(accounts=4, strategy=3, hindsight=2, delivery=5)
    first.mark(lea, answers=5)
    second.mark(accounts=3, strategy=3, hindsight=0)
    second.mark(lea, answers=4)
    # 14, 12 and 4 count twice, and 20 once: 80 over 7. Léa adds 18 three times. Sam is unheard.
    assert jury_scores(game) == {lea.pk: Decimal("13.4"), noe.pk: Decimal(80) / 7}
    sent = {f"{noe.pk}-status": "absent", f"{lea.pk}-status": "excused"}
    staff_browser(game.teacher).post(url("meeting:team", game, 1), sent)
    assert jury_scores(game) == {noe.pk: 0}


def test_a_student_keeps_the_score_of_the_team_that_they_presented_with(cast):
    game, lea, noe, sam = cast
    juror = new_juror(game)
    first, second = OpenSheet(juror), OpenSheet(juror, 2)
    first.mark(accounts=5)
    second.mark(accounts=1)
    late = classroom.new_seat(game, "Zoé")
    Seat.objects.filter(pk__in=[noe.pk, late.pk]).update(team=sam.team, status="active")
    second.mark(accounts=2)
    reopen_round(game.pk, 1)
    first.mark(accounts=4)
    assert jury_scores(game) == {lea.pk: 16, noe.pk: 16, sam.pk: 8}
    jury.set_presence(game.pk, late.pk, "present")
    assert jury_scores(game)[late.pk] == 8


def test_a_page_left_open_undoes_nothing_that_was_marked_elsewhere(cast):
    game, lea, *_ = cast
    juror = new_juror(game)
    OpenSheet(juror).send(remark="Clair.\r\nUn peu long.")
    old, new = OpenSheet(juror), OpenSheet(juror)
    new.mark(accounts=4, strategy=2)
    new.mark(lea, answers=3)
    new.send(remark="Très clair.")
    old.send(remark="Clair.\r\nUn peu long.", **{"initial-remark": "Clair.\r\nUn peu long."})
    old.mark(delivery=1, hindsight=5)
    old.mark(hindsight="")
    sheet = Sheet.objects.get()
    assert sheet.levels == {"accounts": 4, "strategy": 2, "delivery": 1}
    assert (sheet.remark, sheet.hearings.get(seat=lea).levels) == ("Très clair.", {"answers": 3})
    assert OpenSheet(juror).values[f"answers-{lea.pk}"] == "3"


def test_a_link_shows_one_team_to_a_page_and_can_add_few_rows(cast, client):
    game, _, _, sam = cast
    OpenSheet(new_juror(game, "Mme Roy")).send(remark="Confus.")
    page = OpenSheet(juror := new_juror(game))
    for secret in ("Confus.", "Mme Roy", "Sam", game.slug, game.code):
        assert secret not in page.page.text
    assert page.mark(accounts=6).status_code == 409
    page.mark(accounts=2, invented=3)
    page.mark(sam, answers=5)
    assert [each.levels for each in juror.sheets.all()] == [{"accounts": 2}]
    assert [each.levels for each in Hearing.objects.all()] == [{}, {}]
    bot = game.teams.exclude(temperament="").get().pk
    assert client.get(reverse("meeting:sheet", args=[juror.token, bot])).status_code == 404


def test_a_link_that_is_closed_opens_nothing_and_a_new_one_finds_the_marks(cast, client):
    game, lea, *_ = cast
    page, teacher = OpenSheet(juror := new_juror(game)), staff_browser(game.teacher)
    page.mark(accounts=4)
    for close in (
        lambda: teacher.post(url("meeting:revoke", game, juror.pk)),
        lambda: teacher.post(url("meeting:revoke_all", game)),
        lambda: Juror.objects.update(issued_at=F("issued_at") - timedelta(days=31)),
    ):
        close()
        assert page.mark(accounts=0).status_code == 404
        teacher.post(url("meeting:renew", game, juror.pk))
        assert client.get(page.address).status_code == 404
        page = OpenSheet(Juror.objects.get())
        assert page.values["accounts-team"] == "4"
    set_activity_options(game.pk, meeting=False)
    assert client.get(page.address).status_code == 404
    set_activity_options(game.pk, meeting=True)
    archive_game(game.pk, is_archived=True)
    assert client.get(page.address).status_code == 404
    assert jury_scores(game)[lea.pk] == 16
    assert lea.team.name in text_of(teacher.get(url("meeting:remove", game, juror.pk)))
    teacher.post(url("meeting:remove", game, juror.pk))
    assert jury_scores(game) == {}


def test_changing_a_marked_criterion_asks_first_and_deletes_nothing(cast):
    game, lea, *_ = cast
    page = OpenSheet(new_juror(game))
    page.mark(accounts=5, strategy=0)
    assert rubric_sent(game, extra1_label="Anglais").status_code == 200  # It lacks a weight.
    assert rubric_sent(game, accounts_weight=6, extra1_label="Anglais", extra1_weight=1).url
    assert jury_scores(game)[lea.pk] == 15
    assert page.mark(delivery="")["HX-Redirect"] == page.address  # It lacks the new criterion.
    assert "consent" in rubric_sent(game, strategy_weight=0).context["form"].errors
    rubric_sent(game, strategy_weight=0, consent="on")
    assert jury_scores(game)[lea.pk] == 20
    rubric_sent(game, strategy_weight=2)
    assert jury_scores(game)[lea.pk] == 15
    assert [each.own_label for each in rubric_of(game)] == [""] * 5 + ["Anglais"]


def test_a_seminars_markets_share_the_switch_and_the_rubric():
    design = GameDesign("Séminaire", "nova", teams=2, bots=0, world="reference")
    first, second = open_seminar(design, classroom.new_teacher(), markets=2).markets.all()
    switch = {"activity": "meeting", "on": ""}
    staff_browser(first.teacher).post(url("teacher:activities", first), switch)
    rubric_sent(second, accounts_weight=9)
    first.refresh_from_db()
    assert rubric_of(first)[0].weight == 9


def test_one_link_hears_every_market_and_a_colleague_of_one_market_never_has_it(client):
    seminar = hall.new_seminar(teacher_options={"meeting": True})
    cleo, eva = hall.arrive(seminar, "Cléo Tal", "Eva Vidal")
    classroom.close_rounds(seminar.first_market)
    first, second = hall.markets(seminar)
    second.co_teachers.add(colleague := classroom.new_teacher())
    lecturer, helper = staff_browser(first.teacher), staff_browser(colleague)
    lecturer.post(url("meeting:teacher", first), {"name": "M. Tous", "hears_all_markets": "on"})
    helper.post(url("meeting:teacher", second), {"name": "M. Seul", "hears_all_markets": "on"})
    roving, local = Juror.objects.all()

    assert client.get(reverse("meeting:juror", args=[roving.token])).text.count("data-given") == 2
    OpenSheet(roving, 2, first).mark(accounts=4)
    OpenSheet(roving, 1, second).mark(accounts=2)
    assert (jury_scores(first), jury_scores(second)) == ({cleo.pk: 16}, {eva.pk: 8})
    assert OpenSheet(local, 2, first).page.status_code == 404

    assert roving.token in lecturer.get(url("meeting:teacher", second)).text
    assert roving.token not in helper.get(url("meeting:teacher", second)).text
    assert "M. Tous" not in helper.get(url("meeting:cards", second)).text
    helper.post(url("meeting:revoke_all", second))
    helper.post(url("meeting:remove", second, roving.pk))
    assert [each.has_link for each in Juror.objects.all()] == [True, False]


def test_nothing_is_reported_or_marked_on_a_practice_round():
    game, lea, *_ = meeting_game(practice=True)
    classroom.close_rounds(game)
    page = OpenSheet(new_juror(game))
    page.send(page="a" * 16, **{"accounts-team": 5})
    assert page.page.status_code == 302 and not Sheet.objects.exists()
    assert classroom.pupil_browser(lea).get(url("meeting:own_file", game, "pdf")).status_code == 302


def test_a_students_marks_are_exported_and_erased_with_them(cast):
    game, lea, noe, _ = cast
    page = OpenSheet(new_juror(game))
    page.mark(lea, answers=4)
    page.mark(noe, answers=1)
    page.send(remark="Léa a tout porté.")
    jury.set_presence(game.pk, lea.pk, "present")
    exported = export_record(PupilRecord([lea]))
    assert [row["levels"] for row in exported["meeting.hearing"]] == [{"answers": 4}]
    assert [row["status"] for row in exported["meeting.presence"]] == ["present"]
    erase_record(PupilRecord([lea]))
    assert Sheet.objects.get().remark == "[…] a tout porté."
    assert jury_scores(game) == {noe.pk: 4} and not Presence.objects.exists()
    erase_game(game.pk)
    assert not Juror.objects.exists()


def test_more_students_and_jurors_cost_no_more_queries(cast, client):
    game, lea, *_ = cast
    teacher, juror = staff_browser(game.teacher), new_juror(game)

    def queries(level):
        with CaptureQueriesContext(connection) as counted:
            OpenSheet(juror).mark(lea, answers=level)
            client.get(reverse("meeting:juror", args=[juror.token]))
            teacher.get(url("meeting:teacher", game))
            teacher.get(url("meeting:team", game, 1))
            jury_scores(game)
        return len(counted)

    queries(1)
    few = queries(2)
    for number in range(4):
        classroom.new_seat(game, f"Élève {number}")
    game.seats.filter(team=None).update(team=lea.team, status="active")
    for team in (1, 2):
        OpenSheet(new_juror(game, f"Juré {team}"), team).mark(accounts=3)
    assert queries(3) == few


def test_a_student_reads_the_jurys_part_of_their_mark_once_it_is_published(cast):
    game, lea, *_ = cast
    page, pupil = OpenSheet(new_juror(game)), classroom.pupil_browser(lea)
    page.mark(accounts=4, delivery=2)  # (2 × 16 + 8) / 3.
    page.send(remark="Confus.")
    game.seats.update(attendance=0b10)
    Scheme.objects.create(game=game, situations_share=0, shares={"jury": 100})
    assert "13,3" not in pupil.get(url("meeting:pupil", game)).text
    publish_marks(game.pk)
    assert game.published_marks.get(seat=lea).value == Decimal("13.3")
    shown = pupil.get(url("meeting:pupil", game)).text
    assert "13,3" in shown and "16,0" in shown and "Confus" not in shown
    page.mark(accounts=1)
    assert "data-jury-score" not in pupil.get(url("meeting:pupil", game)).text
