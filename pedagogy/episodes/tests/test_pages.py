import io
import re

import pytest
from allauth.account.models import EmailAddress
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from pypdf import PdfReader

from arena.games.identity.codes import spaced
from arena.tests import classroom
from common.jobs.tests.waiting import download
from common.throttle import Throttle
from pedagogy.episodes import library
from pedagogy.episodes.cohorts import create_cohort
from pedagogy.episodes.managers import enrol_manager
from pedagogy.episodes.models import Cohort, Manager
from pedagogy.episodes.plays import play_episode, start_play
from pedagogy.episodes.simulator import Simulator
from pedagogy.episodes.tests.players import KEY, RASH, WISE, browser_of
from pedagogy.episodes.web import arrival

pytestmark = pytest.mark.django_db
EPISODE = f"/episodes/{KEY}"


def hidden(name, response):
    return {name: re.search(rf'name="{name}" value="(\w+)"', response.text)[1]}


@pytest.fixture
def space():
    manager, code = enrol_manager(create_cohort("Ateliers Morel").cohort)
    return manager, browser_of(code)


@pytest.fixture
def admin(settings):
    user = classroom.new_teacher()
    settings.ADMIN_EMAILS = [user.email]
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    return classroom.staff_browser(user)


def test_an_invitation_says_what_the_animator_sees_and_a_double_tap_enrols_once(client):
    links = create_cohort("Ateliers Morel")
    welcome = client.get(links.invitation)
    assert "Ce que voit l’animateur" in welcome.text
    assert not Manager.objects.exists()
    Client().post(links.invitation, hidden("token", welcome))
    home = client.post(links.invitation, hidden("token", welcome), follow=True)
    assert "Notez votre code personnel" in home.text
    assert client.get(links.invitation)["Location"] == "/episodes"
    assert links.cohort.managers.count() == 1


def test_visitors_cannot_open_spaces_without_bound(monkeypatch):
    limit = Throttle("manager", 2, arrival.ARRIVALS_ALONE.window)
    monkeypatch.setattr(arrival, "ARRIVALS_OF_AN_ADDRESS", limit)
    statuses = [Client().post("/episodes", {"token": digit * 32}).status_code for digit in "123"]
    assert (statuses, Manager.objects.count()) == ([302, 302, 429], 2)


def test_a_play_resumes_on_another_device_with_the_code(client):
    manager, code = enrol_manager(None)
    play_episode(manager, KEY, WISE[:2], seed=1)
    assert client.get("/join", {"code": code})["Location"] == "/join"
    assert client.get(EPISODE)["Location"] == "/join"
    client.post("/join", {"code": spaced(code).lower()})
    assert "décision 3 sur 6" in client.get(EPISODE).text
    client.post(reverse("leave"))
    assert client.get(EPISODE)["Location"] == "/join"


@pytest.mark.parametrize("key", library.episodes())
def test_an_episode_is_played_from_its_opening_to_its_review(space, key):
    _, client = space
    assert "Prendre mon poste" in client.get(f"/episodes/{key}").text
    page = client.post(f"/episodes/{key}", follow=True)
    for decision in library.episodes()[key].decisions:
        assert not any(each.text in page.text for each in decision.sources)
        assert not any(each.review in page.text for each in decision.options.values())
        address = re.search(r'action="(/episodes/partie/\d+/\d)"', page.text)[1]
        page = client.post(address, {"choice": decision.cautious}, follow=True)
    assert page.text.count("Votre choix</span>") == 6
    assert page.text.count("<dt>Mauvais cas</dt>") >= 18


def test_a_source_opens_in_place_or_by_a_reload(space):
    manager, client = space
    play = start_play(manager, KEY)
    first, second, _ = play.episode.decisions[0].sources
    swap = client.post(reverse("episodes:consult", args=[play.pk, 0, 0]), HTTP_HX_REQUEST="true")
    assert first.text in swap.text
    assert "<html" not in swap.text
    page = client.post(reverse("episodes:consult", args=[play.pk, 0, 1]), follow=True)
    assert second.text in page.text
    assert "Reste 7\u00a0h sur 10" in page.text


