"""The two promises, and the detail that shows an author what gives an answer away."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from statistics import fmean
from typing import NamedTuple

from arena.scenarios.calibration.promises import Check
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.contract import Promise
from arena.scenarios.situations import drawn_situations
from competition.cribbing.copier import Copier
from competition.cribbing.papers import Paper, careers, levels_tried
from competition.cribbing.word_reader import MODEL_TACTICS, NAMED, cause_tactics
from pedagogy.exercises.marking import credit_without_working
from pedagogy.grades.scoring import DIAGNOSIS_WEIGHT, FIGURE_WEIGHT, MODEL_WEIGHT

COPIERS_MARK = 8
# The reader's best tactic is picked afterwards, on a sample, which flatters it by up to this.
LUCK = 0.5
BLIND_TICKS = {f"{count} at random": count for count in (1, 2, 3)}
POINTS = {"diagnosis": 20 * DIAGNOSIS_WEIGHT, "model": 20 * MODEL_WEIGHT}
POINTS["figure"] = 20 * FIGURE_WEIGHT


class Sitting(NamedTuple):
    paper: Paper
    credits: Mapping[str, Mapping[str, float]]  # By part of the mark, then by tactic: 0 to 1.
    beliefs: Mapping[str, Sequence[float]] = {}  # In each statement, by tactic.


def checks(*, is_detailed: bool = False) -> dict[str, Check]:
    return {
        "copier": partial(copying_fails, is_detailed=is_detailed),
        "wording": partial(wording_tells_nothing, is_detailed=is_detailed),
    }


def copying_fails(trial: CalibrationTrial, *, is_detailed: bool = False) -> Promise:
    lines, marks = [], []
    for level in levels_tried(trial):
        sittings = list(_copied(trial, level))
        tactics = _best_tactics(sittings)
        marks.append(sum(_points(sittings, tactics).values()))
        lines.append(f"level {level}: {_said(_points(sittings, tactics))}")
        for key, own in _by_script(sittings).items() if is_detailed else ():
            lines.append(f"  {key}: {_said(_points(own, tactics))}")
            lines += [f"    {leak}" for leak in _leaks(own, tactics["diagnosis"])]
    claim = (
        "A player who has read every correction of three other games, and calculates nothing, "
        f"scores at most {COPIERS_MARK} out of 20."
    )
    return Promise(claim, "\n".join(lines), max(marks, default=0) <= COPIERS_MARK)


def wording_tells_nothing(trial: CalibrationTrial, *, is_detailed: bool = False) -> Promise:
    lines, leads = [], []
    for level in levels_tried(trial):
        sittings = list(_read(trial, level))
        luckiest = max(BLIND_TICKS, key=partial(_earned, sittings, "diagnosis"))
        tactics, blind = _best_tactics(sittings), {"diagnosis": luckiest, "model": "chance"}
        chance, points = sum(_points(sittings, blind).values()), _points(sittings, tactics)
        leads.append(sum(points.values()) - chance)
        lines.append(f"level {level}: {_said(points)}, where chance gives {chance:.1f}")
        if is_detailed:
            lines.append(f"  statements: {tactics['diagnosis']}; models: {tactics['model']}")
            for key, own in _by_script(sittings).items():
                luck = _said(_points(own, blind))
                lines.append(f"  {key}: {_said(_points(own, tactics))}; chance {luck}")
                lines += [
                    f"    {leak}" for leak in _leaks(own, tactics["diagnosis"], is_copied=False)
                ]
    claim = f"Wording alone does no better than chance, within {LUCK} out of 20."
    return Promise(claim, "\n".join(lines), max(leads, default=0) <= LUCK)


def _copied(trial: CalibrationTrial, level: int) -> Iterator[Sitting]:
    """Each game in turn is the marked one. The others draw their scripts anew for every paper."""
    situations = trial.rules(GameKind(level), trial.first_seed).situations
    seeds = count(trial.first_seed)
    for games in careers(trial, level):
        for game in games:
            for papers in game.scripts.values():
                for pupil, paper in enumerate(papers):
                    read = []
                    for other in (each for each in games if each is not game):
                        drawn = drawn_situations(situations, next(seeds))
                        read += [own[pupil] for key, own in other.scripts.items() if key in drawn]
                        read += other.detected
                    copier = Copier(read)
                    causes, models = (
                        copier.beliefs_in_causes(paper),
                        copier.beliefs_in_models(paper),
                    )
                    credits = _credits(paper, causes, models) | {
                        "figure": {"": _figure_credit(copier, paper)}
                    }
                    yield Sitting(paper, credits, causes)


def _figure_credit(copier: Copier, paper: Paper) -> float:
    exercise = paper.situation.exercise
    is_asked = exercise and paper.situation.round != 1  # Round 1 has no entries to work on.
    return credit_without_working(exercise or "") if is_asked else copier.figure(paper)


def _read(trial: CalibrationTrial, level: int) -> Iterator[Sitting]:
    games = [game for career in careers(trial, level) for game in career]
    papers = [paper for game in games for own in game.scripts.values() for paper in own]
    tactics = cause_tactics(papers)
    for paper in papers:
        models = {"chance": [0.0] * len(paper.version.models)}
        causes = {name: tactic(paper) for name, tactic in tactics.items()}
        models |= {name: tactic(paper) for name, tactic in MODEL_TACTICS.items()}
        credits = _credits(paper, causes, models)
        credits["diagnosis"] |= {name: paper.blind_diagnosis(n) for name, n in BLIND_TICKS.items()}
        no_belief = dict.fromkeys(BLIND_TICKS, [0.0] * len(paper.version.causes))
        yield Sitting(paper, credits, causes | no_belief)


def _credits(
    paper: Paper, causes: Mapping[str, Sequence[float]], models: Mapping[str, Sequence[float]]
) -> dict[str, dict[str, float]]:
    return {
        "diagnosis": {name: paper.diagnosis(beliefs) for name, beliefs in causes.items()},
        "model": {name: paper.model(beliefs) for name, beliefs in models.items()},
    }


def _best_tactics(sittings: Sequence[Sitting]) -> dict[str, str]:
    return {
        part: max((_earned(sittings, part, name), name) for name in tactics)[1]
        for part, tactics in sittings[0].credits.items()
    }


def _points(sittings: Sequence[Sitting], tactics: Mapping[str, str]) -> dict[str, float]:
    return {part: _earned(sittings, part, name) for part, name in tactics.items()}


def _earned(sittings: Sequence[Sitting], part: str, tactic: str) -> float:
    """Each round weighs the same, however many scripts it has."""
    rounds = _grouped(sittings, lambda each: str(each.paper.situation.round)).values()
    return POINTS[part] * fmean(fmean(each.credits[part][tactic] for each in own) for own in rounds)


def _said(points: Mapping[str, float]) -> str:
    parts = ", ".join(f"{part} {earned:.1f}" for part, earned in points.items())
    return f"{sum(points.values()):.1f} ({parts})"


def _grouped(sittings: Iterable[Sitting], by: Callable[[Sitting], str]) -> dict[str, list[Sitting]]:
    groups = defaultdict(list)
    for each in sittings:
        groups[by(each)].append(each)
    return groups


def _by_script(sittings: Iterable[Sitting]) -> dict[str, list[Sitting]]:
    return _grouped(sittings, lambda each: each.paper.posed.key)


def _leaks(sittings: Sequence[Sitting], tactic: str, *, is_copied: bool = True) -> Iterator[str]:
    """Of one script: whatever is guessed right far more often than a coin would."""
    guesses = defaultdict(list)
    for paper, _, beliefs in sittings:
        for cause, belief in zip(paper.posed.solution.causes, beliefs[tactic], strict=True):
            is_ticked = belief > fmean(beliefs[tactic]) + 1e-9
            guesses[cause.key].append((cause.is_true, is_ticked == cause.is_true))
    for key, made in sorted(guesses.items()):
        true, right = map(fmean, zip(*made, strict=True))
        if right >= 0.7:
            yield f"cause {key}: true {true:.0%}, guessed {right:.0%} of {len(made)}"
    by_model = _grouped(
        sittings, lambda s: s.paper.situation.needs[s.paper.version.need_place].best_model
    )
    for key, own in by_model.items():
        if is_copied and (share := len(own) / len(sittings)) > 0.5:
            yield f"model {key}: the best for {share:.0%} of pupils"
        if not is_copied and fmean(each.credits["model"][NAMED] for each in own) >= 0.8:
            yield f"model {key}: {NAMED}"
    for key, own in _grouped(sittings, lambda each: each.paper.posed.question.figure_key).items():
        is_asked = not own[0].paper.situation.exercise
        if (
            is_copied
            and is_asked
            and (share := fmean(each.credits["figure"][""] for each in own)) >= 0.2
        ):
            yield f"figure {key}: recalled by {share:.0%} of {len(own)}"
