"""The exam as a student sits it."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

from django.urls import NoReverseMatch, resolve, reverse
from django.utils import timezone

from arena.games.identity.credentials import reissue_code
from arena.games.rounds.deadlines import close_due_rounds
from arena.games.seats.accommodations import accommodate
from arena.games.seats.seating import remove_pupil
from arena.models import Game
from arena.tests.classroom import inputs_of, new_game, new_seat, pupil_browser, url
from common.jobs.models import Job
from common.jobs.tests.waiting import finish_jobs
from dashboard.exams import setting
from dashboard.exams.marking import exam_scores
from dashboard.exams.models import Exam, Sitting
from dashboard.exams.questions import exercises_of, reply_to
from dashboard.exams.sittings import end_sitting
from dashboard.exams.tests.room import let_pass, opened_exam, play, seeded, start
from dashboard.exams.web.invigilating import ALLOWED_PAGES
from dashboard.tests.world import ACCESS_RULES
from pedagogy.exercises.marking import right_reply

HTMX = {"HX-Request": "true"}
CHOICES = {"supplier": "usual", "insurance": "none"}


def test_a_student_sits_the_exam_and_reads_it_once_released(room):
    game, browser = room.game, room.browser
    with seeded(7):
        first, again = (browser.post(url("exam:home", game)) for _ in range(2))
    sitting = Sitting.objects.get()
    own = sitting.game
    assert first.url == again.url == url("play:company", own)
    assert own.rules.has_strong_bots and own.teams.count() == 4 and own.level == 3
    play(sitting, rounds=4)
    exercises = exercises_of(sitting)
    assert [(each.key, each.round_number) for each in exercises.values()] == [
        ("income_statement", 1),
        ("break_even", 2),
        ("caf", 3),
        ("working_capital", 4),
    ]
    revenue = own.teams.human().get().turns.get(number=1).facts["revenue"]
    assert revenue // 100 in [row.amount.value for row in exercises[1].rows]
    for number in (1, 2, 3):
        typed = {name: f"{value:.2f}" for name, value in right_reply(exercises[number]).items()}
        browser.post(url("exam:question", own, number), typed)
    assert not Job.objects.exists()  # No debrief is worked out.

    handed_in = browser.post(url("exam:paper", own), follow=True)
    finish_jobs()
    # The suggested plan earns 7, and three questions in four 15.
    assert exam_scores(game) == {room.lea.pk: 11}
    assert handed_in.context["state"] == "ended"
    assert "data-mark" not in browser.get(url("exam:home", game)).text
    assert browser.get(url("play:results", own)).url == url("exam:home", game)

    room.teacher.post(url("exam:release", game))
    assert 'data-mark="11.0"' in browser.get(url("exam:home", game)).text
    browser.get(url("debrief", own))
    finish_jobs()
    for page in ("debrief", "analysis", "final_debrief", "sandbox", "play:company"):
        assert browser.get(url(page, own)).status_code == 200, page
    assert browser.get(url("exam:question", own, 4)).url == url("exam:home", game)


def test_only_listed_pages_answer_and_none_links_to_another(room):
    play(sitting := start(room.lea), rounds=2)
    own, answered = sitting.game, set()
    for name in ACCESS_RULES.keys() - ALLOWED_PAGES - {"play:pulse", "play:access"}:
        for more in ([], [1], ["x"], [1, 1]):
            try:
                address = reverse(name, args=[own.slug, *more])
            except NoReverseMatch:
                continue
            if address.startswith("/partie/"):
                statuses = {room.browser.get(address).status_code}
                statuses.add(room.browser.post(address).status_code)
                assert statuses <= {405, 409}, name
                answered.add(name)
    assert answered >= {"debrief", "sandbox", "coach:conversation", "situation", "practice"}
    for name in ("coach:conversation", "situation", "debrief", "play:home"):
        assert room.browser.get(url(name, room.game)).url == url("exam:paper", own)

    queue, seen = [url("exam:paper", own)], set()
    while queue:
        response = room.browser.get(queue.pop(), follow=True)
        assert response.status_code == 200
        for link in re.findall(rf'(?:href|hx-get)="(/partie/{own.slug}[^"#]*)', response.text):
            name = resolve(urlsplit(link).path).view_name
            assert name in ALLOWED_PAGES | {"play:pulse", "play:access"}, response.request
            if name not in seen | {"play:pulse", "play:access", "play:workbook", "play:fec"}:
                seen.add(name)
                queue.append(link)
    assert seen >= {"exam:question", "play:decide", "play:results", "play:books"}


def test_no_link_leads_to_the_pro_forma_that_a_solo_player_would_have(db):
    opened_exam(game := new_game(level=4, seed="2a"))
    own = start(lea := new_seat(game, "Léa")).game
    page = pupil_browser(lea).get(url("play:decide", own))
    assert page.status_code == 200 and url("planning:pro_forma", own) not in page.text


def test_another_computer_finds_the_draft_the_answers_and_the_clock(room):
    play(sitting := start(room.lea))
    own, browser = sitting.game, room.browser
    form = inputs_of(browser.get(url("play:decide", own))) | CHOICES
    browser.post(url("play:decide", own), form | {"price": "61,50"}, headers=HTMX)
    typed = {"blank_0": "1,125", "blank_1": "douze"}
    assert "bad" in browser.post(url("exam:question", own, 1), typed, headers=HTMX).text
    assert "data-refusal" in browser.post(url("exam:question", own, 1), typed).text
    let_pass(25)

    reissue_code(room.game.pk, room.lea.pk)  # She has lost her code too.
    assert browser.get(url("exam:paper", own)).url == reverse("join")
    room.lea.refresh_from_db()
    elsewhere = pupil_browser(room.lea)
    paper = elsewhere.get(url("exam:home", room.game), follow=True)
    assert 30 * 60 < int(re.search(r'data-seconds-left="(\d+)"', paper.text)[1]) <= 35 * 60
    assert inputs_of(elsewhere.get(url("play:decide", own)))["price"] == "61,50"
    assert inputs_of(elsewhere.get(url("exam:question", own, 1))).items() >= typed.items()
    in_english = elsewhere.get(url("exam:question", own, 1), headers={"Accept-Language": "en"})
    assert inputs_of(in_english)["blank_0"] == "1.125"
    sitting.refresh_from_db()
    assert reply_to(sitting, 1) == {"blank_0": 1.125}

    remove_pupil(room.game.pk, room.lea.pk)
    assert elsewhere.get(url("exam:paper", own)).url == reverse("join")


def test_the_server_ends_each_paper_at_its_own_time_and_plays_its_draft(room):
    game = room.game
    lea, sam = start(room.lea), start(room.sam, seed=8)
    assert lea.game.world != sam.game.world
    assert lea.game.drawn_world.family == sam.game.drawn_world.family
    accommodate(game.pk, room.sam.pk, extra_time=33)
    play(lea)
    form = inputs_of(room.browser.get(url("play:decide", lea.game))) | CHOICES
    room.browser.post(url("play:decide", lea.game), form, headers=HTMX)

    let_pass(60)  # Work stops even if the ticker is late.
    for address, sent in (
        (url("play:decide", lea.game), form | {"action": "submit"}),
        (url("exam:question", lea.game, 1), {"blank_0": "1"}),
    ):
        assert room.browser.post(address, sent).url == url("exam:home", game)
    close_due_rounds()
    finish_jobs()
    lea.refresh_from_db()
    assert (lea.ending, lea.game.open_round, lea.replies) == ("time_up", 2, {})
    assert len(lea.judgement["own"]) == 2 and 0 < lea.decisions_mark <= 10

    for minutes, ending in ((15, ""), (5, "time_up")):
        let_pass(minutes)
        close_due_rounds()
        assert Sitting.objects.get(pk=sam.pk).ending == ending
    finish_jobs()
    assert exam_scores(game)[room.sam.pk] == 0


def test_nobody_starts_outside_the_window(room):
    now, hour = timezone.now(), timedelta(hours=1)
    for opens_at, closes_at in ((None, None), (now + hour / 2, None), (now - 2 * hour, now - hour)):
        Exam.objects.update(opens_at=opens_at, closes_at=closes_at)
        page = room.browser.post(url("exam:home", room.game), follow=True)
        assert "data-refusal" in page.text and "start-exam" not in page.text
    assert Game.objects.count() == 1


def test_a_company_that_sells_nothing_still_gets_four_questions(room):
    play(sitting := start(room.lea), rounds=4, production=0, price=99_900)
    assert len(exercises_of(sitting)) == 4
    end_sitting(sitting.game_id, Sitting.Ending.HANDED_IN)
    finish_jobs()
    setting.release_corrections(room.game.pk)
    assert exam_scores(room.game)[room.lea.pk] < 2
