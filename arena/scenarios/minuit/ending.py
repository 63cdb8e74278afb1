"""A game that its teacher ends on a day that has already closed."""

from arena.games.rounds.positions import read_round
from arena.models import Game, Turn
from arena.scenarios.minuit.manifest import KEY
from arena.scenarios.minuit.rules import midnight, poach_duel
from arena.scenarios.minuit.rules.midnight import PoachOffer
from arena.scenarios.minuit.rules.state import Moment, SharedState
from arena.scenarios.minuit.scenario import dump_agency, dump_world, town_at
from arena.scenarios.minuit.today import Today, rules_of


def give_last_verdicts(game: Game) -> None:
    """On the offers which that day left open. Its published figures do not change."""
    if game.scenario != KEY:
        return
    morrow, day = read_round(game, game.open_round), game.closed_rounds
    town = town_at(morrow.position, {})
    if not (left_open := poach_duel.pending(town)):
        return
    # The morrow is given up, but a team that played its boards then has not forfeited.
    since = {poach.id: poach for poach in Today.of(game).world.poaches}
    for poach in left_open:
        poach.attack, poach.defence = since[poach.id].attack, since[poach.id].defence
    now = Moment(rules_of(game).tables, game.seed, day, town.world.hour)
    poach_duel.settle(now, town, is_final=True)

    morrow.round.world = dump_world(town.world)
    morrow.round.save(update_fields=["world"])
    for key, turn in morrow.turns.items():
        turn.opening = dump_agency(town.agencies[key])
    Turn.objects.bulk_update(morrow.turns.values(), ["opening"])
    last_turns = read_round(game, day).turns
    for key, turn in last_turns.items():
        decided = [each for each in turn.details.get("offers", ()) if PoachOffer(*each).verdict]
        verdicts = midnight.offers_of_the_day(SharedState(poaches=left_open), key, day)
        turn.details |= {"offers": [*decided, *verdicts]}
    Turn.objects.bulk_update(last_turns.values(), ["details"])
