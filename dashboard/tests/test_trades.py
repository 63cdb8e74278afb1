"""The shop, the hotel and the consultancy, played in class, alone and in a championship."""

import json
import re
import tomllib
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from arena.models import Game
from arena.scenarios.registry import installed_scenarios
from arena.scenarios.translations import as_written
from arena.tests import classroom
from arena.tests.classroom import close_rounds, inputs_of, pupil_browser, text_of, url
from arena.tests.crawler import crawl
from common.jobs import files
from competition.championship.audit.export import audit_file
from competition.championship.registration import seats_of
from competition.championship.tests import contest
from dashboard.reports import class_documents
from pedagogy.cards import concepts, decision_models
from pedagogy.coach.vocabulary import topics
from pedagogy.situations.situation_sets import known_facts
from pedagogy.tests.pupils import answer_well, finish_debriefs
from pedagogy.tests.simulated_games import TRADES, assert_well_set
from pedagogy.tests.test_situations import texts

FACTORY = re.compile(
    r"\bNOVA\b|enceinte|\busines?\b|atelier|machine(?!s=)|fabri[cq]|rebut|matières|\bunités?\b"
    r"|produits finis|\bproduction|\bprodui(?:re|sez|sant|tes)\b",
    re.IGNORECASE,
)
# The Plan comptable général's own words for any company.
OFFICIAL = re.compile(
    "Production vendue|Production de l’exercice|non stockés de matières et fournitures"
    "|production stockée s’il y en a une"
)
# Pages that name every scenario; then the many that only repeat the journal, or a card's name.
LEFT_OUT = ("teacher:games", "teacher:new_game", "reports:guide", "play:entries", "reports:notion")
OWN_INDICATORS = {
    "shop": ("Taux de marque", "Rotation du stock"),
    "hotel": ("Taux d’occupation", "RevPAR"),
    "consultancy": ("Taux d’activité", "Délai clients"),
}

each_trade = pytest.mark.parametrize("trade", TRADES)


def factory_words(text):
    text = OFFICIAL.sub("", text)
    return [text[max(0, each.start() - 40) : each.end() + 40] for each in FACTORY.finditer(text)]


def is_in_the_game(name):
    spaces = ("play:", "toolbox:game", "coach:", "teacher:", "reports:")
    pages = ("situation", "debrief", "analysis", "final_debrief", "sandbox", "ranking")
    return name not in LEFT_OUT and (name.startswith(spaces) or name in pages)


def decide(browser, game):
    """Asks for the forecast, then submits what the page proposes."""
    address = url("play:decide", game)
    choices = {"supplier": "usual", "insurance": "none", "special_order": "1"}
    choices |= dict.fromkeys(("study_market", "study_prices", "study_rivals"), "1")
    form = inputs_of(browser.get(address)) | choices
    forecast = browser.post(address, form, headers={"HX-Request": "true"})
    assert "forecast-result" in forecast.text and factory_words(text_of(forecast)) == []
    form = inputs_of(browser.get(address)) | choices
    return browser.post(address, form | {"action": "submit"}, follow=True)


@pytest.fixture
def unprinted(monkeypatch):
    """Reports stop at their text: printing it takes a second, and is tested with the reports."""
    printed = []

    def write_pdf(page):
        printed.append(page)
        return b"PDF"

    monkeypatch.setattr(files, "write_pdf", write_pdf)
    return printed


