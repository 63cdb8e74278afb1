"""An admin creates a cohort, a manager plays on two devices, and the animator gets figures."""

import pytest
from playwright.sync_api import expect

from e2e.people import PASSWORD
from e2e.server import running_server

ADMIN = "admin@arena.example"
EPISODE = "guerre-des-prix"
CHOICES = ["Offrir 14", "Suspendre", "Répondre à 14", "Remplacer", "Refuser", "Répercuter"]
AN_ADMIN = f"""
from allauth.account.models import EmailAddress
from licensing.models import User
user = User(email="{ADMIN}", name="Admin")
user.set_password("{PASSWORD}")
user.save()
EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
"""
FOUR_COLLEAGUES = f"""
from pedagogy.episodes import managers, models, plays
cohort = models.Cohort.objects.get(name="Ateliers Morel")
for number in range(4):
    manager = managers.enrol_manager(cohort).manager
    plays.play_episode(manager, "{EPISODE}", [2, number, number, 2, 0, number], [(0, 1)])
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("episodes")
    with running_server(folder, "arena_episodes", ADMIN_EMAILS=ADMIN) as running:
        yield running
        assert "Traceback" not in running.log.read_text(), running.log.read_text()


def decide(manager, choice):
    manager.page.get_by_role("radio", name=choice).check()
    manager.press("Valider ma décision")


def test_a_cohort_is_created_and_an_episode_played(person, server):
    assert server.command("shell", "-c", AN_ADMIN).returncode == 0
    admin = person()
    admin.page.goto("/admin/cohortes")
    admin.fill("E-mail", ADMIN)
    admin.fill("Mot de passe", PASSWORD)
    admin.page.get_by_label("Mot de passe").first.press("Enter")
    admin.fill("Nom de la cohorte", "Ateliers Morel")
    admin.press("Créer la cohorte")
    invitation = admin.page.locator("#invitation").input_value()
    animator_link = admin.page.locator("#animator").input_value()
    admin.check("cohort-links")
    admin.follow("Revenir aux cohortes")
    admin.check("cohorts")

    assert server.command("shell", "-c", FOUR_COLLEAGUES).returncode == 0
    animator = person()
    animator.page.goto(animator_link)
    animator.sees("Les chiffres paraîtront dès que cinq personnes")
    assert "cle=" not in animator.page.url

    phone = person(phone=True)
    phone.page.goto(invitation)
    phone.check("episodes-welcome")
    phone.press("Ouvrir mon espace")
    code = phone.page.locator("#manager-code").inner_text()
    phone.follow("C’est noté")
    phone.follow("Le concurrent casse les prix")
    phone.press("Prendre mon poste")
    phone.page.get_by_role("radio", name=CHOICES[0]).check()
    phone.press("Les onze appels")
    phone.sees("Aucun cafetier n’a appelé")
    expect(phone.page.locator(".episode-source")).to_be_focused()
    phone.press("Valider ma décision")  # The choice made before reading is still there.
    phone.sees("décision 2 sur 6")
    phone.check("episode-decision")

    laptop = person(javascript=False)
    laptop.enter_code(code)
    laptop.press("Reprendre mes épisodes")
    laptop.follow("Reprendre")
    laptop.press("Ce qui fait venir et partir les clients")
    laptop.sees("Reste 7")
    for choice in CHOICES[1:]:
        decide(laptop, choice)
    laptop.sees("Épisode réussi")

    phone.page.goto("/episodes")
    phone.check("episodes-home")
    phone.follow("Bilan")
    phone.sees("Leçon")
    phone.check("episode-review")
    phone.follow("Voir mon profil")
    phone.check("episodes-profile")
    with phone.page.expect_download() as download:
        phone.follow("Télécharger en PDF")
    assert download.value.path().read_bytes().startswith(b"%PDF")

    animator.page.reload()
    animator.sees("Questions pour le débriefing")
    animator.check("cohort-briefing")
    assert animator_link.partition("=")[2] not in server.log.read_text()
