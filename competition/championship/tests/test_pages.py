from datetime import UTC, datetime
from io import BytesIO

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pypdf import PdfReader

from arena.models import Team
from arena.tests import classroom
from arena.tests.classroom import inputs_of, text_of, url
from common.jobs.tests.waiting import download
from common.languages import DRAWN_IN
from common.palette import COLOURS
from competition.championship import draw
from competition.championship.models import Championship
from competition.championship.organising import close_registration
from competition.championship.rounds import close_stage_round
from competition.championship.tests import contest
from licensing.models import Institution

pytestmark = pytest.mark.django_db

DESIGN = {
    "title": "Coupe",
    "scenario": "nova",
    "level": 2,
    "round_count": 4,
    "group_size": 4,
    "qualifiers": 2,
    "hint_quota": 3,
}


def at(name, championship, *arguments, **query):
    return url(f"championship:{name}", championship, *arguments, **query)


def desk_of(championship):
    return classroom.staff_browser(championship.organiser)


def test_an_organiser_creates_one_in_their_own_time_zone():
    school = Institution.objects.create(name="Lycée Roland-Garros", time_zone="Indian/Reunion")
    browser = classroom.staff_browser(classroom.new_teacher(institution=school))
    form = DESIGN | {"registration_ends": "2099-03-01T12:00", "round_minutes": 1440}
    page = browser.post("/teacher/nouveau-concours", form, follow=True)
    championship = Championship.objects.get()
    assert championship.registration_ends == datetime(2099, 3, 1, 8, tzinfo=UTC)
    assert championship.code in text_of(page).replace(" ", "")
    assert inputs_of(page)["registration_ends"] == "2099-03-01T12:00"
    assert "Coupe" in text_of(browser.get("/teacher/concours"))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"qualifiers": 4}, "qualifiez-en de 1 à 3"),
        ({"registration_ends": "2020-01-01T10:00"}, "choisissez une date à venir"),
        ({"registration_ends": "9999-12-31T23:59"}, "vérifiez l’année"),
        ({"scenario": "minuit"}, "choisissez-en un autre"),
    ],
)
def test_a_bad_design_says_what_to_do(typed, message):
    browser = classroom.staff_browser(classroom.new_teacher())
    page = browser.post("/teacher/nouveau-concours", DESIGN | typed)
    assert message in text_of(page) and inputs_of(page)["title"] == "Coupe"
    assert not Championship.objects.exists()


def test_the_preview_shows_the_road_and_launches_only_when_asked():
    championship = contest.new_championship(7, qualifiers=3, round_minutes=60)
    close_registration(championship.pk)
    desk, address = desk_of(championship), at("launch", championship, 1)
    form = inputs_of(desk.get(address))
    assert "n’éliminerait personne" in text_of(desk.post(address, form | {"qualifiers": 4}))
    page = desk.post(address, form | {"qualifiers": 1, "preview": ""})
    assert "Phase de groupes 7 2 de 3 ou 4 1 Finale 2 1 de 2 2" in text_of(page)
    assert draw.draw_seed(championship.draw_secret, 1) not in page.text
    assert not championship.stages.exists()
    for _ in range(2):
        page = desk.post(address, form | {"qualifiers": 1}, follow=True)
    stage = championship.stages.get()
    assert (stage.qualifiers, list(stage.deadlines)) == (1, [1, 2, 3, 4])
    assert "Tour 1 : 0 équipe sur 7 a validé" in text_of(page)
    desk.post(at("calendar", championship, 1), form | {"round_1": ""})
    assert [game.deadline for game in championship.games()] == [None, None]


def test_the_public_sees_standings_only_once_released():
    championship = contest.launched(5)
    desk, visitor = desk_of(championship), Client()
    for number in (1, 2):
        desk.post(at("close", championship, 1, number))
    assert "IPG après le tour 2" in text_of(desk.get(at("desk", championship)))
    assert "IPG après" not in text_of(visitor.get(at("public", championship)))
    assert visitor.get(at("group", championship, 1, 1)).status_code == 404
    desk.post(at("release", championship, 1, 1))
    assert "IPG après le tour 1" in text_of(visitor.get(at("public", championship)))
    page = visitor.get(at("group", championship, 1, 1))
    assert "Classement après le tour 1" in text_of(page) and page.text.count("privé") == 4


