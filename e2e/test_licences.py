"""A licence from its sale to its expiry, and a teacher's account."""

import time
from datetime import date, timedelta

import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from playwright.sync_api import expect
from pypdf import PdfReader

from e2e.people import PASSWORD
from licensing.tests.provider import CLIENT_ID, SECRET, running_provider

ADMIN = "admin@arena.example"


@pytest.fixture(scope="module")
def admin_password(server):
    return server.command("prove_admin", ADMIN).stdout.split()[-1]


def sign_in(someone, email, password):
    someone.page.goto("/accounts/login/")
    someone.fill("Adresse e-mail", email)
    someone.fill("Mot de passe", password)
    someone.press("Se connecter")


def add_institution(admin, admin_password, name):
    sign_in(admin, ADMIN, admin_password)
    admin.follow("Ajouter un établissement")
    admin.fill("Nom de l’établissement", name)
    admin.press("Enregistrer")


def invite(admin, email, role):
    admin.fill("Adresse e-mail", email)
    admin.choose("Rôle", role)
    admin.press("Inviter")
    link = admin.page.get_by_label("Lien à transmettre").input_value()
    admin.follow("C’est transmis")
    return link


def accept(newcomer, link, name):
    newcomer.page.goto(link)
    newcomer.fill("Votre nom", name)
    newcomer.fill("Mot de passe", PASSWORD)
    newcomer.press("Créer mon compte")


def download(someone, link):
    with someone.page.expect_download() as started:
        someone.follow(link)
    return started.value.path()


def day(offset):
    return str(date.today() + timedelta(days=offset))


def test_a_licence_expires_in_mid_game_and_the_class_finishes(person, admin_password):
    admin, head, teacher, lea = person(), person(phone=True), person(), person()
    add_institution(admin, admin_password, "Lycée Colbert")
    admin.follow("Enregistrer une licence")
    admin.fill("Premier jour", day(-300))
    admin.fill("Dernier jour", day(30))
    admin.fill("Plafond", "-1")
    admin.fill("Montant", "1 200,50 €")
    admin.fill("Devis", "BC-2027-014")
    admin.press("Enregistrer")
    expect(admin.page.get_by_label("Plafond")).to_have_attribute("aria-invalid", "true")
    admin.fill("Plafond", "2")
    admin.press("Enregistrer")
    accept(head, invite(admin, "direction@colbert.example", "admin"), "M. Bernard")
    admin.check("admin-institution")

    head.tab("Personnel")
    accept(teacher, invite(head, "durand@colbert.example", "teacher"), "Mme Durand")
    head.page.reload()
    head.check("org-staff")
    head.tab("Licence et usage")
    for fact in ("Expire bientôt", "1 sur 2", "1 200,50 €", "BC-2027-014"):
        head.sees(fact)
    head.check("org")

    code = teacher.create_game("BTS CG 1", teams=2)
    lea.join(code, "Léa Martin")
    teacher.page.reload()
    teacher.press("Clore le tour 1")
    teacher.follow("Piloter le tour 2")

    admin.follow("Corriger")
    admin.fill("Dernier jour", day(-2))
    admin.press("Enregistrer")
    admin.sees("Expirée")
    admin.tab("Établissements")
    admin.check("admin")

    for number in range(2, 7):
        teacher.press(f"Clore le tour {number}")
        if number < 6:
            teacher.follow(f"Piloter le tour {number + 1}")
    teacher.sees("Classement final")
    teacher.tab("Notes")
    marks = download(teacher, "CSV pour Excel").read_text(encoding="utf-8-sig")
    assert "Note sur 20" in marks and "Léa Martin" in marks

    teacher.follow("Mes parties")
    teacher.follow("Créer une partie")
    teacher.fill("Nom de la partie", "Une de trop")
    teacher.press("Créer la partie")
    expect(teacher.page.get_by_role("main").get_by_role("alert")).to_contain_text(
        "La licence de votre établissement a pris fin"
    )
    head.page.reload()
    head.sees("Expirée")
    statement = PdfReader(download(head, "Relevé des douze derniers mois")).pages[0]
    assert "Total 1 1 6" in " ".join(statement.extract_text().split())


def authenticator_code(secret):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30))


def test_a_teacher_comes_in_through_their_provider_and_adds_a_second_factor(person, admin_password):
    admin, teacher = person(), person(phone=True)
    add_institution(admin, admin_password, "Lycée Turgot")
    invite(admin, "roy@turgot.example", "teacher")
    with running_provider() as provider:
        provider.claims = {"sub": "7", "email": "roy@turgot.example", "email_verified": True}
        admin.follow("OpenID Connect")
        admin.fill("Adresse de l’émetteur", provider.issuer)
        admin.fill("Identifiant du client", CLIENT_ID)
        admin.fill("Secret du client", SECRET)
        admin.press("Enregistrer")

        def come_in():
            teacher.page.goto("/accounts/login/")
            teacher.follow("Passer par mon établissement")
            teacher.follow("Lycée Turgot")

        come_in()
        teacher.sees("Mes parties")
        teacher.menu("Mon compte")
        teacher.check("account")
        teacher.follow("Régler la double authentification")
        teacher.follow("Activer")
        teacher.check("second-factor")
        teacher.fill("Code", authenticator_code(teacher.page.locator("#secret").inner_text()))
        teacher.press("Activer")
        spare = teacher.page.locator("main code").first.inner_text()
        teacher.menu("Se déconnecter")
        come_in()
    teacher.fill("Code", spare)
    teacher.press("Se connecter")
    teacher.sees("Mes parties")
    # Going to the provider is the one time that a page may leave for another origin.
    teacher.errors[:] = [each for each in teacher.errors if provider.issuer not in each]
    teacher.follow("Données personnelles")
    teacher.check("privacy")
