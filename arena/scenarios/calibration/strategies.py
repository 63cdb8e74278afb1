"""Promise 4: no strategy is the answer."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from arena.engine.inputs.setup import Setup
from arena.scenarios.calibration.games import Player
from arena.scenarios.calibration.players import REFERENCE
from arena.scenarios.calibration.trial import Trial
from arena.scenarios.contract import Promise

CONTENDERS = ("volume", "balanced", "premium")
MOST_WINS = 0.6
# A share of fewer fields is mostly luck. Only a sample has such groups: they count in its total.
FEWEST_FIELDS = 60


def no_strategy_dominates(trial: Trial) -> Promise:
    """It must hold at each level, and for each length of round."""
    wins: dict[str, Counter[str]] = defaultdict(Counter)
    for table, seeds in trial.shared_seeds(trial.contest_seeds):
        for seed in seeds:
            winner = _winner(trial, table.setup, table.mixed_field(seed), seed)
            for group in ("all", f"level {table.setup.level}", table.setup.period):
                wins[group][winner] += 1
    shares = [
        (count[strategy] / count.total(), strategy, group)
        for group, count in wins.items()
        if group == "all" or count.total() >= FEWEST_FIELDS
        for strategy in CONTENDERS
    ]
    (least, loser, where_least), (most, leader, where_most) = min(shares), max(shares)
    overall = ", ".join(f"{key} {share:.0%}" for share, key, group in shares if group == "all")
    return Promise(
        "Volume, balanced and premium each win against some field of rivals; "
        "none wins over 60 % of mixed fields",
        f"of {wins['all'].total()} fields, {overall}; at most {most:.0%} ({leader}, {where_most}), "
        f"at least {least:.0%} ({loser}, {where_least})",
        least > 0 and most <= MOST_WINS,
    )


def _winner(trial: Trial, setup: Setup, rivals: Sequence[Player], seed: int) -> str:
    """Each contender takes the same seat in turn: the highest IPG wins the field."""
    return max(
        CONTENDERS, key=lambda key: trial.play(setup, [REFERENCE[key], *rivals], seed).ipg[0]
    )
