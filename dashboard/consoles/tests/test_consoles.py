from datetime import timedelta
from io import BytesIO

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pypdf import PdfReader

from arena.games.teaching import invite_co_teacher
from arena.models import Game
from arena.tests import classroom
from arena.tests.classroom import inputs_of, staff_browser, text_of
from common.jobs.tests.waiting import download
from competition.championship.tests import contest
from dashboard.consoles.usage import Usage, last_year, usage_by_institution, usage_by_member
from licensing.credentials import create_account
from licensing.models import Invitation, User
from licensing.roles import Role, is_proven
from licensing.tests.school import (
    PASSWORD,
    general_admin,
    invited,
    is_signed_in,
    licensed,
    link_in,
    new_member,
    new_school,
    signed_in,
)

pytestmark = pytest.mark.django_db

TERMS = {"starts_on": "2030-09-01", "ends_on": "31/08/2031", "amount_cents": "1 200,50 €"}
NEWCOMER = {"name": "M. Roy", "password": PASSWORD}


@pytest.fixture
def school():
    return new_school()


@pytest.fixture
def top(settings):
    return staff_browser(general_admin(settings))


@pytest.fixture
def head(school):
    return new_member(school, Role.ADMIN, "M. Bernard")


def test_a_licence_is_recorded_as_typed_and_its_renewal_is_offered(school, top):
    address = f"/admin/etablissements/{school.pk}/licence"
    top.post(address, TERMS)
    licence = school.licences.get()
    assert (str(licence.ends_on), licence.amount_cents) == ("2031-08-31", 120_050)
    offered = inputs_of(top.get(address))
    assert (offered["starts_on"], offered["ends_on"]) == ("2031-09-01", "2032-08-31")
    amend = f"/admin/licences/{licence.pk}"
    top.post(amend, inputs_of(top.get(amend)) | {"teacher_cap": "4"})
    licence.refresh_from_db()
    assert (licence.teacher_cap, licence.amount_cents) == (4, 120_050)


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("ends_on", "2030-08-31", "précéder"),
        ("ends_on", "9999-12-31", "année"),
        ("starts_on", "2030-06-30", "chevauche"),
        ("teacher_cap", "-3", "au moins 1"),
        ("teacher_cap", "-99999999999999999999", "au moins 1"),
        ("amount_cents", "-5", "de 0 à"),
        ("amount_cents", "1.200", "ambigu"),
    ],
)
def test_bad_terms_get_a_message_at_their_field(school, top, field, typed, cause):
    address = f"/admin/etablissements/{school.pk}/licence"
    top.post(address, {"starts_on": "2029-09-01", "ends_on": "2030-06-30"})
    page = top.post(address, TERMS | {field: typed})
    assert cause in page.context["form"].errors[field][0]
    assert inputs_of(page)[field] == typed and school.licences.count() == 1


def test_the_console_lists_what_ends_soon_in_a_fixed_number_of_queries(school, top):
    licensed(school, last=10)
    classroom.new_game(new_member(school))
    with CaptureQueriesContext(connection) as few:
        top.get("/admin")
    count = len(few)
    for number in range(3):
        licensed(other := new_school(f"Lycée {number}"))
        new_member(other)
    with CaptureQueriesContext(connection) as many:
        page = top.get("/admin")
    assert [line.institution for line in page.context["ending"]] == [school]
    assert "Expirent bientôt" in text_of(page) and len(many) == count


def listed(browser, **query):
    return [line.institution.name for line in browser.get("/admin", query).context["lines"]]


def test_institutions_are_searched_and_paged_whatever_their_accents(top):
    names = ["École Émile-Zola", *(f"Lycée {number}" for number in range(10, 32))]
    schools = [new_school(name) for name in reversed(names)]
    assert listed(top) == listed(top, page="x") == names[:20]
    assert listed(top, page=2) == listed(top, page=99) == names[20:]
    assert listed(top, nom="ZOLA emile") == names[:1]
    assert "?nom=lycee&amp;page=2" in top.get("/admin", {"nom": "lycee"}).text
    address = f"/admin/etablissements/{schools[0].pk}/modifier"
    top.post(address, {"name": "Sacré-Cœur", "time_zone": "Indian/Reunion"})
    assert listed(top, nom="coeur") == ["Sacré-Cœur"]
    assert '"Indian/Reunion" selected>La Réunion' in top.get(address).text


