"""Judging a decision apart from its luck: every option, on the same draws."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from statistics import fmean
from typing import Literal, NamedTuple

from arena.engine.accounting.money import Cents, whole
from arena.engine.draws import draw
from pedagogy.episodes.script import DECISIONS, ROUNDS, Episode
from pedagogy.episodes.simulator import PlayState, Simulator

DRAWS = 30
BAD_DRAWS = 3
UNSOUND_MERIT = 0.6  # The most that a choice earns when another was clearly better.

Luck = Callable[[int, str], float]  # From a round and a hazard to a roll between 0 and 1.
Policy = Callable[[int, Collection[str]], str]  # From a decision's index and the names that hold.
Verdict = Literal["deserved", "unlucky", "lucky", "lesson"]


class Prospect(NamedTuple):
    """The episode's result with an option, if the later decisions follow the advice."""

    mean: Cents
    bad_case: Cents
    lived: Cents  # On the play's own draw.


class Judgement(NamedTuple):
    verdict: Verdict
    merit: float  # From 0 to 1. Luck has no part in it.

    @property
    def is_sound(self) -> bool:
        return self.verdict in ("deserved", "unlucky")


def luck_of(seed: int) -> Luck:
    return partial(draw, seed)


@cache
def _spread_rolls(number: int, hazard: str) -> list[float]:
    """Evenly spaced, then shuffled: a one-in-three risk strikes in exactly ten draws."""
    order = sorted(range(DRAWS), key=lambda index: draw(index, number, hazard))
    return [(rank + 0.5) / DRAWS for rank in order]


def _common_roll(index: int, number: int, hazard: str) -> float:
    return _spread_rolls(number, hazard)[index]


COMMON_DRAWS: tuple[Luck, ...] = tuple(partial(_common_roll, index) for index in range(DRAWS))


def rolled(episode: Episode, number: int, names: set[str], luck: Luck) -> dict[str, bool]:
    """Whether each hazard in play strikes. One may bring on another that is listed after it."""
    names = set(names)
    outcomes = {}
    for key, hazard in episode.hazards.items():
        if number in hazard.rounds and key not in names and hazard.holds(names):
            outcomes[key] = luck(number, key) < hazard.probability(names)
            if outcomes[key]:
                names.add(key)
    return outcomes


def results(
    simulator: Simulator, moment: PlayState, policy: Policy, lucks: Sequence[Luck]
) -> list[Cents]:
    """The final result on each draw. Draws share a round for as long as their stories agree."""
    if moment.played == ROUNDS:
        return [moment.result] * len(lucks)
    names = simulator.names(moment)
    taken = [policy(moment.played, names)] if moment.played < DECISIONS else []
    names.update(taken)
    stories = defaultdict(list)
    for index, luck in enumerate(lucks):
        outcomes = rolled(simulator.episode, moment.played + 1, names, luck)
        stories[tuple(key for key, struck in outcomes.items() if struck)].append(index)
    finals: dict[int, Cents] = {}
    for struck, indexes in stories.items():
        after, _ = simulator.advance(moment, [*taken, *struck])
        ends = results(simulator, after, policy, [lucks[index] for index in indexes])
        finals |= dict(zip(indexes, ends, strict=True))
    return [finals[index] for index in range(len(lucks))]


def prospect(simulator: Simulator, moment: PlayState, option: str, luck: Luck) -> Prospect:
    def policy(index: int, names: Collection[str]) -> str:
        return (
            option if index == moment.played else simulator.episode.decisions[index].advised(names)
        )

    lived, *common = results(simulator, moment, policy, [luck, *COMMON_DRAWS])
    return Prospect(whole(fmean(common)), whole(fmean(sorted(common)[:BAD_DRAWS])), lived)


def prospects(simulator: Simulator, moment: PlayState, luck: Luck) -> dict[str, Prospect]:
    options = simulator.episode.decisions[moment.played].options
    return {option: prospect(simulator, moment, option, luck) for option in options}


def judge(options: Mapping[str, Prospect], choice: str, tolerance: Cents) -> Judgement:
    chosen = options[choice]
    best = max(options.values(), key=lambda each: each.mean)
    if chosen.mean >= best.mean - tolerance:
        # Winning a tender is no bad luck, even if a bolder bid would have won it too.
        went_badly = chosen.lived < chosen.mean - tolerance
        was_beaten = any(each.lived > chosen.lived + tolerance for each in options.values())
        return Judgement("unlucky" if went_badly and was_beaten else "deserved", 1)
    worst = min(each.mean for each in options.values())
    merit = UNSOUND_MERIT * (chosen.mean - worst) / (best.mean - worst)
    return Judgement("lucky" if chosen.lived >= best.lived - tolerance else "lesson", merit)
