"""Whatever the checks let through plays to the end. ARENA_WIDE_TESTS=N tries N times as many."""

import os
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest
from django.urls import NoReverseMatch, reverse

from arena.engine.accounting.calendar import PERIOD_DAYS
from arena.engine.market.events import EventCard
from arena.scenarios.analysis import Played
from arena.scenarios.calibration.players import bot, suggested, undecided
from arena.scenarios.contract import Options
from arena.scenarios.economy import EconomyRules
from arena.scenarios.translations import as_written
from arena.tests import classroom
from dashboard.editor import library
from dashboard.editor.checks import checking
from dashboard.editor.checks.value_checks import LARGEST, check_values
from dashboard.editor.structure.places import FaultError, Place
from dashboard.editor.structure.shapes import NUMBERS
from dashboard.editor.tests.workbench import changed
from dashboard.editor.trials.simulation import Simulation, at_most
from dashboard.tests.world import ACCESS_RULES
from pedagogy.debrief.explanation import debrief
from pedagogy.situations.questions import choose, pose
from pedagogy.tests.pupils import finish_debriefs

WIDE = int(os.environ.get("ARENA_WIDE_TESTS", "0"))
BASES = library.editable_scenarios()
QUICK = [key for key in BASES if key != "nova_group"]  # Its rounds cost four times as much.
TAG = "<img src=x>"
MARKUP = f"={TAG}%s"
PRICES = ("floor", "reference", "fade_from", "ceiling")


def ends_of(place):
    """The least and the greatest value that the field accepts alone, and the least above 0."""
    most = place.wording.max or LARGEST[place.shape.kind]
    tried = [-most, -1e-6, 0, 1e-6, 0.01, 0.999999, 1, most, place.wording.min or 0]
    accepted = []
    for value in sorted(tried):
        with suppress(FaultError):
            check_values(Place(place.shape, value, {}, place.parent, place.path, place.pattern))
            accepted.append(value)
    return [*accepted[:2], accepted[-1], accepted[-1]]


def extreme(base, random):
    """Pushes figures to their limits, and takes back those that the checks then refuse."""
    original, scenario = Place.root(base.parameters()), deepcopy(as_written(base.parameters()))
    situations = scenario.pop("situations")
    share = random.choice([0.03, 0.15, 0.5, 1])
    for place in Place.root(scenario).walk():
        if place.shape.kind in NUMBERS and random.random() < share:
            place.parent.value[place.path[-1]] = random.choice(ends_of(place))
    for segment in scenario["segments"].values():
        segment.update(zip(PRICES, sorted(max(1, segment[key]) for key in PRICES), strict=True))
        segment["fade_from"] = min(segment["fade_from"], segment["ceiling"] - 0.5)
    if random.random() < 0.5:
        scenario["levers"]["price"] |= {"minimum": 0.01, "maximum": 20_000, "neutral": 1}
    books = scenario["opening"]
    funds = ("capital", "legal_reserve", "retained_earnings", "loan")
    books["cash"] = round(sum(books[key] for key in funds) - books["equipment"], 2)
    while True:
        try:
            root = Place.root(scenario)
            checking.check_levers(root, checking.check_data(root, base))
        except FaultError as fault:
            path = fault.path
            while root.at(*path).value == original.at(*path).value:
                path = path[:-1] if len(path) > 1 else ("levers", "price")
            root.at(*path).parent.value[path[-1]] = deepcopy(original.at(*path).value)
            scenario = root.value
        else:
            return reshaped(scenario, base, random) | {"situations": situations}


def reshaped(scenario, base, random):
    """With entries taken out, and choices and switches changed, where the checks allow it."""
    for _ in range(12):
        root = Place.root(scenario)
        place = random.choice([p for p in root.walk() if p.shape.kind not in NUMBERS and p.parent])
        if place.shape.item:
            kept = [key for key in place.keys if random.random() < 0.4]
            values = [place.value[key] for key in kept]
            value = values if place.shape.kind == "list" else dict(zip(kept, values, strict=True))
        elif place.shape.kind == "flag":
            value = not place.value
        else:
            value = random.choice([*place.shape.options] or [*place.names] or [place.value])
        with suppress(FaultError):
            root = Place.root(place.replaced(value))
            checking.check_levers(root, checking.check_data(root, base))
            scenario = root.value
    return scenario


def options_for(base, random):
    period = BASES[base].fixed_period or random.choice(list(PERIOD_DAYS))
    return Options(random.randint(1, 6), period, random.random() < 0.5)


def wild(random):
    def play(view):
        decision = dict(suggested(view))
        for each in view.setup.open_controls:
            if random.random() < 0.4:
                ends = [each.minimum, each.maximum, random.randint(each.minimum, each.maximum)]
                decision[each.name] = random.choice(sorted(each.options) or ends)
        return decision

    return play


