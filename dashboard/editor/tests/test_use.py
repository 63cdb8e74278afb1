"""Testing a variant, playing it, and sharing it."""

import pytest
from django.urls import reverse

from arena.models import Game
from arena.scenarios.contract import Options
from arena.scenarios.economy import EconomyRules
from arena.tests import classroom
from arena.tests.classroom import text_of
from common.jobs.models import Job
from common.jobs.tests.waiting import finish_jobs, run_next_task
from dashboard.editor import library
from dashboard.editor.models import Trial, Variant
from dashboard.editor.tests.workbench import address, changed, new_variant, submit, upload
from dashboard.editor.trials import running
from dashboard.editor.trials.strategies import contenders
from dashboard.editor.trials.verdicts import verdicts


def open_on(browser, variant):
    form = {"title": "BTS", "scenario": variant.offer_key, "teams": 2, "bots": 1, "level": 1}
    form |= {"period": "quarter", "rounds": 6, "world": "reference"}
    return browser.post(reverse("teacher:new_game"), form)


def test_a_game_keeps_the_version_that_it_started_with(browser, variant):
    url = address(variant, "products", "speaker")
    submit(browser, url, {"suggested_price": "64"})
    open_on(browser, variant)
    submit(browser, url, {"suggested_price": "70"})
    browser.post(reverse("editor:erase", args=[variant.pk]))
    game = Game.objects.get()
    classroom.close_rounds(game)
    assert not Variant.objects.exists()
    assert game.teams.first().turns.get(number=1).facts["price"] == 6400
    browser.post(reverse("teacher:duplicate", args=[game.slug]))
    for each in game, Game.objects.exclude(pk=game.pk).get():
        assert "NOVA (copie), niveau" in text_of(browser.get(classroom.url("teacher:game", each)))


def test_colleagues_play_and_copy_what_is_shared_but_never_change_it(teacher, browser, variant):
    colleague = classroom.staff_browser(classroom.new_teacher(institution=teacher.institution))
    stranger = classroom.staff_browser(classroom.new_teacher())
    page, sharing = (reverse(f"editor:{name}", args=[variant.pk]) for name in ("variant", "share"))
    assert colleague.get(page).status_code == 404
    browser.post(sharing)
    assert variant.title in text_of(colleague.get(reverse("editor:shelf")))
    assert colleague.get(page).status_code == 200
    for name in "share", "erase", "trial", "describe", "rename":
        assert colleague.post(reverse(f"editor:{name}", args=[variant.pk])).status_code == 404
    assert colleague.post(address(variant, "staff")).status_code == 404
    for client in colleague, stranger:
        open_on(client, variant)
        client.post(reverse("editor:copy"), {"source": variant.offer_key})
    assert (Game.objects.count(), Variant.objects.count()) == (1, 2)
    assert stranger.get(page).status_code == 404
    browser.post(sharing, {"stop": ""})
    assert colleague.get(page).status_code == 404


@pytest.mark.parametrize("base", library.editable_scenarios())
def test_any_scenario_is_edited_tested_shared_exchanged_and_played(
    teacher, browser, base, monkeypatch
):
    browser.post(reverse("editor:copy"), {"source": base})
    variant = Variant.objects.get()
    first = {
        part: next(iter(variant.parameters[part])) for part in ("products", "segments", "events")
    }
    situations = variant.parameters["situations"].items()
    openers = [key for key, each in situations if each.get("round") == 1 == each["from_level"]]
    edits = [
        ("story", 0, {"title": "Ouverture à Brest"}),
        ("products", first["products"], {"name": "Crêpe", "supplies": "2,50"}),
        ("segments", first["segments"], {"name": "Marins", "season": "90 ; 110"}),
        ("events", first["events"], {"title": "Tempête"}),
        *(("situations", key, {"cause_question": "Qui dit vrai ?"}) for key in openers),
    ]
    for part, key, typed in edits:
        assert submit(browser, address(variant, part, key), typed).status_code == 302, part

    monkeypatch.setattr(running, "GAMES", 1)
    browser.post(
        page := reverse("editor:trial", args=[variant.pk]), {"level": 1, "period": "quarter"}
    )
    finish_jobs()
    assert "L’IPG de chaque façon de jouer" in text_of(browser.get(page))

    browser.post(reverse("editor:share", args=[variant.pk]))
    colleague = classroom.staff_browser(classroom.new_teacher(institution=teacher.institution))
    stranger = classroom.staff_browser(other := classroom.new_teacher())
    upload(stranger, colleague.get(reverse("editor:export", args=[variant.pk])).content)
    open_on(stranger, other.variants.get())
    game = Game.objects.get()
    pupil, economy = classroom.pupil_browser(classroom.new_seat(game, "Léa")), game.rules.economy
    assert "Ouverture à Brest" in text_of(pupil.get(classroom.url("play:home", game), follow=True))
    assert "Qui dit vrai ?" in text_of(pupil.get(classroom.url("situation", game), follow=True))
    assert economy.products[first["products"]].supplies == 250
    assert economy.segments[first["segments"]].season == (0.9, 1.1)
    assert economy.events[first["events"]].title == "Tempête"
    classroom.close_rounds(game)
    assert "Marins" in text_of(pupil.get(classroom.url("play:figures", game)))


