"""A beginner is safe, and the cash crisis comes when the story says."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import fmean

from arena.scenarios.calibration.games import AutomatedGame, CompanyHistory
from arena.scenarios.calibration.players import UNWARNED, balanced, suggested, undecided
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.contract import Promise

CRISIS_ROUND = 4
SEEDS, COMPARED_SEEDS, FIRST_YEARS = 30, 12, 12
PROFITABLE_SEEDS = 27 / 30
CLEAR_GAP = 5  # Points of IPG.
IN_CRISIS = 4 / 5

Figures = dict[str, list[float]]


def suggested_plan_is_safe(trial: CalibrationTrial) -> Promise:
    profitable, ahead, richer, behind = (defaultdict[str, list[float]](list) for _ in range(4))
    compared = trial.seeds(COMPARED_SEEDS)
    for table, seed in trial.cases(SEEDS):
        rivals = trial.bots(table)
        followed = trial.play(table, [suggested, *rivals], seed)
        profitable[table.name].append(_profit(followed) > 0)
        if seed in compared:
            thoughtful = trial.play(table, [balanced, *rivals], seed)
            idle = trial.play(table, [undecided, *rivals], seed)
            ahead[table.name].append(thoughtful.ipg[0] - followed.ipg[0])
            richer[table.name].append(_profit(thoughtful) - _profit(followed))
            behind[table.name].append(followed.ipg[0] - idle.ipg[0])
    (least, where), (lead, lead_where) = lowest(profitable), lowest(ahead)
    (gain, gain_where), (lag, lag_where) = lowest(richer), lowest(behind)
    return Promise(
        "The suggested plan ends in profit in 27 worlds of 30, thoughtful play beats it clearly, "
        "and a team that never decides ends behind it",
        f"in profit in at least {round(least * SEEDS)} worlds of {SEEDS} ({where}); balanced play "
        f"leads it by at least {lead:.1f} IPG points ({lead_where}) and {gain / 100:+,.0f} € "
        f"({gain_where}); never deciding trails it by at least {lag:.1f} ({lag_where})",
        least >= PROFITABLE_SEEDS and lead >= CLEAR_GAP and gain > 0 and lag > 0,
    )


def cash_crisis(trial: CalibrationTrial) -> Promise:
    caught: Figures = defaultdict(list)
    premium: Figures = defaultdict(list)
    avoided = []
    for table, strategy, seat in first_years(trial):
        crisis = seat.facts[-1]
        if table.period == "year":
            continue
        if strategy == "warned":
            avoided.append(crisis["net_cash"] >= 0)
            continue
        caught[table.name].append(crisis["net_income"] > 0 > crisis["net_cash"])
        if strategy == "premium":
            premium[table.period].append(caught[table.name][-1])
    (least, where), (least_premium, period) = lowest(caught), lowest(premium)
    return Promise(
        "In round 4, four strategies in five, premium included, are in profit with negative "
        "net cash; from level 3, a team that saw it coming can avoid it",
        f"at least {least:.0%} of companies ({where}) and {least_premium:.0%} of premium ones "
        f"({period}); balanced play that reads its forecast keeps its net cash positive in "
        f"{sum(avoided)} games of {len(avoided)}",
        min(least, least_premium) >= IN_CRISIS and sum(avoided) >= PROFITABLE_SEEDS * len(avoided),
    )


def no_early_recovery(trial: CalibrationTrial) -> Promise:
    years = first_years(trial)
    rescued = [
        f"{strategy} at {table.name}"
        for table, strategy, seat in years
        if any(seat.series("rescue_credit")[:-1])
    ]
    example = f", such as {rescued[0]}" if rescued else ""
    return Promise(
        "No reference strategy enters recovery before round 4",
        f"{len(rescued)} companies of {len(years)}{example}",
        not rescued,
    )


@lru_cache(maxsize=1)
def first_years(trial: CalibrationTrial) -> list[tuple[GameKind, str, CompanyHistory]]:
    """Four rounds of each reference strategy with no precaution, and of one that is `warned`."""
    years = []
    for table, seed in trial.cases(FIRST_YEARS):
        rivals = trial.mixed_field(table, seed)
        players = UNWARNED | ({"warned": balanced} if trial.opens(table, "borrowing") else {})
        for strategy, player in players.items():
            game = trial.play(table, [player, *rivals], seed, CRISIS_ROUND)
            years.append((table, strategy, game.own))
    return years


def lowest(figures: Mapping[str, Sequence[float]]) -> tuple[float, str]:
    """The lowest mean, with the name of its group."""
    return min((fmean(each), name) for name, each in figures.items())


def _profit(game: AutomatedGame) -> float:
    return game.own.total("net_income")
