"""What its users do the day after an upgrade. Each function raises if something fails."""

from django.conf import settings
from django.test import Client

from arena.models import Game, Round
from arena.scenarios.registry import enabled_scenarios
from arena.tests import classroom
from arena.tests.classroom import inputs_of, text_of, url
from licensing.models import Change

PUPIL_PAGES = ("play:books", "ranking", "debrief", "analysis")
ENGINE_PAGES = ("play:results", "play:cash", "play:figures", "play:market")
TEACHER_PAGES = (
    "teacher:game",
    "teacher:results",
    "reports:marks",
    "reports:understanding",
    "entry_test:class_report",
)

settings.ALLOWED_HOSTS.append("testserver")


def come_back(codes):
    for holder in (*codes["seats"], *codes["members"], *codes["managers"]):
        browser = Client()
        asked = browser.post("/join", {"code": holder["code"]}, follow=True)
        page = browser.post(
            asked.request["PATH_INFO"], inputs_of(asked) | {"confirm": ""}, follow=True
        )
        place = holder.get("game") or holder.get("championship") or "/episodes"
        assert page.status_code == 200 and place in page.request["PATH_INFO"], holder
        assert holder.get("name", "") in text_of(page), holder
    assert "Managers 2026" in text_of(Client().get(codes["animator"], follow=True))


def stored_sentences():
    """Logs, news and a journal, as their pages show them."""
    shown = []
    for game in Game.objects.filter(scenario__in=enabled_scenarios()).exclude(teacher=None):
        shown.append(classroom.staff_browser(game.teacher).get(url("teacher:settings", game)))
        if seat := game.seats.filter(status="active").first():
            pages = url("play:home", game), url("play:entries", game, "revenue", tour=1)
            shown += [classroom.pupil_browser(seat).get(page, follow=True) for page in pages]
    lines = [change.text for change in Change.objects.all()]
    return " ".join(" ".join([*map(text_of, shown), *lines]).split())


def publish_marks(saved_games):
    """Each pupil then reads the mark that the release gave them."""
    read = 0
    for game in Game.objects.filter(scenario__in=enabled_scenarios(), is_reopened=False):
        if marks := saved_games[game.slug]["marks"]:
            classroom.staff_browser(game.teacher).post(url("reports:publish", game))
        for mark in game.published_marks.filter(seat__status="active").exclude(value=None)[:2]:
            given = marks[str(mark.seat.entry or mark.seat)].partition(" | ")[0].removesuffix("0")
            page = classroom.pupil_browser(mark.seat).get(url("reports:own_mark", game))
            assert f"Ma note {given} / 20" in text_of(page), mark.seat
            read += 1
    assert read


def play_every_game_to_its_end():
    closed = Round.objects.exclude(closed_at=None).values_list("pk", "public")
    published = dict(closed)
    for game in Game.objects.filter(scenario__in=enabled_scenarios()):
        seat = game.seats.filter(status="active").first()
        pupil = seat and classroom.pupil_browser(seat)
        if pupil:
            _open(pupil, url("play:home", game))
        classroom.close_rounds(game, game.round_count - game.closed_rounds)
        assert game.is_finished, game
        if pupil:
            pages = PUPIL_PAGES + ENGINE_PAGES * bool(game.economy_rules)
            _open(pupil, *(url(p, game, tour=n) for p in pages for n in (1, game.round_count)))
        if game.teacher:
            _open(classroom.staff_browser(game.teacher), *(url(p, game) for p in TEACHER_PAGES))
    assert published.items() <= dict(closed.all()).items()


def _open(browser, *addresses):
    for address in addresses:
        assert browser.get(address, follow=True).status_code == 200, address