def test_no_page_gives_a_secret_or_a_pupil_away_before_its_time():
    championship = contest.new_championship(5)
    desk, visitor = desk_of(championship), Client()

    def seen(public, organisers):
        pages = [visitor.get(at(name, championship, *more)) for name, *more in public]
        assert not any("Élève" in page.text or championship.code in page.text for page in pages)
        pages += [desk.get(at(name, championship, *more)) for name, *more in organisers]
        return " ".join(page.text for page in pages)

    public = [["public"], ["fairness"], ["draws"], ["audit"]]
    seeds = [draw.draw_seed(championship.draw_secret, stage) for stage in range(4)]
    text = seen(public, [["desk"], ["entries"]])
    assert seeds[0] in text and draw.fingerprint(championship.games_seed) in text
    assert seeds[1] not in text and championship.games_seed not in text

    contest.launch_next(championship)
    contest.play_stage(championship)
    text = seen(public, [["desk"], ["launch", 2], ["desk_group", 1, 1]])
    hidden = (seeds[2], championship.games_seed, championship.games().first().secret_seed)
    assert seeds[1] in text and not any(secret in text for secret in hidden)

    contest.play_to_the_podium(championship)
    text = seen([*public, ["group", 1, 1]], [["desk"], ["entries"]])
    assert championship.games_seed in text and seeds[2] in text and seeds[3] not in text


def test_certificates_come_with_the_podium():
    championship = contest.new_championship(2)
    for captain in championship.captains:
        contest.new_teammate(captain, "Sam <N’Diaye>")
    contest.launch_next(championship)
    browsers = {each.entry: contest.member_browser(each) for each in championship.captains}
    early = browsers[championship.captains[0].entry].get(at("certificate", championship))
    assert "quand le podium sera proclamé" in text_of(early)
    first, second = (row.entry for row in contest.play_to_the_podium(championship).podium)

    def pages(response):
        return [page.extract_text() for page in PdfReader(BytesIO(response.content)).pages]

    (own,) = pages(download(browsers[first], at("certificate", championship)))
    assert "Premier prix" in own and first.name in own and "Sam" not in own
    _, sam = pages(download(desk_of(championship), at("certificates", championship, second.pk)))
    assert "Deuxième prix" in sam and "Sam <N’Diaye>" in sam

    Team.objects.filter(name=first.name).update(chosen_emblem="owl", chosen_colour="green")
    (own,) = PdfReader(
        BytesIO(download(browsers[first], at("certificate", championship)).content)
    ).pages
    fills = [operands for operands, operator in own.get_contents().operations if operator == b"rg"]
    assert COLOURS["green"] in {
        "#" + "".join(f"{round(part * 255):02x}" for part in fill) for fill in fills
    }


def test_the_organiser_renames_and_withdraws_and_renews_a_code():
    championship = contest.new_championship(3)
    desk, member = desk_of(championship), championship.captains[0]
    address = at("entry", championship, member.entry_id)
    assert "s’appelle déjà" in text_of(desk.post(address, {"name": "équipe 1"}))
    assert "Lynx" in text_of(desk.post(address, {"name": "Lynx"}, follow=True))
    member.code = desk.post(at("reissue", championship, member.pk)).context["code"]
    contest.launch_next(championship)
    desk.post(at("withdraw", championship, member.entry_id))
    page = contest.member_browser(member).get(at("team", championship))
    assert "a retiré votre équipe" in text_of(page)
    assert "Lynx retirée" in text_of(Client().get(at("public", championship)))


def test_a_poll_is_one_query_and_tells_of_a_close(django_assert_num_queries):
    championship, visitor = contest.launched(2), Client()
    version = visitor.get(at("public", championship)).context["version"]
    with django_assert_num_queries(1):
        assert "HX-Trigger" not in visitor.get(at("pulse", championship, version=version))
    close_stage_round(championship.pk, 1, 1)
    assert "HX-Trigger" in visitor.get(at("pulse", championship, version=version))


def test_queries_do_not_grow_with_the_teams():
    def queries(teams):
        championship = contest.launched(teams)
        close_stage_round(championship.pk, 1, 1)
        desk, member = desk_of(championship), contest.member_browser(championship.captains[0])
        visits = [(desk, "desk"), (desk, "entries"), (member, "public"), (member, "team")]
        with CaptureQueriesContext(connection) as captured:
            for browser, name in visits:
                assert browser.get(at(name, championship)).status_code == 200
        return len(captured)

    assert queries(5) == queries(13)


def test_the_calendar_shows_a_saved_deadline_in_local_time_and_so_does_the_desk():
    championship = contest.launched(4)
    browser, address = desk_of(championship), at("calendar", championship, 1)
    form = inputs_of(browser.get(address))
    first = next(name for name in form if name not in ("csrfmiddlewaretoken", DRAWN_IN))
    desk = browser.post(address, form | {first: "2099-03-02T09:05"}, follow=True)
    assert "il se clôt le 2 mars à 9h05." in text_of(desk)
    assert inputs_of(browser.get(address))[first] == "2099-03-02T09:05"
