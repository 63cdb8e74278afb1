"""Whatever the price, no pupil is marked on nonsense, and the teacher's test says so."""

import json
import re
from functools import cache
from itertools import product

import pytest
from django.urls import reverse

from arena.scenarios.calibration.players import bot, suggested
from arena.scenarios.contract import Options
from arena.scenarios.economy import EconomyRules
from arena.scenarios.formulas import Scope
from arena.tests import classroom
from arena.tests.classroom import text_of
from common.languages import speaking
from dashboard.editor import library
from dashboard.editor.checks.checking import check
from dashboard.editor.edits.rescaling import rescaled
from dashboard.editor.models import Trial, Variant
from dashboard.editor.tests.workbench import (
    address,
    changed,
    new_variant,
    press,
    released_file,
    stored,
    submit,
    upload,
)
from dashboard.editor.trials import running
from dashboard.editor.trials.simulation import Simulation
from dashboard.editor.trials.spared_situations import senseless_in
from dashboard.editor.trials.strategies import contenders
from dashboard.editor.trials.verdicts import verdicts
from dashboard.reports.marks import MarkBook
from pedagogy.situations.questions import choose, pose
from pedagogy.situations.situation_sets import situation_set_of
from pedagogy.situations.versions import trial_values
from pedagogy.tests.pupils import answer_well
from pedagogy.tests.witness import numbers_in

BASES = library.editable_scenarios()
PRICES = [("nova", 0.2), ("nova", 3.5), ("nova", 12), ("nova", 3000)]
PRICES += [("shop", 3.5), ("hotel", 9), ("consultancy", 45)]
NEGATIVE_PRICE_OR_QUANTITY = re.compile(r"−[\d\u202f]+(,\d\d\u00a0€|\u00a0brioche)")


def played(scenario, level=1):
    rules = EconomyRules(scenario, Options(level))
    return Simulation(rules, [suggested, *map(bot, list(rules.economy.bots)[:3])], 0, 6)


@cache
def at_price(base, price, level=2):
    return played(rescaled(BASES[base].parameters(), price), level)


def versions(game, number, count=20):
    facts, situations = game.known(number), game.rules.situations
    keys = choose(situations, facts, number)
    return [pose(key, situations[key], facts, seed) for key in keys for seed in range(count)]


def sense_verdict(scenario):
    rules = EconomyRules(scenario, Options())
    return verdicts([running.play(rules, contender) for contender in contenders(rules)])[-1]


@pytest.fixture(autouse=True)
def one_game(monkeypatch):
    monkeypatch.setattr(running, "GAMES", 1)


@pytest.mark.parametrize(("base", "price"), PRICES)
def test_every_script_is_posed_at_any_price_and_no_draw_is_senseless(base, price):
    game = at_price(base, price)
    assert senseless_in(game) == {}
    for number in range(1, 7):
        assert versions(game, number, 1)[0].scripted


@pytest.mark.parametrize("price", [0.2, 3.5, 12, 3000])
def test_the_prices_that_a_question_tries_stay_near_the_products(price):
    questions = [each.question.figure_question for each in versions(at_price("nova", price, 3), 1)]
    tried = {numbers_in(text)[0] / 100 for text in questions if "l’unité" in text}
    assert len(tried) >= 4 and all(0.8 * price < each < 1.35 * price for each in tried)


@pytest.mark.parametrize(("base", "price"), PRICES)
def test_another_range_of_prices_keeps_the_size_of_the_business(base, price):
    game, usual = at_price(base, price), played(BASES[base].parameters(), level=2)
    assert sum(game.own.series("revenue")) == pytest.approx(
        sum(usual.own.series("revenue")), rel=0.1
    )
    for key in "123":  # A bot that rounded 12 € to 9,90 €, or 0,23 € to 0,20 €, would lose money.
        assert sum(past.facts["net_income"] for past in game.histories[key]) > 0


def test_a_cheap_products_price_is_asked_to_the_cent():
    def tolerances(game):
        asked = (
            each for each in versions(game, 1) if each.question.figure_key == "break_even_price"
        )
        return {each.solution.tolerance for each in asked}

    assert tolerances(at_price("nova", 3.5, 3)) == {0.01}
    assert tolerances(at_price("nova", 12, 3)) == {0.1}


