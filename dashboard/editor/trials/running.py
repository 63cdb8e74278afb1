"""Testing a variant. Each contender is one step of a job, so a class's debriefs never wait long."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice
from statistics import fmean
from typing import NamedTuple, cast

from django.db import transaction
from django.utils.translation import gettext as _

from arena.engine.accounting.calendar import Period
from arena.engine.worlds import draw_world
from arena.scenarios.calibration.games import ROUNDS
from arena.scenarios.calibration.players import bot
from arena.scenarios.contract import Options
from arena.scenarios.economy import EconomyRules
from arena.scenarios.situations import drawn_situations
from arena.scenarios.translations import for_reader
from common.jobs.models import Job
from common.jobs.queue import Priority, add_job, jobs_of, still_wanted
from common.languages import LANGUAGES, SOURCE_LANGUAGE, language, speaking
from dashboard.editor.models import Trial, Variant
from dashboard.editor.trials.simulation import Simulation
from dashboard.editor.trials.spared_situations import senseless_in
from dashboard.editor.trials.strategies import Contender, contenders, rules_to_test
from pedagogy.situations.questions import choose

GAMES, RIVALS = 5, 3

Warnings = tuple[list[str], dict[str, str]]  # A result's `missed` and `senseless`.


class ContenderResult(NamedTuple):
    """One contender's games. Amounts are means, in cents, and series have a value a round."""

    name: str
    kind: str
    advice: str
    ipg: float
    revenue: float
    incomes: list[float]
    cash: list[float]
    wins: int  # Games that end in profit, with no rescue along the way.
    missed: list[str]  # Scripted situations that one of its games could not pose.
    senseless: dict[str, str] | None = None  # By situation. None if the test did not look.
    # For each game in a drawn world: its family, its net income, and whether it is one of `wins`.
    worlds: Sequence[tuple[str, float, bool]] = ()
    language: str = SOURCE_LANGUAGE  # Of its words: that of whoever started the test.
    translations: Mapping[str, Warnings] = {}  # Of `missed` and `senseless`, by language.

    def for_reader(self) -> "ContenderResult":
        told = self.translations.get(language())
        return self._replace(missed=told[0], senseless=told[1]) if told else self


@transaction.atomic
def start(variant: Variant, level: int, period: Period) -> None:
    Variant.objects.select_for_update().only("pk").get(pk=variant.pk)
    Trial.objects.filter(variant=variant).delete()
    steps = len(contenders(rules_to_test(variant.parameters, Options(level, period))))
    trial = Trial.objects.create(
        variant=variant, revision=variant.revision, level=level, period=period, steps=steps
    )
    add_job(play_next, variant, arguments=trial.pk, steps=steps, priority=Priority.LONG)


def play_next(job: Job) -> None:
    trial = Trial.objects.select_related("variant").filter(pk=job.arguments).first()
    if not trial or trial.revision != trial.variant.revision:
        return
    rules = _rules_of(trial, trial.variant)
    result = play(rules, contenders(rules)[job.done])
    if result.missed or result.senseless:
        others = (code for code in LANGUAGES if code != result.language)
        told = {code: _warnings_in(code, trial, job.done) for code in others}
        result = result._replace(translations=told)
    results = [*trial.results[: job.done], result]
    with still_wanted(job) as is_wanted:
        if is_wanted:
            Trial.objects.filter(pk=trial.pk).update(results=results)


def _rules_of(trial: Trial, variant: Variant) -> EconomyRules:
    options = Options(trial.level, cast(Period, trial.period))
    return rules_to_test(for_reader(variant.parameters), options)


def _warnings_in(code: str, trial: Trial, step: int) -> Warnings:
    """They quote the scenario with a game's figures, so that game is played again."""
    with speaking(code):
        rules = _rules_of(trial, trial.variant)
        contender = contenders(rules)[step]
        return _warnings(next(_games(rules, contender)), contender)


def results_of(trial: Trial, variant: Variant) -> list[ContenderResult]:
    """Contenders are named again for a reader of another language, unless they may have changed."""
    results = [ContenderResult(*each).for_reader() for each in trial.results]
    if trial.revision != variant.revision or all(each.language == language() for each in results):
        return results
    named = contenders(_rules_of(trial, variant))
    if [each.kind for each in named] != [each.kind for each in results]:
        return results
    return [
        result._replace(name=contender.name, advice=contender.advice)
        for result, contender in zip(results, named, strict=True)
    ]


def running_job(variant: Variant) -> Job | None:
    return jobs_of(variant, play_next).filter(has_failed=False).first()


def _games(rules: EconomyRules, contender: Contender) -> Iterator[Simulation]:
    """Every contender meets the same rivals and the same luck, in the same worlds: the reference
    one, then one of each family in turn."""
    economy = rules.reference
    families = cycle(key for key, family in economy.worlds.items() if family.weight)
    for seed in range(GAMES):
        rivals = [bot(key) for key in islice(cycle(rules.economy.bots), seed, seed + RIVALS)]
        if contender.is_collective:
            rivals = [contender.player] * RIVALS
        world = draw_world(economy, seed, next(families, None)) if seed else None
        yield Simulation(rules.in_world(world), [contender.player, *rivals], seed, ROUNDS)


def _warnings(game: Simulation, contender: Contender) -> Warnings:
    return (
        _missed(game) if contender.kind == "suggested" else [],
        {} if contender.kind == "trick" else senseless_in(game),
    )


def play(rules: EconomyRules, contender: Contender) -> ContenderResult:
    games = list(_games(rules, contender))
    missed, senseless = _warnings(games[0], contender)

    def mean(fact: str) -> list[float]:
        return [
            fmean(each) for each in zip(*(game.own.series(fact) for game in games), strict=True)
        ]

    return ContenderResult(
        name=contender.name,
        kind=contender.kind,
        advice=contender.advice,
        ipg=fmean(game.ipg[0] for game in games),
        revenue=sum(mean("revenue")),
        incomes=mean("net_income"),
        cash=mean("net_cash"),
        wins=sum(map(_is_won, games)),
        missed=missed,
        senseless=senseless,
        worlds=[
            (drawn.family, game.own.total("net_income"), _is_won(game))
            for game in games
            if (drawn := game.rules.setup.world)
        ],
        language=language(),
    )


def _is_won(game: Simulation) -> bool:
    return game.own.total("net_income") > 0 and not any(game.own.series("rescue_credit"))


def _missed(game: Simulation) -> list[str]:
    situations = game.rules.situations
    return [
        _("%(situation)s (tour %(number)s)") % {"situation": situation.title, "number": number}
        for number in range(1, ROUNDS + 1)
        for facts in [game.known(number)]
        for key, situation in situations.items()
        if situation.round == number
        and key not in choose(drawn_situations(situations, 0, [key]), facts, number)
    ]
