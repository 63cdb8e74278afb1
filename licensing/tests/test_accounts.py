import socket
from io import StringIO

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import TOTP
from allauth.socialaccount.models import SocialAccount
from django.core.management import CommandError, call_command

from arena.tests.classroom import new_game, staff_browser, text_of
from licensing.credentials import create_account
from licensing.models import User
from licensing.reset_links import handed_path, mailed_path, may_reset
from licensing.roles import Role, is_proven
from licensing.tests.school import (
    ADMIN_EMAIL,
    PASSWORD,
    choose_password,
    general_admin,
    is_signed_in,
    link_in,
    new_member,
    new_school,
    signed_in,
)

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "une tout autre phrase"
FORGOTTEN = "/accounts/password/reset/"


@pytest.fixture
def outbox(settings, mailoutbox):
    settings.EMAIL_HOST = "localhost"
    return mailoutbox


@pytest.fixture
def squatter(client, settings):
    """Signed up with the admin's address, and dug in."""
    settings.ADMIN_EMAILS = [ADMIN_EMAIL]
    details = {"name": "X", "email": ADMIN_EMAIL.upper(), "password1": PASSWORD}
    client.post("/accounts/signup/", details)
    user = User.objects.get(email=ADMIN_EMAIL)
    TOTP.activate(user, "A" * 32)
    SocialAccount.objects.create(user=user, provider="1", uid="squatter")
    assert is_signed_in(client) and client.get("/admin").status_code == 403
    return client


def printed_password(*command):
    call_command(*command, stdout=(out := StringIO()))
    return out.getvalue().split()[-1]


def prove_on_the_server(client, outbox):
    return printed_password("prove_admin", ADMIN_EMAIL)


def prove_by_mail(client, outbox):
    client.post(FORGOTTEN, {"email": ADMIN_EMAIL})
    choose_password(link_in(outbox[0].body), NEW_PASSWORD)
    return NEW_PASSWORD


@pytest.mark.parametrize("prove", [prove_on_the_server, prove_by_mail])
def test_proving_the_admins_address_leaves_a_squatter_nothing(squatter, outbox, prove):
    password = prove(squatter, outbox)
    assert not is_signed_in(squatter) and not is_signed_in(signed_in(ADMIN_EMAIL))
    assert not Authenticator.objects.exists() and not SocialAccount.objects.exists()
    assert signed_in(ADMIN_EMAIL, password).get("/admin").status_code == 200


def test_the_server_creates_the_admins_account_but_for_a_listed_address_only(settings):
    with pytest.raises(CommandError, match="ADMIN_EMAILS"):
        call_command("prove_admin", ADMIN_EMAIL)
    settings.ADMIN_EMAILS = [ADMIN_EMAIL]
    admin = signed_in(ADMIN_EMAIL, printed_password("prove_admin", ADMIN_EMAIL))
    assert admin.get("/admin").status_code == 200
    settings.ADMIN_EMAILS = []
    assert admin.get("/admin").status_code == 403


def test_a_proof_does_not_follow_a_change_of_address(settings):
    settings.ADMIN_EMAILS = [ADMIN_EMAIL]
    user = create_account("x@lycee.example", "X", PASSWORD, is_proven=True)
    browser, old_link = signed_in(user.email), mailed_path(user)
    browser.post("/accounts/reauthenticate/", {"password": PASSWORD})
    browser.post("/accounts/details/", {"name": "X", "email": ADMIN_EMAIL})
    user.refresh_from_db()
    assert user.email == ADMIN_EMAIL and browser.get("/admin").status_code == 403
    assert "n’est plus valable" in text_of(browser.get(old_link, follow=True))


def test_an_address_in_use_is_refused_at_its_field():
    taken, user = (create_account(f"{name}@lycee.example", name, PASSWORD) for name in "ab")
    browser = signed_in(user.email)
    browser.post("/accounts/reauthenticate/", {"password": PASSWORD})
    page = browser.post("/accounts/details/", {"name": "B", "email": taken.email.upper()})
    assert "déjà" in page.context["form"].errors["email"][0]