def test_a_class_plays_at_twenty_cents(teacher, browser, variant):
    url = reverse("editor:rescale", args=[variant.pk])
    assert "de 0,20 € à 3 000 €" in text_of(press(browser, url, price="0,19"))
    press(browser, url, price="0,20 €")
    assert stored(variant)["workshop"]["capacity"] == pytest.approx(7000 * 59 / 0.2, rel=0.005)
    game = classroom.new_game(teacher, parameters=stored(variant), level=2)
    pupil = classroom.pupil_browser(classroom.new_seat(game, "Léa"))
    assert "0,20 €" in text_of(pupil.get(classroom.url("situation", game), follow=True))
    classroom.close_rounds(game)
    assert game.teams.first().turns.get(number=1).facts["price"] == 20


@pytest.mark.parametrize("base", BASES)
def test_a_price_typed_in_the_products_form_is_noticed_then_followed(teacher, browser, base):
    variant, original = new_variant(teacher, base), BASES[base].parameters()
    key, first = next(iter(original["products"].items()))
    overview = reverse("editor:variant", args=[variant.pk])
    assert "s’attendent encore" not in text_of(browser.get(overview))
    typed = {"suggested_price": "3,50 €", "materials": "2", "supplies": "0,20"}
    submit(browser, address(variant, "products", key), typed)
    assert "0,20 €" in text_of(browser.get(address(variant, "products")))
    for page in overview, address(variant, "products"), reverse("editor:trial", args=[variant.pk]):
        assert f"un prix proche de {first['suggested_price']} €" in text_of(browser.get(page))

    page = press(browser, reverse("editor:rescale", args=[variant.pk]))
    assert "s’attendent encore" not in text_of(page)
    scenario, factor = stored(variant), 3.5 / first["suggested_price"]
    assert [scenario["products"][key][name] for name in typed] == [3.5, 2, 0.2]
    sold_on = scenario["products"][key]["subcontracting_cost"]
    assert sold_on == pytest.approx(first["subcontracting_cost"] * factor, abs=0.01)
    for name, segment in original["segments"].items():
        moved = scenario["segments"][name]
        assert moved["reference"] == pytest.approx(segment["reference"] * factor, abs=0.01)
        assert moved["base"] == pytest.approx(segment["base"] / factor, rel=0.01)


def test_a_price_study_keeps_its_cents():
    rules = at_price("nova", 0.2).rules
    game = Simulation(rules, [lambda view: {**suggested(view), "study_prices": 1}] * 2, 0, 1)
    findings = game.histories["0"][0].details["studies"]["study_prices"]
    assert [each.value for each in findings if each.figure == "reference"] == [20, 27, 19]


def test_a_released_copy_at_3_50_is_spared_its_nonsense_and_the_test_names_it():
    scenario = library.checked_file(released_file()).scenario
    game = played(scenario)
    for number in range(1, 7):
        posed = versions(game, number)
        assert posed[0].scripted
        for each in posed:
            asked = f"{each.question.figure_question} {each.solution.working}"
            assert not NEGATIVE_PRICE_OR_QUANTITY.search(asked), asked
            assert not re.search(r"\b[019],50\u00a0€", each.question.figure_question)
    verdict = sense_verdict(scenario)
    said = " ".join(" ".join(verdict.reasons).split())
    assert not verdict.is_good
    assert "Le loyer n’attend pas les clients », au tour 1" in said
    assert re.search(r"passiez de 3,\d0 € à −0,\d0 €", said)  # 4 € off whatever the bot asked.


def test_a_released_copy_that_sells_under_cost_poses_no_negative_threshold():
    scenario = json.loads(released_file())["scenario"]
    scenario["products"]["speaker"]["materials"] = 3
    game = played(scenario)
    assert versions(game, 1) == []
    assert "quantité négative" in senseless_in(game)["first_price"]


def test_a_released_situation_goes_back_to_the_original(teacher, browser):
    upload(browser, released_file())
    variant = teacher.variants.get()
    press(browser, address(variant, "situations", "first_price"), restore="")
    assert set(senseless_in(played(stored(variant)))) == {"price_war", "price_war_2"}
    assert "Genre à préciser" in text_of(browser.get(reverse("editor:variant", args=[variant.pk])))


