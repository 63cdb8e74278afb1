"""Situations as pupils would be posed them, in games played with no database."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from arena.scenarios.calibration.games import ROUNDS, Player
from arena.scenarios.calibration.players import bot, suggested
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.formulas import Facts, Scope
from arena.scenarios.situations import Situation
from pedagogy.grades.scoring import MODEL_CREDIT, Answer, score
from pedagogy.situations.questions import Posed, choose, worded
from pedagogy.situations.versions import UnposableError, Version, draw_version

GAMES = 4  # Played by one pupil in the same way, each in its own world.
VERSIONS = 6  # Of each script in each game.
HABITS = (suggested, bot("balanced", is_strong=False))
NUMBER = re.compile(r"\d[\d\u202f]*(?:,\d+)?")


class Paper(NamedTuple):
    """One pupil's situation, with its correction."""

    situation: Situation
    facts: Facts
    version: Version
    posed: Posed

    @property
    def scope(self) -> Scope:
        return Scope(self.facts, self.situation.let | self.version.values)

    def diagnosis(self, beliefs: Sequence[float]) -> float:
        """For ticking the statements believed more than the others, or else one at random."""
        mean = fmean(beliefs)
        if ticked := [place for place, each in enumerate(beliefs) if each > mean + 1e-9]:
            return score(self.posed.solution, Answer(ticked, None, None)).diagnosis
        return 1 / len(beliefs)

    def blind_diagnosis(self, ticks: int) -> float:
        """For ticking that many statements at random."""
        places = range(len(self.version.causes))
        hands = combinations(places, min(ticks, len(places)))
        return fmean(score(self.posed.solution, Answer(h, None, None)).diagnosis for h in hands)

    def model(self, beliefs: Sequence[float]) -> float:
        """For choosing at random among the models believed most."""
        offered = zip(self.version.models, beliefs, strict=True)
        return fmean(MODEL_CREDIT[m.relevance] for m, each in offered if each == max(beliefs))


class PlayedGame(NamedTuple):
    scripts: dict[str, list[Paper]]  # Every script of the level, whichever the game would draw.
    detected: list[Paper]


def without_figures(text: str) -> str:
    return NUMBER.sub("#", text)


def levels_tried(trial: CalibrationTrial) -> Sequence[int]:
    """In a sample, the first of each set."""
    scripts = (each for each in trial.parameters.get("situations", {}).values() if "round" in each)
    firsts = sorted({each.get("from_level") or 1 for each in scripts})
    return trial.levels if trial.is_full and firsts else firsts


@cache
def careers(trial: CalibrationTrial, level: int) -> list[list[PlayedGame]]:
    """For each way of playing, the games of a pupil who always plays so."""
    seeds = iter(trial.seeds(GAMES * len(HABITS)))
    return [[_played(trial, level, own, next(seeds)) for _ in range(GAMES)] for own in HABITS]


def _played(trial: CalibrationTrial, level: int, own: Player, seed: int) -> PlayedGame:
    kind = GameKind(level)
    last = max(ROUNDS, len(trial.economy.story))
    game = trial.play(kind, [own, *trial.bots(kind, is_strong=False)], seed, last - 1)
    situations, played = game.rules.situations, PlayedGame({}, [])
    detectable = {key: each for key, each in situations.items() if not each.round}
    room = game.rules.setup.difficulty.situations - 1

    def paper(key: str, facts: Facts, pupil: int) -> Paper:
        version = draw_version(key, situations[key], facts, f"{seed}/{level}/{pupil}")
        return Paper(situations[key], facts, version, worded(key, situations[key], facts, version))

    for number in range(1, last + 1):
        facts = game.known(number)
        for key in (key for key, each in situations.items() if each.round == number):
            with suppress(UnposableError):
                played.scripts[key] = [paper(key, facts, pupil) for pupil in range(VERSIONS)]
        met = {each.posed.key for each in played.detected}
        played.detected.extend(
            paper(key, facts, 0) for key in choose(detectable, facts, number, met, room)
        )
    return played
