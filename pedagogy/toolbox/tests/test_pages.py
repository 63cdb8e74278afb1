from collections import Counter
from contextlib import suppress
from itertools import product

import pytest
from django.urls import reverse

from arena.scenarios.formulas import Scope, UnknownError
from arena.tests import classroom
from arena.tests.classroom import inputs_of, text_of, url
from common.numbers import NumberError, parse_number
from pedagogy.situations.situation_sets import known_facts
from pedagogy.situations.versions import trial_values
from pedagogy.tests.pupils import open_attempts, right_answer
from pedagogy.toolbox.catalogue import CALCULATORS, TOOLS
from pedagogy.toolbox.prefill import team_figures
from pedagogy.toolbox.tool import ToolForm

pytestmark = pytest.mark.django_db
TYPING = {"HX-Request": "true", "HX-Trigger": "tool"}


@pytest.mark.parametrize("slug", TOOLS)
def test_a_tool_opens_blank_then_works_its_example(client, slug, django_assert_num_queries):
    with django_assert_num_queries(0):
        blank = client.get(f"/outils/{slug}")
    assert "Saisissez vos chiffres" in text_of(blank)
    worked = client.get(blank.context["example"])
    assert "pas à pas" in text_of(worked)
    assert 'class="drawing"' in worked.text


def test_typing_gives_the_results_of_a_reload(client):
    address, example = "/outils/van-tri", TOOLS["van-tri"].example
    live = client.get(address, example, headers=TYPING)
    assert "<form" not in live.text
    assert (
        live.text.partition('<p id="id_rate_error"')[0].strip() in client.get(address, example).text
    )


def test_a_mistake_is_named_at_its_field_and_what_was_typed_stays(client):
    page = client.get("/outils/seuil-de-rentabilite", {"revenue": "mille", "fixed_costs": "12"})
    assert 'data-for="id_revenue">«\u00a0mille\u00a0» n’est pas un nombre' in page.text
    assert inputs_of(page).items() >= {"revenue": "mille", "fixed_costs": "12"}.items()


def test_names_stay_text(client):
    typed = {"currency": "<b>or</b>", "name_2": "</textarea><i>x", "unit": '"><u>'}
    page = client.get("/outils/route-commerciale", TOOLS["route-commerciale"].example | typed)
    assert "<b>or</b>" in text_of(page)
    assert not any(tag in page.text for tag in ("<b>", "<i>", "<u>"))


def test_a_roll_leads_to_a_link_that_gives_it_again(client):
    typed = TOOLS["route-commerciale"].example | {"roll": 1}
    address = client.get("/outils/route-commerciale", typed)["Location"]
    assert "donne un profit net" in text_of(client.get(address))
    assert client.get(address).text == client.get(address).text


def test_each_card_links_to_its_calculator(client):
    for key, tool in CALCULATORS.items():
        assert f'href="/outils/{tool.slug}"' in client.get(reverse("model", args=[key])).text


def test_the_hint_that_names_the_model_opens_its_calculator_in_the_game():
    game = classroom.new_game()
    seat = classroom.new_seat(game, "Léa")
    browser, attempt = classroom.pupil_browser(seat), open_attempts(seat)[0]
    calculator = CALCULATORS[right_answer(attempt).model]
    for opened, is_linked in (3, False), (4, True):
        seat.attempts.update(hints_opened=opened)
        page = browser.get(url("situation", game))
        assert (url("toolbox:game_tool", game, calculator.slug) in page.text) == is_linked


@pytest.mark.parametrize("vat", [False, True])
def test_in_a_game_the_tools_agree_with_the_books(vat):
    game = classroom.new_game(level=3, vat=vat)
    seat = classroom.new_seat(game, "Léa")
    browser = classroom.pupil_browser(seat)
    classroom.close_rounds(game, 4)
    facts = seat.team.turns.get(number=4).facts

    def cents_shown(slug, label):
        steps = browser.get(url("toolbox:game_tool", game, slug)).context["working"].steps
        return 100 * parse_number(next(step.result for step in steps if step.label == label))

    assert cents_shown("frng-bfr", "BFR") == facts["bfr"]
    assert cents_shown("frng-bfr", "Trésorerie nette") == facts["net_cash"]
    assert cents_shown("seuil-de-rentabilite", "Seuil de rentabilité") == facts["break_even"]


def test_every_calculator_opens_with_valid_figures_from_first_round_to_last():
    game = classroom.new_game(rounds=4)
    team = classroom.new_seat(game, "Léa").team
    for _ in range(5):
        facts = team_figures(game, team)
        for tool in CALCULATORS.values():
            form = ToolForm(tool, tool.filled_from(facts))
            assert form.is_valid(), (tool.slug, form.errors)
            assert form.typed or not any(field.known for field in tool.fields.values())
        if not game.is_finished:
            classroom.close_rounds(game)


def test_no_prefilled_tool_shows_the_figure_that_a_situation_asks_for():
    """A version of a question may meet a tool's figure by chance, but not in most rounds."""
    game = classroom.new_game(level=3)
    team, met = classroom.new_seat(game, "Léa").team, Counter()
    for number in range(2, 7):
        classroom.close_rounds(game)
        facts = team_figures(game, team)
        shown = [each for tool in TOOLS.values() for each in _figures(tool, facts, tool.slug)]
        # A tool that did fill in a hypothesis, to show that it would be caught.
        closed = {f"next_{key}": facts[key] for key in ("price", "unit_cost", "fixed_costs")}
        shown += _figures(TOOLS["sensibilite"], facts | closed, "planted", change="5")
        for version, answer in _answers(game, known_facts(game, team, number)):
            met.update(
                (where, version)
                for where, value in shown
                if abs(value - answer) < abs(answer) / 100
            )
    leaks = [(where, version) for (where, version), rounds in met.items() if rounds >= 4]
    assert {where[0] for where, _ in leaks} == {"planted"}, leaks


def _answers(game, facts):
    """Every version of every question, in the unit that a pupil types."""
    for situation in game.rules.situations.values():
        for figure in situation.figures:
            scale = {"euros": 0.01, "price": 0.01, "percent": 100}.get(figure.unit, 1)
            for values in product(*figure.vary.values()):
                drawn = next(trial_values(situation)) | dict(zip(figure.vary, values, strict=True))
                with suppress(UnknownError):
                    answer = Scope(facts, situation.let | drawn).value(figure.answer)
                    yield (figure.answer, values), scale * answer


def _figures(tool, facts, name, **typed):
    working, figures = ToolForm(tool, tool.filled_from(facts) | typed).outcome().working, []
    for step in working.steps if working else ():
        with suppress(NumberError):
            figures.append(((name, step.label), float(parse_number(step.result))))
    return figures
