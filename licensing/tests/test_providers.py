from datetime import timedelta

import pytest
import requests
from allauth.mfa.totp.internal.auth import TOTP
from django.test import Client
from django.utils import timezone

from arena.tests.classroom import text_of
from licensing.invitations import invite
from licensing.models import User
from licensing.roles import Role, is_proven
from licensing.staff import remove_member
from licensing.tests.provider import CLIENT_ID, SECRET, running_provider
from licensing.tests.school import (
    PASSWORD,
    general_admin,
    invited,
    is_signed_in,
    licensed,
    new_member,
    new_school,
    signed_in,
)
from licensing.web.provider_adapter import Provider, set_provider

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def provider():
    with running_provider() as running:
        yield running


@pytest.fixture
def school(provider):
    school = new_school()
    set_provider(school.pk, Provider(provider.issuer, CLIENT_ID, SECRET), None)
    return school


@pytest.fixture
def arrive(provider, school):
    """Goes to the provider and back. The browser keeps the last `page`."""

    def arrive(email, browser=None, code=None, **claims):
        provider.claims = {"sub": "42", "email": email, "email_verified": True} | claims
        query = {"process": "connect"} if browser else {}
        query |= {"invitation": code} if code else {}
        browser = browser or Client()
        there = browser.get(f"/accounts/oidc/{school.pk}/login/", query)["Location"]
        back = requests.get(there, allow_redirects=False, timeout=30).headers["Location"]
        browser.page = browser.get(back)
        return browser

    return arrive


def proven_member(school):
    member = new_member(school)
    member.emailaddress_set.update(verified=True)
    return member


def test_a_proven_address_matches_and_the_identity_then_suffices(school, arrive):
    assert is_signed_in(arrive(proven_member(school).email.upper()))
    assert is_signed_in(arrive("renamed@lycee.example"))
    assert not is_signed_in(arrive("renamed@lycee.example", sub="43"))


def test_an_address_must_be_proven_on_both_sides(school, arrive):
    assert not is_signed_in(arrive(new_member(school).email))
    assert not is_signed_in(arrive(proven_member(school).email, email_verified=False))
    assert not is_signed_in(arrive(invited(school).email, email_verified=False))


def test_a_provider_opens_no_account_outside_its_staff(school, arrive, settings):
    admin = general_admin(settings)
    User.objects.filter(pk=admin.pk).update(institution=school)
    elsewhere = new_school("Lycée Turgot")
    strangers = [admin, proven_member(elsewhere), invited(elsewhere)]
    count = User.objects.count()
    for email in [*(each.email for each in strangers), "eleve@lycee.example"]:
        browser = arrive(email)
        assert "Connexion refusée" in text_of(browser.page) and not is_signed_in(browser)
    assert User.objects.count() == count


def test_an_invited_teacher_needs_no_password_but_needs_a_seat(school, arrive):
    licensed(school, cap=1)
    first, second = invited(school), invited(school)
    browser = arrive(first.email, name="Anne Roy")
    user = school.staff.get()
    assert is_signed_in(browser) and user.name == "Anne Roy"
    assert not user.has_usable_password() and not is_proven(user)
    assert "aucune place" in text_of(arrive(second.email, sub="43").page)


@pytest.mark.parametrize("was_mailed", [True, False])
def test_an_invitations_link_stands_for_an_address_that_the_provider_does_not_verify(
    school, arrive, was_mailed
):
    invite(school.pk, "anne@lycee.example", Role.TEACHER, "CODE", None)
    school.invitations.update(was_mailed=was_mailed)
    assert "ouvrez son lien" in text_of(arrive("anne@lycee.example", email_verified=None).page)
    assert is_signed_in(arrive("Anne@Lycee.example", code="CODE", email_verified=None))
    assert is_proven(school.staff.get()) == was_mailed
    assert is_signed_in(arrive("anne@lycee.example", email_verified=None))


def test_an_invitations_link_serves_only_the_person_that_it_names(school, arrive):
    invite(school.pk, "anne@lycee.example", Role.TEACHER, "CODE", None)
    assert "reconnu comme eleve@" in text_of(arrive("eleve@lycee.example", code="CODE").page)
    assert "sans adresse" in text_of(arrive(None, code="CODE").page)
    assert not school.staff.exists()
    assert is_signed_in(arrive(None, code="CODE", preferred_username="anne@lycee.example"))


def test_only_a_usable_invitation_of_that_institution_leads_to_its_provider(school, client):
    invite(new_school("Lycée Turgot").pk, "anne@lycee.example", Role.TEACHER, "OTHER", None)
    invite(school.pk, "anne@lycee.example", Role.TEACHER, "OLD", None)
    school.invitations.update(expires_at=timezone.now())
    address = f"/accounts/oidc/{school.pk}/login/?invitation="
    assert client.get(address + "OTHER").status_code == 404
    assert "a expiré" in text_of(client.get(address + "OLD"))
    assert "Aucune invitation" in text_of(client.get(address + "WRONG"))


def test_with_no_password_only_a_fresh_sign_in_changes_settings(school, arrive):
    browser = arrive(invited(school).email)
    assert browser.get("/accounts/password/set/").status_code == 200
    school.staff.update(last_login=timezone.now() - timedelta(minutes=6))
    assert "reconnectez-vous" in text_of(browser.get("/accounts/password/set/"))


def test_a_member_links_their_own_account_until_they_leave(school, arrive):
    member = new_member(school)
    browser = signed_in(member.email)
    browser.post("/accounts/reauthenticate/", {"password": PASSWORD})
    arrive("other@ac-paris.example", browser)
    assert is_signed_in(arrive("other@ac-paris.example"))
    remove_member(member, None, new_member(school, Role.ADMIN))
    assert not is_signed_in(arrive("other@ac-paris.example"))


def test_the_second_factor_is_still_asked_for(school, arrive):
    member = proven_member(school)
    TOTP.activate(member, "A" * 32)
    browser = arrive(member.email)
    assert browser.page["Location"] == "/accounts/2fa/authenticate/" and not is_signed_in(browser)


def test_another_issuer_inherits_no_link(school, arrive, provider):
    arrive(proven_member(school).email)
    for issuer in (f"{provider.issuer}/other", provider.issuer):
        set_provider(school.pk, Provider(issuer, CLIENT_ID, SECRET), None)
    assert not is_signed_in(arrive("renamed@lycee.example"))


def test_a_faulty_provider_gets_a_plain_page(school, arrive, provider, client):
    email = proven_member(school).email
    assert "n’a pas abouti" in text_of(arrive(email, aud="another client").page)
    set_provider(school.pk, Provider(provider.issuer, CLIENT_ID, "wrong"), None)
    assert "n’a pas abouti" in text_of(arrive(email).page)
    set_provider(school.pk, Provider(f"{provider.issuer}/nothing", CLIENT_ID, SECRET), None)
    assert "n’a pas abouti" in text_of(client.get(f"/accounts/oidc/{school.pk}/login/"))
    assert client.get("/accounts/oidc/0/login/").status_code == 404
