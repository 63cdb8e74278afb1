"""An offer is a real dilemma: its right answer depends on the company and on its world."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from statistics import fmean
from typing import NamedTuple

from arena.engine.bots.deciding import decide, strong_by_default
from arena.engine.dilemmas.terms import terms_of
from arena.engine.inputs.dilemmas import ACCEPT, ANSWER, ANSWERS, ASKED, REFUSE
from arena.engine.inputs.levers import Decision
from arena.engine.inputs.setup import Setup
from arena.scenarios.analysis import Played
from arena.scenarios.calibration.games import AutomatedGame, Player, View
from arena.scenarios.calibration.players import TEMPERAMENTS, suggested
from arena.scenarios.calibration.trial import CalibrationTrial
from arena.scenarios.contract import Promise
from arena.scenarios.economy_replay import Replay, RoundInputs
from arena.scenarios.economy_roads import Crossroads

GAMES, SAMPLED_GAMES = 90, 30
LEVELS = (2, 3, 5)
LEAST_SHARE = 0.1  # Of the games, for accepting to beat refusing, and for the opposite.
MOST_SHARE = 0.7  # Of the games, for any one answer to an offer to be the best.
MOST_GAIN = 0.75  # Of what the best answers earn, for one answer given to every offer.

# By answer, what the founders may expect to own at the end, over refusing.
Gains = dict[str, float]


class Case(NamedTuple):
    offer: str
    gains: Gains

    @property
    def best(self) -> str:
        return max(self.gains, key=self.gains.__getitem__)


def no_answer_always_wins(trial: CalibrationTrial) -> Promise:
    everyone, by_offer = list(cases(trial)), defaultdict(list)
    for case in everyone:
        by_offer[case.offer].append(case)
    lines, verdicts = [], []
    for key, found in by_offer.items():
        pays = fmean(case.gains[ACCEPT] > 0 for case in found)
        best = {answer: fmean(case.best == answer for case in found) for answer in ANSWERS}
        verdicts.append(LEAST_SHARE <= pays <= 1 - LEAST_SHARE and max(best.values()) <= MOST_SHARE)
        shares = ", ".join(f"{answer} {share:.0%}" for answer, share in best.items())
        lines.append(f"{key}: accepting beats refusing in {pays:.0%} of games; best: {shares}")
    if everyone:
        fixed = {answer: fmean(case.gains[answer] for case in everyone) for answer in ASKED}
        ideal = fmean(case.gains[case.best] for case in everyone)
        verdicts.append(max(fixed.values()) <= MOST_GAIN * ideal)
        means = ", ".join(f"always {answer} {gain / 100:+,.0f} €" for answer, gain in fixed.items())
        lines.append(f"an offer, over refusing: the best answer {ideal / 100:+,.0f} €, {means}")
    return Promise(
        "For each offer, accepting and refusing each pay in a tenth of games or more, and no "
        "answer is best in over 70 %; none, given always, earns over 75 % of what the best earn",
        "\n".join(lines) or "no offers",
        all(verdicts),
    )


def cases(trial: CalibrationTrial) -> Iterator[Case]:
    """The reference strategies refuse every offer, and each other road is then replayed."""
    seeds = trial.seeds(GAMES if trial.is_full else SAMPLED_GAMES)
    players = [suggested, *map(_refusing, TEMPERAMENTS.values())]
    for seed, level, player in zip(seeds, cycle(LEVELS), cycle(players)):
        table = trial.table(min(level, len(trial.economy.levels)))
        game = trial.play(table, [player, *trial.mixed_field(table, seed)], seed)
        setup, history = game.rules.setup, _history(game)
        for number, key in setup.dilemma_keys.items():
            if number <= trial.rounds:
                yield Case(key, _gains(setup, key, Crossroads(history[number - 1 :], "0")))


def _gains(setup: Setup, key: str, crossroads: Crossroads) -> Gains:
    """Over the odds of the sequel and of each counter, so that luck makes no answer right."""
    sequel = setup.economy.dilemmas[key].sequel

    def expected(answer: str) -> float:
        deal = terms_of(setup, crossroads.company, key, answer)
        odds = sequel.probability if deal.is_struck == (sequel.after == "deal") else 0
        return sum(
            weight * crossroads.road(deal._replace(has_sequel=comes)).owned
            for comes, weight in ((True, odds), (False, 1 - odds))
            if weight
        )

    refused = expected(REFUSE)
    return {REFUSE: 0} | {
        answer: (1 - asked) * (expected(answer) - refused) for answer, asked in ASKED.items()
    }


def _history(game: AutomatedGame) -> list[RoundInputs]:
    rules = game.rules
    return [
        Replay(rules.setup, rules.state(at), Played(at, game.decisions(number), game.seed)).inputs
        for number, at in enumerate(game.positions[:-1], 1)
    ]


def _refusing(temperament: str) -> Player:
    def play(view: View) -> Decision:
        habits, is_strong = view.setup.economy.bots[temperament], strong_by_default(view.setup)
        return decide(view.outlook, habits, view.rival_prices, is_strong, {ANSWER: REFUSE})

    return play
