"""Invitations, through a mail server and an OpenID Connect provider that others wrote."""

import re
import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
import requests
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from oidc_provider_mock import User, run_server_in_thread

from common.mail import send_letter
from common.refusals import RefusedError
from e2e.server import free_port, running_server
from e2e.test_licences import ADMIN, accept, add_institution

MAIL_HOST, MAIL_PORT = "127.0.0.2", free_port()  # Only 127.0.0.1 is spared STARTTLS.
SENDER, MAIL_PASSWORD = "arena@lycee.example", "a password for the mail server"
AUTHORITY = trustme.CA()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("accounts")
    AUTHORITY.cert_pem.write_to_path(folder / "authority.pem")
    with running_server(
        folder,
        "arena_accounts",
        ADMIN_EMAILS=ADMIN,
        EMAIL_HOST=MAIL_HOST,
        EMAIL_PORT=str(MAIL_PORT),
        EMAIL_HOST_USER=SENDER,
        EMAIL_HOST_PASSWORD=MAIL_PASSWORD,
        SSL_CERT_FILE=str(folder / "authority.pem"),
    ) as running:
        running.admin_password = running.command("prove_admin", ADMIN).stdout.split()[-1]
        yield running


@contextmanager
def mail_server(*, authority=AUTHORITY, name=MAIL_HOST, password=MAIL_PASSWORD):
    """With no authority, it offers no STARTTLS, and would take a password in the clear."""
    seen, context = SimpleNamespace(logins=[], letters=[]), None
    if authority:
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(name).configure_cert(context)

    def authenticate(smtp, session, envelope, mechanism, given):
        seen.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=seen.logins[-1] == (SENDER, password), handled=False)

    async def keep(smtp, session, envelope):
        seen.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    controller = Controller(
        SimpleNamespace(handle_DATA=keep),
        hostname=MAIL_HOST,
        port=MAIL_PORT,
        tls_context=context,
        require_starttls=bool(context),
        auth_required=bool(context),
        auth_require_tls=bool(context),
        authenticator=authenticate,
    )
    controller.start()
    try:
        yield seen
    finally:
        controller.stop()


def invite(admin, email, outcome="L’invitation est partie", **mail):
    with mail_server(**mail) as seen:
        admin.fill("Adresse e-mail", email)
        admin.choose("Rôle", "teacher")
        admin.press("Inviter")
        admin.sees(outcome)
    return seen


def link_in(letter):
    return re.search(r"http://\S+", letter.get_content())[0]


def test_an_invitation_is_mailed_over_starttls_with_a_password(server, person):
    admin, teacher = person(), person()
    add_institution(admin, server.admin_password, "Lycée Molière")
    seen = invite(admin, "roy@moliere.example")
    [letter] = seen.letters
    assert seen.logins == [(SENDER, MAIL_PASSWORD)]
    assert (letter["From"], letter["To"]) == (SENDER, "roy@moliere.example")
    assert "votre invitation" in letter["Subject"] and "Lycée Molière" in letter.get_content()
    accept(teacher, link_in(letter), "Mme Roy")
    teacher.sees("Mes parties")


def test_a_doubtful_mail_server_gets_no_password_and_the_admin_gets_the_link(server, person):
    admin = person()
    add_institution(admin, server.admin_password, "Lycée Racine")
    faults = {"authority": None}, {"authority": trustme.CA()}, {"name": "other.example"}
    for number, fault in enumerate([*faults, {"password": "changed"}]):
        seen = invite(admin, f"{number}@racine.example", "L’e-mail n’a pas pu partir", **fault)
        assert not seen.letters and bool(seen.logins) == (fault not in faults)
        assert "/invitation?code=" in admin.page.get_by_label("Lien à transmettre").input_value()
        admin.follow("C’est transmis")


def test_a_password_that_python_cannot_send_is_a_plain_refusal(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = MAIL_HOST, MAIL_PORT, False
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = SENDER, "lycée"
    with mail_server(authority=None), pytest.raises(RefusedError, match="n’a pas pu partir"):
        send_letter("roy@lycee.example", "essai", "503.html", {})


def test_an_invited_teacher_comes_in_through_a_provider_that_verifies_no_address(server, person):
    admin, teacher = person(), person(phone=True)
    add_institution(admin, server.admin_password, "Lycée Turgot")
    link = link_in(invite(admin, "roy@turgot.example").letters[0])
    people = [
        User(sub="teacher", claims={"email": "Roy@turgot.example", "name": "Anne Roy"}),
        User(sub="pupil", claims={"email": "lea@turgot.example", "name": "Léa Martin"}),
    ]
    with run_server_in_thread(require_client_registration=True, user_claims=people) as provider:
        issuer = f"http://127.0.0.1:{provider.server_port}"
        admin.follow("OpenID Connect")
        callback = re.search(r"http://\S+/callback/", admin.page.locator("main").inner_text())[0]
        asked = {"redirect_uris": [callback], "token_endpoint_auth_method": "client_secret_post"}
        client = requests.post(f"{issuer}/oauth2/clients", json=asked, timeout=30).json()
        admin.fill("Adresse de l’émetteur", issuer)
        admin.fill("Identifiant du client", client["client_id"])
        admin.fill("Secret du client", client["client_secret"])
        admin.press("Enregistrer")
        # The provider's page asks for a style sheet from the internet.
        teacher.page.route(re.compile("^https:"), lambda route: route.fulfill(body=""))

        def come_in(who, start=None):
            teacher.page.goto(start or "/accounts/login/")
            teacher.follow("Passer par mon établissement")
            if not start:
                teacher.follow("Lycée Turgot")
            teacher.press(who)

        come_in("teacher")
        teacher.sees("ouvrez son lien")
        come_in("pupil", link)
        teacher.sees("reconnu comme lea@turgot.example")
        teacher.check("provider-other-person")
        come_in("teacher", link)
        teacher.sees("Mes parties")
        teacher.menu("Se déconnecter")
        come_in("teacher")
        teacher.sees("Mes parties")
    admin.page.reload()
    admin.sees("Anne Roy")
    teacher.errors.clear()  # It left for another origin, and was twice refused.