def test_a_draw_that_its_author_calls_senseless_is_reported_and_never_posed(browser, variant):
    typed = {"figures-0-sensible": "each <= 16 * price_step"}
    submit(browser, address(variant, "situations", "first_price"), typed)
    questions = [each.question.figure_question for each in versions(played(stored(variant)), 1, 60)]
    assert {numbers_in(text)[0] for text in questions if "Si chaque" in text} == {1500, 1600}
    assert "vente laisse 20,00\u00a0€" in sense_verdict(stored(variant)).reasons[0]


def test_a_tests_warnings_are_read_in_either_language(variant):
    Variant.objects.update(parameters=changed({"products.speaker.materials": 50}))
    running.start(variant := Variant.objects.get(), 1, "quarter")
    running.play_next(running.running_job(variant))
    for code, words in (("fr", "au tour 1"), ("en", "in round 1")):
        with speaking(code):
            stored_result = running.ContenderResult(*Trial.objects.get().results[0])
            assert words in stored_result.for_reader().senseless["first_price"]


def test_a_price_under_cost_is_reported_and_its_situation_left_out():
    scenario = changed({"products.speaker.materials": 50})
    check(scenario, BASES["nova"])
    assert versions(played(scenario), 1) == []
    assert "(margin > 0)" in sense_verdict(scenario).reasons[0]


@pytest.mark.parametrize("base", BASES)
def test_an_installed_scenario_makes_sense(base):
    assert sense_verdict(BASES[base].parameters()).is_good


def test_a_result_stored_before_this_check_does_not_vouch_for_it():
    rules = EconomyRules(changed({}), Options())
    results = [
        running.ContenderResult(*running.play(rules, each)[:9]) for each in contenders(rules)
    ]
    assert verdicts(results)[-1].answer == "À vérifier"


def test_a_senseless_situation_given_out_before_an_upgrade_is_taken_back(teacher):
    scenario = json.loads(released_file())["scenario"]
    scenario["products"]["speaker"]["materials"] = 3
    game = classroom.new_game(teacher, parameters=scenario)
    seat = classroom.new_seat(game, "Léa")
    situation_set_of(game, seat.team, 1)
    seat.team.situation_sets.update(situations=["first_price"])
    page = classroom.pupil_browser(seat).get(classroom.url("situation", game), follow=True)
    assert page.status_code == 200
    classroom.close_rounds(game)
    assert not seat.grades.exists()


def test_a_pupil_who_was_spared_a_situation_gets_no_zero_for_it(teacher):
    game = classroom.new_game(teacher)
    posed, spared = (classroom.new_seat(game, name) for name in ("Léa", "Sam"))
    situation_set_of(game, spared.team, 1)
    spared.team.situation_sets.update(situations=[])
    for _ in range(2):
        for seat in posed, spared:
            answer_well(seat)
        classroom.close_rounds(game)
    assert [seat.grades.filter(scripted=True).count() for seat in (posed, spared)] == [2, 1]
    assert [mark.situations for mark in MarkBook(game).marks] == [20, 20]


@pytest.mark.parametrize(("base", "price"), PRICES)
def test_the_prices_that_a_question_shows_are_exact(base, price):
    """At 0,20 €, a price shown to the nearest cent would put a right answer out of tolerance."""
    game = at_price(base, price)
    for situation in (each for each in game.rules.situations.values() if each.round):
        scope = Scope(game.known(situation.round), situation.let | next(trial_values(situation)))
        for figure in situation.figures:
            for draw in product(*figure.vary.values()):
                drawn = scope.given(dict(zip(figure.vary, draw, strict=True)))
                for _, cents in drawn.unsigned(figure.question, ["price"]):
                    assert cents == pytest.approx(round(cents)), figure.question


def test_a_released_copy_tells_the_cash_crunch_before_the_rescue_too():
    game = played(json.loads(released_file())["scenario"])
    facts, correction = game.known(4), versions(game, 4, 1)[0].solution.correction
    bfr, frng, cash = numbers_in(correction)[1:]
    assert facts["next_forced_factoring"] > 0 and cash == pytest.approx(frng - bfr, abs=100)
    assert facts["net_cash"] + cash < -facts["overdraft_limit"] - 100_000