def test_a_missing_choice_gets_a_message(space):
    manager, client = space
    address = reverse("episodes:decide", args=[start_play(manager, KEY).pk, 0])
    assert "Choisissez l’une des options" in client.post(address, follow=True).text


def test_the_review_waits_for_the_end_and_is_its_managers_alone(space):
    manager, client = space
    play = play_episode(manager, KEY, WISE[:5], seed=1)
    assert client.get(reverse("episodes:review", args=[play.pk]))["Location"] == EPISODE
    colleague = browser_of(enrol_manager(manager.cohort).code)
    for name, more in ("review", []), ("books", []), ("decide", [5]), ("consult", [5, 0]):
        address = reverse(f"episodes:{name}", args=[play.pk, *more])
        assert colleague.post(address, {"choice": "trust"}).status_code == 404


def test_a_finished_play_reads_without_the_engine(space, monkeypatch):
    manager, client = space
    play = play_episode(manager, KEY, WISE, seed=1)
    monkeypatch.setattr(Simulator, "setup", None)
    assert "Épisode réussi" in client.get(reverse("episodes:review", args=[play.pk])).text
    # 5,000 ceiling lights at 60 € and 1,000 custom pieces at 150 €.
    assert "450\u202f000\u00a0€" in client.get(reverse("episodes:books", args=[play.pk])).text


def test_only_a_first_play_counts_in_the_profile_and_its_pdf(space):
    manager, client = space
    assert "à la fin de votre premier épisode" in client.get(reverse("episodes:profile")).text
    play_episode(manager, KEY, RASH, seed=1)
    first = classroom.text_of(client.get(reverse("episodes:profile")))
    play_episode(manager, KEY, WISE, seed=1)
    assert classroom.text_of(client.get(reverse("episodes:profile"))) == first
    assert "0 choix solide sur 6" in client.get("/episodes").text
    pdf = PdfReader(io.BytesIO(download(client, reverse("episodes:profile_pdf")).content))
    text = " ".join(" ".join(page.extract_text() for page in pdf.pages).split())
    assert "Réviser son jugement" in text
    assert "Choix solides : 0 sur 6" in text


def test_a_manager_erases_their_space(space):
    manager, client = space
    start_play(manager, KEY)
    assert "ne changeront pas" in client.get(reverse("episodes:erase")).text
    assert "sont effacés" in client.post(reverse("episodes:erase"), follow=True).text
    assert not Manager.objects.exists()


def test_the_admin_sees_the_animators_link_once(admin):
    form = hidden("csrfmiddlewaretoken", admin.get("/admin/cohortes")) | {
        "name": " Ateliers  Morel "
    }
    link = re.search(r"/animation\?cle=\w+", admin.post("/admin/cohortes", form).text)[0]
    assert link in admin.post("/admin/cohortes", form).text  # A reload.
    assert "Ateliers Morel" in Client().get(link, follow=True).text
    listed, cohort = admin.get("/admin/cohortes").text, Cohort.objects.get()
    assert "?cle=" not in listed and cohort.invitation in listed

    assert "?cle=" in admin.post(reverse("cohorts:renew_link", args=[cohort.slug])).text
    assert Client().get(link).status_code == 404
    renewed = admin.post(reverse("cohorts:reinvite", args=[cohort.slug]), follow=True)
    assert cohort.invitation not in renewed.text


def test_erasing_a_cohort_erases_its_managers(admin, space):
    manager, _ = space
    start_play(manager, KEY)
    admin.post(reverse("cohorts:erase", args=[manager.cohort.slug]))
    assert not Manager.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_the_command_prints_two_links_that_work():
    printed = io.StringIO()
    call_command("create_cohort", "Morel", "https://arena.example/", stdout=printed)
    invitation, animator = re.findall(r"https://arena\.example(/\S+)", printed.getvalue())
    assert "Rejoindre la cohorte" in Client().get(invitation).text
    assert "Préparer le débriefing" in Client().get(animator, follow=True).text
    with pytest.raises(CommandError, match="de 1 à 80"):
        call_command("create_cohort", " ", "https://arena.example")
    with pytest.raises(CommandError, match="pas l’adresse d’un site"):
        call_command("create_cohort", "Morel", "arena")
    assert Cohort.objects.count() == 1
