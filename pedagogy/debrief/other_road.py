"""An offer's answer against the opposite one, over the rounds closed since and no further."""

from typing import NamedTuple

from arena.engine.dilemmas.terms import settled, terms_of
from arena.engine.inputs.dilemmas import ACCEPT, ASKED, REFUSE, Dilemma
from arena.engine.state import Deal
from arena.models import Game, Team
from arena.scenarios.economy import EconomyRules
from arena.scenarios.economy_replay import Replay
from arena.scenarios.economy_roads import Crossroads, Road
from pedagogy.debrief.background import played_round


class Fork(NamedTuple):
    dilemma: Dilemma
    rounds: range
    deal: Deal
    taken: Road
    other: Road
    is_sequel_due: bool  # Its first round has been played.
    has_sequel: bool  # On either road. False until it is due.
    furthest: Deal  # The boldest answer that would have been taken.

    @property
    def gain(self) -> int:
        """For the founders, of the road taken over the other."""
        return self.taken.owned - self.other.owned


def fork_of(game: Game, rules: EconomyRules, team: Team, number: int) -> Fork:
    setup, key = rules.setup, rules.setup.dilemma_keys[number]
    dilemma, rounds = setup.economy.dilemmas[key], range(number, game.open_round)
    played = [played_round(game, each) for each in rounds]
    history = [Replay(setup, rules.state(each.position), each).inputs for each in played]
    crossroads, deal = Crossroads(history, team.key), history[0].plans[team.key].deal
    assert deal

    def answered(answer: str) -> Deal:
        return settled(setup, terms_of(setup, crossroads.company, key, answer), game.seed)

    other = answered(REFUSE if deal.is_struck else ACCEPT)
    is_due = dilemma.sequel_rounds[0] in rounds
    return Fork(
        dilemma,
        rounds,
        deal,
        crossroads.taken,
        crossroads.road(other),
        is_due,
        is_due and (deal.has_sequel or other.has_sequel),
        [each for each in map(answered, ASKED) if each.is_struck][-1],
    )