def test_staff_are_searched_and_paged_whatever_their_accents():
    school = new_school()
    names = ["Émilie Roy", *(f"M. Blanc {number}" for number in range(10, 32))]
    people = [classroom.new_teacher(n, institution=school, is_org_admin=True) for n in names[::-1]]

    def shown(**query):
        page = staff_browser(people[0]).get("/org/personnel", query)
        return [member.name for member, _ in page.context["members"]]

    assert shown() == names[:20]
    assert shown(page=2) == names[20:]
    assert shown(nom="ROY emilie") == names[:1]
    assert shown(nom="Noir") == []


def test_institutions_are_counted_and_filtered_by_the_state_of_their_licence(top):
    periods = {
        "Ending": [(-400, -100), (-30, 60)],
        "Expired": [(-400, -200), (-100, -1), (5, 50)],
        "Free": [(1, 100)],
        "Gap": [(-30, 0), (2, 300)],
        "Renewed": [(-30, 10), (11, 300)],
        "Running": [(0, 61)],
    }
    for name, licences in periods.items():
        school = new_school(name)
        for first, last in licences:
            licensed(school, first, last)
    assert listed(top, etat="en-cours") == ["Ending", "Gap", "Renewed", "Running"]
    assert listed(top, etat="a-renouveler") == ["Ending", "Gap"]
    assert (listed(top, etat="expiree"), listed(top, etat="libre")) == (["Expired"], ["Free"])
    totals = top.get("/admin").context
    assert [totals[key] for key in ("running", "to_renew", "expired")] == [4, 2, 1]


def test_a_providers_address_must_be_encrypted(school, top):
    details = {"issuer": "http://idp.lycee.example", "client_id": "a", "secret": "b"}
    page = top.post(f"/admin/etablissements/{school.pk}/connexion", details)
    assert "https" in page.context["form"].errors["issuer"][0]


def test_usage_counts_the_periods_games_pupils_and_rounds(school, head):
    teacher = new_member(school)
    game, old = classroom.new_game(teacher), classroom.new_game(teacher)
    Game.objects.filter(pk=old.pk).update(created_at=timezone.now() - timedelta(days=400))
    classroom.new_seat(classroom.new_game(), "Ailleurs")
    for name in ("Léa", "Sam", "Noé"):
        classroom.new_seat(game, name)
    classroom.close_rounds(game, 2)
    contest.launch_next(contest.new_championship(4, head))  # One group of four captains.
    year = last_year(school.today)
    assert dict(usage_by_member(school, *year)) == {teacher: Usage(1, 3, 2), head: Usage(1, 4, 0)}
    assert usage_by_institution(school.staff.all(), *year) == {school.pk: Usage(2, 7, 2)}
    pdf = PdfReader(BytesIO(download(staff_browser(head), "/org/releve.pdf").content))
    text = " ".join(pdf.pages[0].extract_text().split())
    assert "Lycée Colbert" in text and "Total 2 7 2" in text and "Léa" not in text


def send_invitation(head, email="roy@lycee.example"):
    return staff_browser(head).post("/org/personnel", {"email": email, "role": "teacher"})


def test_a_handed_invitation_works_once_and_proves_nothing(school, head, client):
    link = link_in(send_invitation(head).text)
    assert client.get("/join", {"code": link[-16:].lower()})["Location"] == link
    client.post(link, NEWCOMER)
    roy = school.staff.get(name="M. Roy")
    assert is_signed_in(client) and roy.is_managed and not is_proven(roy)
    assert "déjà servi" in Client().post(link, NEWCOMER).context["form"].errors["code"][0]
    assert "déjà partie" in send_invitation(head).context["form"].errors["email"][0]


def test_a_mailed_invitation_is_seen_by_its_addressee_alone(head, client, settings, mailoutbox):
    settings.EMAIL_HOST = "localhost"
    assert send_invitation(head).status_code == 302
    client.post(link_in(mailoutbox[0].body), NEWCOMER)
    assert is_proven(User.objects.get(email="roy@lycee.example"))


