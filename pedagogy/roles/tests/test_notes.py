import pytest

from arena.models import Game
from arena.scenarios.economy import is_on_engine
from arena.scenarios.registry import installed_scenarios
from arena.tests.classroom import close_rounds, new_game
from pedagogy.roles.desks import DESKS, controls_by_desk
from pedagogy.roles.notes import Briefing
from pedagogy.roles.rehearsal import rehearsal_of

pytestmark = pytest.mark.django_db
TRADES = [key for key, manifest in installed_scenarios().items() if is_on_engine(manifest)]


def seeded_game(**design):
    game = new_game(teams=1, bots=2, **design)
    Game.objects.filter(pk=game.pk).update(secret_seed="a1" * 16)
    return Game.objects.get(pk=game.pk)


@pytest.mark.parametrize("scenario", TRADES)
def test_in_every_trade_each_desk_has_levers_and_a_note_for_another(scenario):
    game = seeded_game(scenario=scenario, level=6)
    briefing = Briefing(rehearsal_of(game, 1), "1")
    controls = controls_by_desk(game.rules.setup)
    for desk in DESKS:
        assert controls[desk]
        needers = {line.for_desk for line in briefing.lines(desk)}
        assert needers and desk not in needers
    used = {x.key for own in controls.values() for x in own}
    assert not used - {lever for desk in DESKS.values() for lever in desk.levers.split()}


def test_a_note_comes_true_if_nobody_changes_anything():
    game, warned, struck = seeded_game(level=6), [], []
    rules = game.rules
    for number in range(1, 7):
        briefing = Briefing(rehearsal_of(game, number), "1")
        [(low, high)] = briefing.demand_ranges().values()
        warned += [event.title for desk in DESKS for event in briefing.warnings(desk)]
        close_rounds(game)
        turn = game.teams.get(number=1).turns.get(number=number)
        assert low <= turn.facts["demand"] <= high < 1.15 * low
        for key, first, _ in rules.trace(turn.details).events:
            event = rules.economy.events[key]
            if first == number and event.probability and event.modifiers and not event.delay:
                struck.append(event.title)
    assert struck and sorted(warned) == sorted(struck)


def test_a_hidden_forecast_keeps_its_figures_out_of_the_finance_note():
    briefing = Briefing(rehearsal_of(seeded_game(level=3), 1), "1", hides_forecast=True)
    [line] = briefing.lines("finance")
    assert not any(map(str.isdigit, line.text))