@each_trade
@pytest.mark.parametrize("level", [1, 6])
@pytest.mark.django_db
def test_a_class_meets_no_factory_on_any_page_or_in_any_file(trade, level, unprinted):
    game = classroom.new_game(scenario=trade, teams=1, level=level, rounds=4, vat=level > 1)
    seat = classroom.new_seat(game, "Léa")
    pupil, teacher = pupil_browser(seat), classroom.staff_browser(game.teacher)
    assert answer_well(seat)
    decide(pupil, game)
    close_rounds(game, 3)
    finish_debriefs(game)
    assert seat.team.turns.get(number=1).source == "submitted"

    seen = set()
    first_round = [url(name, game, tour=1) for name in ("play:results", "debrief")]
    read = dict(crawl(pupil, [url("play:home", game), *first_round], is_in_the_game, seen))
    read |= crawl(teacher, [url("teacher:game", game)], is_in_the_game, seen)
    close_rounds(game)
    finish_debriefs(game)
    read["end"] = text_of(pupil.get(url("final_debrief", game)))
    guide = text_of(teacher.get(reverse("reports:guide"), {"scenario": trade, "niveau": level}))
    read["guide"] = re.sub("Scénario NOVA|NOVA Groupe", "", guide)  # Links to their own guides.
    unprinted += [class_documents.class_report(game).page, class_documents.certificates(game).page]
    read |= {
        f"PDF {n}": re.sub(r"<style.*?</style>|<[^>]*>", " ", html, flags=re.DOTALL)
        for n, html in enumerate(unprinted)
    }

    met = [f"{page}: {each}" for page, text in read.items() for each in factory_words(text)]
    assert not met, "\n".join(met)
    for name in "play:workbook", "reports:own_report", "reports:marks", "sandbox":
        assert url(name, game) in seen
    assert url("play:fec", game, game.rules.first_year) in seen
    assert url("toolbox:game_tool", game, "capacite") in seen
    assert all(label in read["PDF 0"] for label in OWN_INDICATORS[trade])
    facts = known_facts(game, seat.team, 4)
    examples = [card.example_for(facts) for card in (concepts() | decision_models()).values()]
    assert factory_words(" ".join(filter(None, examples))) == []


@each_trade
def test_no_text_of_the_scenario_speaks_of_a_factory(trade):
    """Many are shown only now and then: an event, a hint, a story told to few."""
    prose = [
        each for each in texts(as_written(installed_scenarios()[trade].parameters())) if " " in each
    ]
    assert factory_words(" ".join(prose)) == []


@each_trade
def test_its_story_and_labels_have_french_typography(trade):
    manifest = installed_scenarios()[trade]
    assert_well_set(
        str(manifest.summary), *texts(as_written(manifest.parameters()) | {"situations": {}})
    )


def test_the_cards_and_the_coach_suit_any_trade(settings):
    """NOVA Groupe's cards speak of a factory, so no other trade may lead to them."""
    file = settings.RESOURCES_DIR / "fixtures" / "concepts" / "group.toml"
    industrial = set(tomllib.loads(file.read_text(encoding="utf-8")))
    for trade in TRADES:
        situations = installed_scenarios()[trade].parameters()["situations"].values()
        assert not industrial & {key for each in situations for key in each["concepts"]}
    general = [card for key, card in concepts().items() if key not in industrial]
    cards = [*general, *decision_models().values()]
    prose = texts([card.model_dump(exclude={"axis", "terms", "own_example"}) for card in cards])
    for topic in topics().values():
        remarks = *topic.facts, *topic.questions
        prose += [each.text for each in remarks if "scrap" not in each.when]
    assert factory_words(re.sub(r"\{.*?\}", "", " ".join(prose))) == []


@each_trade
@pytest.mark.django_db
def test_a_pupil_plays_it_alone_by_quarters(trade, client):
    options = {"scenario": trade, "level": 1, "period": "month", "rounds": 4, "name": "Inès"}
    client.post("/solo", inputs_of(client.get("/solo", {"scenario": trade})) | options)
    game = Game.objects.get()
    results = text_of(decide(client, game))
    assert game.period == "quarter"
    figures = text_of(client.get(url("play:figures", game)))
    assert "Résultats du tour 1" in results
    assert all(each in figures for each in OWN_INDICATORS[trade])
    finish_debriefs(Game.objects.get())
    assert "Pouvait-on faire mieux" in text_of(client.get(url("analysis", game)))


@each_trade
@pytest.mark.django_db
def test_a_championship_is_played_to_an_audited_podium(trade, tmp_path):
    championship = contest.launched(3, scenario=trade, level=3, situations=True)
    captain = championship.captains[0]
    browser, game = contest.member_browser(captain), seats_of(captain).get().game
    browser.get(reverse("championship:play", args=[championship.slug, 1]))
    assert "Décision validée" in text_of(decide(browser, game))
    winner = contest.play_to_the_podium(championship).podium[0].entry.name
    finish_debriefs(Game.objects.get(pk=game.pk))
    pages = [url("debrief", game), reverse("championship:public", args=[championship.slug])]
    for address, text in crawl(browser, pages, lambda name: False, set()):
        assert factory_words(text) == [], address
    (file := tmp_path / "audit.json").write_text(audit_file(championship), encoding="utf-8")
    call_command("audit", file, stdout=(printed := StringIO()))
    assert json.loads(file.read_bytes())["games"]["scenario"] == trade
    assert f"1. {winner}" in printed.getvalue()