def test_a_replaced_cancelled_or_old_invitation_opens_nothing(school, head, client):
    replaced, cancelled = (link_in(send_invitation(head).text) for _ in range(2))
    staff_browser(head).post(f"/org/invitations/{school.invitations.last().pk}/annuler")
    old = invited(school)
    Invitation.objects.filter(pk=old.pk).update(expires_at=timezone.now())
    for link in (replaced, cancelled, f"/invitation?code={old.code}"):
        assert client.post(link, NEWCOMER).context["form"].errors["code"]
    assert list(school.staff.all()) == [head]


def test_the_general_admin_cancels_an_invitation_sent_to_the_wrong_address(school, top, client):
    wrong = invited(school, Role.ADMIN)
    address = f"/admin/invitations/{wrong.pk}/annuler"
    assert address in top.get(f"/admin/etablissements/{school.pk}").text
    top.post(address)
    assert client.post(f"/invitation?code={wrong.code}", NEWCOMER).context["form"].errors["code"]


def test_an_existing_account_needs_both_the_link_and_its_password(school, head, client):
    roy = create_account("roy@lycee.example", "M. Roy", PASSWORD)
    link = link_in(send_invitation(head).text)
    browser = signed_in(roy.email)
    assert "Colbert" not in text_of(browser.get("/accounts/"))
    for stranger in (client, staff_browser(classroom.new_teacher())):
        stranger.post(link, NEWCOMER | {"password": "le choix d’un intrus"})
    assert list(school.staff.all()) == [head] and not is_signed_in(client)
    browser.post(link)
    assert not school.staff.get(pk=roy.pk).is_managed
    reset = staff_browser(head).post(f"/org/personnel/{roy.pk}", {"action": "reset"})
    assert "ne pouvez pas réinitialiser" in text_of(reset)


def test_an_invitation_takes_nobody_from_another_institution(school, head):
    teacher = new_member(other := new_school("Lycée Turgot"))
    link = link_in(send_invitation(head, teacher.email).text)
    assert "appartient déjà" in text_of(staff_browser(teacher).post(link))
    assert other.staff.get() == teacher


def test_a_leavers_games_classes_and_championships_go_to_a_colleague(school, head):
    leaver, heir = new_member(school), new_member(school, name="M. Roy")
    game = classroom.new_game(leaver, class_name="BTS 1")
    classroom.new_game(heir, class_name="BTS 1").co_teachers.add(leaver)
    invite_co_teacher(game.pk)
    championship = contest.new_championship(0, leaver)
    admin, address = staff_browser(head), f"/org/personnel/{leaver.pk}"
    for nobody in ("", classroom.new_teacher().pk):
        page = admin.post(address, {"action": "remove", "successor": nobody})
        assert page.context["leaving_form"].errors["successor"]
    admin.post(address, {"action": "remove", "successor": heir.pk})
    console = classroom.url("teacher:game", game)
    assert staff_browser(heir).get(console).status_code == 200
    assert staff_browser(leaver).get(console).status_code == 404
    assert not leaver.shared_games.exists() and not Game.objects.get(pk=game.pk).invitation
    assert {each.name for each in heir.classes.all()} == {"BTS 1", "BTS 1 (2)"}
    assert heir.championships.get() == championship and leaver not in school.staff.all()


@pytest.mark.parametrize("change", [{"action": "remove"}, {"action": "role", "role": "teacher"}])
def test_the_last_admin_stays(head, change):
    page = staff_browser(head).post(f"/org/personnel/{head.pk}", change)
    assert "Il faut un administrateur" in text_of(page)


def test_a_teacher_is_warned_before_and_after_the_end(school):
    teacher, licence = staff_browser(new_member(school)), licensed(school, last=300)
    assert "licence" not in text_of(teacher.get("/teacher"))
    for days, words in ((5, "prend fin le"), (-1, "a pris fin le")):
        licence.ends_on = school.today + timedelta(days=days)
        licence.save()
        assert words in text_of(teacher.get("/teacher"))
