import re

import pytest

from e2e.server import running_server
from pedagogy.coach.tests.stand_in import completion, stand_in


@pytest.fixture(scope="module")
def endpoint():
    with stand_in() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, endpoint):
    model = {
        "ARENA_COACH_URL": endpoint.url,
        "ARENA_COACH_MODEL": "petit",
        "ARENA_COACH_TIMEOUT": "120",
    }
    with running_server(tmp_path_factory.mktemp("coach"), "arena_coach", **model) as running:
        yield running
        assert "Traceback" not in running.log.read_text(), running.log.read_text()


def test_a_team_questions_the_coach_and_its_teacher_reads_it(person, endpoint):
    teacher, pupil = person(), person(phone=True)
    teacher.sign_up()
    pupil.join(teacher.create_game("Terminale STMG", teams=1), "Léa Martin")
    pupil_home = re.match(r".*/partie/[^/]+", pupil.page.url)[0]
    pupil.page.goto(f"{pupil_home}/coach")
    pupil.fill("Votre question", "et le taux")
    pupil.press("Envoyer")
    pupil.sees("ne vous a coûté aucune question")
    pupil.check("coach-choices")
    pupil.fill("Votre question", "jcomprends rien a l'exo")
    pupil.press("Envoyer")
    pupil.press("Ouvrir l’indice 1")
    pupil.sees("le retrait passe à 10")
    pupil.check("coach-hint")
    teacher.press("Clore le tour")
    teacher.sees("tour 1")
    pupil.page.goto(f"{pupil_home}/debriefing/analyse")
    pupil.press("Pourquoi ce résultat")
    pupil.sees("Le tour se solde par")
    assert not endpoint.requests

    teacher.tab("Coach")
    teacher.press("Activer pour cette partie")
    teacher.sees("Modèle de langage activé")
    endpoint.body = completion("Regardons votre compte en banque. Qu’est-ce qui vous étonne ?")
    pupil.fill("Votre question", "Léa voudrait comprendre la trésorerie")
    pupil.press("Envoyer")
    pupil.sees("Regardons votre compte en banque")
    pupil.sees("Rédigé par une IA")
    assert "Léa" not in str(endpoint.requests)
    pupil.check("coach")
    teacher.page.reload()
    teacher.sees("Léa voudrait comprendre la trésorerie")
    teacher.check("coach-transcript")

    # With no JavaScript, the page reloads itself until the reply is there.
    plain = person(javascript=False)
    plain.context.add_cookies(pupil.context.cookies())
    plain.page.goto(f"{pupil_home}/coach")
    endpoint.may_answer.clear()
    endpoint.body = completion("Regardons vos ventes. Que remarquez-vous ?")
    plain.press("Que surveiller")
    plain.sees("Le coach rédige sa réponse")
    endpoint.may_answer.set()
    plain.sees("Regardons vos ventes")

    # While the model hangs, a round closes and its debrief comes out of the same queue.
    endpoint.may_answer.clear()
    endpoint.called.clear()
    pupil.press("Avons-nous eu de la chance")
    pupil.sees("Le coach rédige sa réponse")
    assert endpoint.called.wait(30)
    pupil.page.goto("about:blank")
    teacher.tab("En direct")
    teacher.press("Clore le tour")
    teacher.sees("tour 2")
    pupil.page.goto(f"{pupil_home}/debriefing/analyse?tour=2")
    pupil.sees("En parler avec le coach")
