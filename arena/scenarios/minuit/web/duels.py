"""La Passe de Minuit: the houses, the choice of a squad, and the fight."""

from functools import partial

from arena.scenarios.minuit.rules import artists, beads, duel
from arena.scenarios.minuit.rules.exact import rounded
from arena.scenarios.minuit.rules.state import Duel
from arena.scenarios.minuit.web.boards import board_context
from arena.scenarios.minuit.web.cards import pick_fighters
from arena.scenarios.minuit.web.screens import Context, Screen, own, screen

VERDICT_SECONDS = 30


@screen(
    "duel",
    start=own(
        lambda n, a, s: duel.start(n, a, s.number("house"), s.number("tier"), s.numbers("artist"))
    ),
    trace=own(
        lambda n, a, s: duel.trace(n, a, s.number("step"), s.cells(beads.SIZE)), in_bout=True
    ),
    give_up=own(lambda now, agency, sent: duel.give_up(now, agency), in_bout=True),
)
def houses(shown: Screen) -> tuple[str, Context]:
    rules, agency = shown.tables.duel, shown.agency
    bout = agency.duels.get(shown.now.player)
    if bout and bout.status == "playing":
        return "duel", _fight(shown, bout)
    tier = min(shown.asked.optional("palier") or 0, len(rules.tiers) - 1)
    listed = [_house(shown, index, tier) for index in range(len(rules.houses))]
    chosen = None if shown.just_moved in ("trace", "give_up") else shown.asked.optional("maison")
    picker = pick_fighters(shown, "maisons" if chosen is None else "passe", rules.endurance)
    context = {
        "tier": tier,
        "left": rules.a_day - agency.tally.get("duels_started", 0),
        "picker": picker,
        "power": duel.squad_power(artists.powers(shown.tables, picker.squad)),
        "last": bout
        if bout and shown.now.seconds - duel.last_move(bout) < VERDICT_SECONDS
        else None,
        "last_house": bout and rules.houses[bout.house],
    }
    if chosen is not None and chosen < len(listed):
        return "house", context | listed[chosen]
    return "houses", context | {"houses": listed}


def _house(shown: Screen, index: int, tier: int) -> Context:
    rules, agency = shown.tables.duel, shown.agency
    house, level = rules.houses[index], rules.tiers[tier]
    opens_at = max(house.earned, level.earned)
    return {
        "index": index,
        "house": house,
        "required": rounded(house.power * level.grip),
        "grip": duel.full_grip(shown.tables, house, level),
        "opens_at": opens_at if agency.earned < opens_at else 0,
        "stake": duel.at_stake(shown.tables, agency, index, tier),
        "is_beaten": (index, tier) in agency.beaten,
        "is_replay": index in agency.beaten_today,
    }


def _fight(shown: Screen, bout: Duel) -> Context:
    tables = shown.tables
    house, tier = tables.duel.houses[bout.house], tables.duel.tiers[bout.tier]
    turn, index = duel.turn_and_index(tables, bout)
    return {
        "bout": bout,
        "house": house,
        "tier": tier,
        "full_grip": duel.full_grip(tables, house, tier),
        "turn": turn,
        "index": index,
        "bonuses": [duel.INDEX_BONUS * each for each in range(tables.duel.chains_a_turn)],
        "attack": duel.attack_at(house, turn),
        "suffered": duel.attack_at(house, turn - 1) if turn > 1 and not index else None,
        **board_context(bout.board, bout.step, partial(duel.blow, tables, bout)),
    }