def test_a_disabled_scenario_hides_its_variants(browser, variant, settings):
    settings.ARENA_DISABLED_SCENARIOS = [variant.base]
    assert variant.title not in text_of(browser.get(reverse("editor:shelf")))
    assert browser.get(reverse("editor:variant", args=[variant.pk])).status_code == 404


def test_a_teacher_has_only_so_many(teacher, browser, variant, monkeypatch):
    monkeypatch.setattr(library, "MOST_VARIANTS", 2)
    new_variant(teacher)
    page = browser.post(reverse("editor:copy"), {"source": "nova"}, follow=True)
    assert "Vous avez déjà 2 scénarios" in text_of(page)


def test_a_test_goes_through_the_queue(browser, variant):
    url = reverse("editor:trial", args=[variant.pk])
    browser.post(url, {"level": 1, "period": "quarter"})
    steps = Trial.objects.get().steps
    for done in range(steps):
        assert f"{done} sur {steps}" in text_of(browser.get(url))
        run_next_task()
    assert not run_next_task()
    page = text_of(browser.get(url))
    for answer in "Oui, on peut gagner", "Non, il faut réfléchir", "aucune ne paie", "Oui, toutes":
        assert answer in page
    submit(browser, address(variant, "staff"), {"wage": "7000"})
    assert "a changé depuis ce test" in text_of(browser.get(url))


def test_a_failed_test_can_be_started_again(browser, variant):
    url = reverse("editor:trial", args=[variant.pk])
    browser.post(url, {"level": 1, "period": "quarter"})
    Job.objects.update(has_failed=True)
    page = text_of(browser.get(url))
    assert "interrompu" in page and "Tester" in page


NO_CEILING = {
    f"segments.{key}.{name}": value
    for key in changed({})["segments"]
    for name, value in {"fade_from": 900, "ceiling": 1000, "elasticity": -0.1}.items()
}


@pytest.mark.parametrize(
    ("changes", "answer", "reason"),
    [
        ({"workshop.overheads": 900_000}, "Non, il est trop dur", "Allégez les charges"),
        (
            {"workshop.overheads": 0, "staff.wage": 0, "products.speaker.supplies": 0}
            | {"products.speaker.materials": 1},
            "Oui, il est trop facile",
            "sans effort",
        ),
        (NO_CEILING, "Oui, une astuce paie", "prix plafond"),
        (
            {f"situations.first_price.figures.{n}.answer": "0" for n in range(2)},
            "Non, pas toutes",
            "Le loyer n’attend pas les clients (tour 1)",
        ),
    ],
)
def test_a_spoiled_scenario_is_told_so(changes, answer, reason, monkeypatch):
    monkeypatch.setattr(running, "GAMES", 1)
    rules = EconomyRules(changed(changes), Options())
    results = [running.play(rules, contender) for contender in contenders(rules)]
    found = verdicts([each._replace(wins=5 * each.wins) for each in results])
    (verdict,) = (each for each in found if each.answer == answer)
    assert not verdict.is_good and reason in " ".join(verdict.reasons)
