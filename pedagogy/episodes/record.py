"""What a play has lived through. It is stored, so that it reads the same after an upgrade."""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic import BaseModel

from arena import engine
from arena.engine.accounting.money import Cents
from arena.engine.accounting.statements import CURRENT_RESULT, Accounts
from arena.engine.company_round import Result
from arena.engine.indicators.facts import facts_of
from pedagogy.episodes.replays import Judgement, Luck, Prospect, judge, prospects, rolled
from pedagogy.episodes.script import DECISIONS, ROUNDS, Decision, Episode
from pedagogy.episodes.simulator import PlayState, Simulator

WON_FROM = 5  # Sound decisions.


class Period(BaseModel):
    movements: dict[str, Cents]
    balances: dict[str, Cents]
    figures: dict[str, float]
    news: dict[str, bool | str]  # By hazard: whether it struck. Release 0.1.0 stored the words.

    @property
    def accounts(self) -> Accounts:
        return Accounts(self.movements, self.balances)

    def told(self, episode: Episode) -> dict[str, str]:
        texts = {}
        for key, outcome in self.news.items():
            hazard = episode.hazards[key]
            text = hazard.news if outcome else hazard.otherwise
            texts[key] = outcome if isinstance(outcome, str) else text
        return {key: text for key, text in texts.items() if text}


class TakenDecision(BaseModel):
    choice: str
    prospects: dict[str, Prospect]
    judgement: Judgement
    engine_version: str


class ReadSource(NamedTuple):
    decision: int
    source: int


class PlayRecord(BaseModel):
    periods: list[Period]  # The first is the round before the episode.
    steps: list[TakenDecision] = []
    readings: list[ReadSource] = []
    asides: list[int | str] = []  # Their places in the decision at hand; from 0.1.0, their words.

    def asides_in(self, decision: Decision) -> list[str]:
        return [
            each if isinstance(each, str) else decision.asides[each].text for each in self.asides
        ]

    @property
    def result(self) -> float:
        return sum(period.figures["result"] for period in self.periods[1:])

    @property
    def sound_decisions(self) -> int:
        return sum(step.judgement.is_sound for step in self.steps)

    @property
    def is_won(self) -> bool:
        return self.sound_decisions >= WON_FROM


def begin(simulator: Simulator) -> PlayRecord:
    return PlayRecord(periods=[_period(simulator, simulator.prologue, {})])


def live_through(
    simulator: Simulator, record: PlayRecord, moment: PlayState, choice: str, luck: Luck
) -> tuple[PlayRecord, PlayState]:
    """Judge a choice, then play its round; after the last choice, all the rounds that remain."""
    episode = simulator.episode
    options = prospects(simulator, moment, luck)
    step = TakenDecision(
        choice=choice,
        prospects=options,
        judgement=judge(options, choice, episode.tolerance),
        engine_version=engine.VERSION,
    )
    moment, period = play_round(simulator, moment, [choice], luck)
    periods = [*record.periods, period]
    while DECISIONS <= moment.played < ROUNDS:
        moment, period = play_round(simulator, moment, [], luck)
        periods.append(period)
    ahead = episode.decisions[moment.played].asides if moment.played < DECISIONS else ()
    asides = [place for place, aside in enumerate(ahead) if aside.holds(simulator.names(moment))]
    return PlayRecord(periods=periods, steps=[*record.steps, step], asides=[*asides]), moment


def play_round(
    simulator: Simulator, moment: PlayState, taken: list[str], luck: Luck
) -> tuple[PlayState, Period]:
    outcomes = rolled(
        simulator.episode, moment.played + 1, simulator.names(moment).union(taken), luck
    )
    moment, result = simulator.advance(moment, [*taken, *filter(outcomes.get, outcomes)])
    return moment, _period(simulator, result, outcomes)


def _period(simulator: Simulator, result: Result, news: Mapping[str, bool]) -> Period:
    facts = facts_of(simulator.setup(), result)
    figures = {key: facts[key] for key in ("revenue", "net_cash", simulator.episode.gauge)}
    period = Period(
        movements=result.movements, balances=result.closing.balances, figures=figures, news={**news}
    )
    period.figures["result"] = CURRENT_RESULT.amount(period.accounts)
    return period
