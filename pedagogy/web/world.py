"""The end of a game: its world revealed, and what the team's lasting expenses earned there."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.economy.world import Portrayal, portray
from arena.engine.inputs.families import Clue
from arena.engine.market.clues import clues_heard
from arena.games.worlds import is_world_revealed
from arena.models import Game
from arena.scenarios.economy_payoffs import payoffs
from arena.scenarios.economy_replay import Replay
from arena.web.economy.screens import economy_rules
from arena.web.visits import Visit, render_tab, team_view
from pedagogy.debrief.background import played_round
from pedagogy.web.path import debrief_tab

SOLD_OUT = 0.05  # Of a game's demand, turned away.


class Reveal(NamedTuple):
    is_withheld: bool
    world: Portrayal | None = None
    clues: Sequence[Clue] = ()


def reveal_of(game: Game) -> Reveal | None:
    """None for a scenario that the engine does not play."""
    if not (rules := game.economy_rules):
        return None
    if not is_world_revealed(game):
        return Reveal(is_withheld=True)
    return Reveal(False, portray(rules.setup), clues_heard(rules.setup, game.round_count))


@team_view
def spending(request: HttpRequest, visit: Visit) -> HttpResponse:
    """It replays the game several times, so the final debrief fetches it apart."""
    game, team, _ = visit
    rules = economy_rules(game)
    if not is_world_revealed(game):
        return redirect("final_debrief", game.slug)
    rounds = (played_round(game, number) for number in range(1, game.open_round))
    history = [Replay(rules.setup, rules.state(each.position), each).inputs for each in rounds]
    found = payoffs(history, team.key)
    facts = team.turns.filter(number__lt=game.open_round).values_list("facts", flat=True)
    unmet, demand = (sum(each[name] for each in facts) for name in ("unmet", "demand"))
    drew_in_vain = any(each.gain < 0 and each.lever in ("marketing", "quality") for each in found)
    context = {
        "payoffs": found,
        "levers": rules.economy.levers,
        "was_sold_out": drew_in_vain and unmet > SOLD_OUT * demand,
    }
    return render_tab(request, visit, "learning/debrief/spending.html", debrief_tab(game), context)