def test_a_mailed_link_works_once_and_keeps_a_proven_accounts_second_factor(client, outbox):
    user = create_account("a@lycee.example", "A", PASSWORD, is_proven=True)
    TOTP.activate(user, "A" * 32)
    client.post(FORGOTTEN, {"email": "A@Lycee.example"})
    link = link_in(outbox[0].body)
    assert choose_password(link, "1234").context["form"].errors["password"]
    choose_password(link, NEW_PASSWORD)
    choose_password(link, "encore une autre phrase")
    user.refresh_from_db()
    assert user.check_password(NEW_PASSWORD)
    assert not is_signed_in(signed_in(user.email, NEW_PASSWORD))  # It still asks for a code.


def test_asking_for_links_tells_nothing_and_is_bounded(client, outbox):
    create_account("a@lycee.example", "A", PASSWORD)
    assert "Si un compte" in text_of(client.post(FORGOTTEN, {"email": "nobody@lycee.example"}))
    pages = [client.post(FORGOTTEN, {"email": "a@lycee.example"}) for _ in range(6)]
    assert len(outbox) == 5 and "Réessayez dans 60 minutes" in text_of(pages[-1])


def test_no_page_pretends_to_send_mail(client, settings, mailoutbox):
    user = create_account("a@lycee.example", "A", PASSWORD)
    assert "n’envoie pas d’e-mail" in text_of(client.post(FORGOTTEN, {"email": user.email}))
    assert "Prouver" not in text_of(staff_browser(user).get("/accounts/")) and not mailoutbox
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        assert "n’a pas pu partir" in text_of(client.post(FORGOTTEN, {"email": user.email}))


def test_the_server_resets_any_account():
    user = create_account("a@lycee.example", "A", PASSWORD)
    TOTP.activate(user, "A" * 32)
    assert is_signed_in(signed_in(user.email, printed_password("reset_password", user.email)))
    with pytest.raises(CommandError, match="Aucun compte"):
        call_command("reset_password", "nobody@lycee.example")


def test_an_institutions_admin_resets_only_the_accounts_that_it_created(settings):
    school, top = new_school(), general_admin(settings)
    admin, created = new_member(school, Role.ADMIN), new_member(school)
    joined = User.objects.create(email="own@lycee.example", institution=school)
    top.institution, top.is_managed = school, True
    assert may_reset(admin, created) and may_reset(top, joined)
    for account in (joined, top, admin, new_member(new_school("Lycée Turgot"))):
        assert not may_reset(admin, account)
    assert not may_reset(created, admin)


def test_a_handed_link_removes_the_second_factor_and_proves_nothing():
    school = new_school()
    admin, teacher = new_member(school, Role.ADMIN), new_member(school)
    teacher.emailaddress_set.update(verified=True)
    TOTP.activate(teacher, "A" * 32)
    link = handed_path(admin, teacher)
    assert choose_password(link.replace("handed", "mailed"), NEW_PASSWORD).status_code == 200
    choose_password(link, NEW_PASSWORD)
    assert is_signed_in(signed_in(teacher.email, NEW_PASSWORD)) and not is_proven(teacher)


def test_a_handed_link_lapses_when_the_teacher_leaves():
    school = new_school()
    admin, teacher = new_member(school, Role.ADMIN), new_member(school)
    link = handed_path(admin, teacher)
    staff_browser(admin).post(f"/org/personnel/{teacher.pk}", {"action": "remove"})
    choose_password(link, NEW_PASSWORD)
    assert is_signed_in(signed_in(teacher.email))


def test_whoever_proves_an_address_takes_it_from_the_institution_that_claimed_it():
    school = new_school()
    admin, claimed = new_member(school, Role.ADMIN), new_member(school)
    choose_password(mailed_path(claimed), NEW_PASSWORD)
    claimed.refresh_from_db()
    assert not may_reset(admin, claimed)


def test_an_account_is_deleted_once_it_holds_no_game():
    user = create_account("a@lycee.example", "A", PASSWORD)
    game, browser = new_game(user), signed_in(user.email)
    browser.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "Supprimez d’abord" in text_of(browser.post("/accounts/delete/"))
    game.delete()
    browser.post("/accounts/delete/")
    assert not User.objects.exists()