@pytest.mark.parametrize("seed", range(20 * WIDE or 1))
@pytest.mark.parametrize("base", BASES if WIDE else QUICK)
def test_figures_at_their_limits_play_twelve_balanced_rounds(base, seed):
    random = Random(f"{base}/{seed}")
    options = options_for(base, random)
    rules = EconomyRules(extreme(BASES[base], random), options)
    robot = bot(random.choice(list(rules.economy.bots)))
    cards = {random.randint(1, 12): [EventCard(key) for key in rules.economy.events]}
    game = Simulation(rules, [wild(random), at_most, undecided, robot], seed, 12, cards)
    for company in game.positions[-1].companies.values():
        assert sum(company["balances"].values()) == 0
    for key in game.histories:
        number = random.randint(2, 12)
        facts = game.known(number, key)
        for chosen in choose(rules.situations, facts, number):
            pose(chosen, rules.situations[chosen], facts, seed)
    before, played = (
        Played(game.positions[n - 1], game.decisions(n), seed, cards.get(n, ()))
        for n in (number - 1, number)
    )
    debrief(rules, played, before, random.choice("0123"))


@pytest.mark.parametrize("base", BASES)
def test_a_value_of_any_other_kind_is_refused_or_harmless(base):
    random, scenario = Random(base), BASES[base].parameters()
    scenario = scenario | {"situations": dict([*scenario["situations"].items()][:1])}
    places = list({place.pattern: place for place in Place.root(scenario).walk()}.values())[1:]
    junk = [None, True, -1, 0.5, "", "x", [], [[]], [None], {}, {"x": {}}]
    trials = [(place, value) for place in places for value in junk]
    accepted = 0
    for place, value in random.sample(trials, 200 * WIDE or 15):
        with suppress(FaultError):  # Any other refusal would name no field.
            checking.check(place.replaced(value), BASES[base])
            accepted += 1
    assert accepted < (200 * WIDE or 15) / 2


@pytest.mark.parametrize(
    "formula",
    [
        "units + 1",
        "units * 20000",
        "units > 1",
        "1 / 0",
        "1 / 1e-320",
        "ceil(1 / 1e-320)",
        " * ".join(["99999999999"] * 15),
        "annuity(1, -99999999999)",
        "annuity(-5, 0.5)",
        "max()",
        "units",
        "True",
    ],
)
def test_a_formula_that_cannot_be_worked_out_breaks_nothing(formula):
    facts = Simulation(EconomyRules(changed({}), Options()), [suggested] * 2, 0, 2).known(2)
    for field, text in {
        "when": formula,
        "title": f"{{{formula}:euros}}",
        "models.irrelevant.npv": f"{{{formula}:percent}}",
        "causes.0.true_if": formula,
        "figures.0.answer": formula,
        "let.margin": formula,
    }.items():
        situations = {"situations": {"price_war": changed({})["situations"]["price_war"]}}
        scenario = changed(situations | {f"situations.price_war.{field}": text})
        posable = EconomyRules(scenario, Options()).situations
        for key in choose(posable, facts, 2):
            for seed in range(6):
                assert pose(key, posable[key], facts, seed).question.title


def visit_every_page(scenario, base, rounds, **design):
    game = classroom.new_game(scenario=base, parameters=scenario, **design)
    pupil = classroom.pupil_browser(classroom.new_seat(game, "Léa"))
    teacher = classroom.staff_browser(game.teacher)
    classroom.close_rounds(game, rounds)
    finish_debriefs(game)
    for name, access in ACCESS_RULES.items():
        if access.who and access.method == "get" and (WIDE or "pdf" not in name):
            with suppress(NoReverseMatch):
                address = reverse(name, kwargs={"slug": game.slug})
                yield (
                    name,
                    (pupil if "teammate" in access.who else teacher).get(address, follow=True),
                )


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(2 * WIDE or 1))
def test_figures_at_their_limits_break_no_page(seed):
    random = Random(seed)
    base = random.choice(sorted(BASES if WIDE else QUICK))
    design = options_for(base, random)._asdict()
    pages = dict(visit_every_page(extreme(BASES[base], random), base, 2 + seed % 5, **design))
    assert pages["play:decide"].status_code == 200
    assert not [name for name, page in pages.items() if page.status_code >= 500]


@pytest.mark.django_db
def test_markup_stays_text_on_every_page():
    scenario = changed({})
    for place in Place.root(scenario).walk():
        is_read = place.wording.label or place.pattern == "levels.*.name"
        if is_read and not place.wording.among and not place.wording.cents:
            text = {"text": MARKUP + "{{7*7}}{%x%}", "template": MARKUP}.get(place.shape.kind)
            if text:
                place.parent.value[place.path[-1]] = text
    checking.check(scenario, BASES["nova"])
    pages = [page for _, page in visit_every_page(scenario, "nova", 1, level=6)]
    texts = [page.text for page in pages if page.get("Content-Type", "").startswith("text/html")]
    assert not [text for text in texts if TAG in text]
    assert sum("&lt;img src=x&gt;%s{{7*7}}{%x%}" in text for text in texts) >= 4
