"""Promises 1 to 3: a beginner is safe, and the cash crisis comes when the story says."""

from collections import defaultdict
from statistics import fmean

from arena.scenarios.calibration.players import (
    REFERENCE,
    UNWARNED,
    balanced,
    suggested,
    undecided,
)
from arena.scenarios.calibration.trial import Trial
from arena.scenarios.contract import Promise

CRISIS_ROUND = 4
FINANCING_LEVEL = 3
PROFITABLE_SEEDS = 27 / 30
CLEAR_GAP = 5  # Points of IPG.
IN_CRISIS = 4 / 5


def suggested_plan_is_safe(trial: Trial) -> Promise:
    profitable, ahead, richer, behind = {}, {}, {}, {}
    for table, some_seeds in trial.shared_seeds(1 / 5):
        setup, rivals, name = table.setup, table.bots(table.companies - 1), str(table)
        games = [trial.play(setup, [suggested, *rivals], seed) for seed in range(trial.seeds)]
        profitable[name] = fmean(game.own.total("net_income") > 0 for game in games)
        followed = [games[seed] for seed in some_seeds]
        thoughtful = [trial.play(setup, [balanced, *rivals], seed) for seed in some_seeds]
        idle = [trial.play(setup, [undecided, *rivals], seed) for seed in some_seeds]
        ipg = fmean(game.ipg[0] for game in followed)
        ahead[name] = fmean(game.ipg[0] for game in thoughtful) - ipg
        behind[name] = ipg - fmean(game.ipg[0] for game in idle)
        richer[name] = sum(game.own.total("net_income") for game in thoughtful) > sum(
            game.own.total("net_income") for game in followed
        )
    least, where = _lowest(profitable)
    lead, lead_where = _lowest(ahead)
    lag, lag_where = _lowest(behind)
    return Promise(
        "The suggested plan ends in profit on 27 seeds of 30, thoughtful play beats it clearly, "
        "and a team that never decides ends behind it",
        f"in profit on at least {round(least * trial.seeds)} seeds of {trial.seeds} ({where}); "
        f"balanced play leads it by at least {lead:.1f} IPG points ({lead_where}) "
        f"and earns more at {sum(richer.values())} tables of {len(richer)}; "
        f"never deciding trails it by at least {lag:.1f} ({lag_where})",
        least >= PROFITABLE_SEEDS and lead >= CLEAR_GAP and all(richer.values()) and lag > 0,
    )


def cash_crisis(trial: Trial) -> tuple[Promise, Promise]:
    """Promises 2 and 3, which read the same games."""
    caught: dict[str, list[bool]] = defaultdict(list)
    premium: dict[str, list[bool]] = defaultdict(list)
    avoided, rescued = [], []
    for table, seeds in trial.shared_seeds(1 / 5):
        setup = table.setup
        for seed in seeds:
            rivals = table.mixed_field(seed)
            for strategy, player in UNWARNED.items():
                *before, crisis = trial.play(setup, [player, *rivals], seed, CRISIS_ROUND).own.facts
                rescued.append(any(facts["rescue_credit"] for facts in before))
                if setup.period != "year":
                    struck = crisis["net_income"] > 0 > crisis["net_cash"]
                    caught[f"level {setup.level}, {setup.period}"].append(struck)
                    if strategy == "premium":
                        premium[setup.period].append(struck)
            if setup.level >= FINANCING_LEVEL:
                warned = trial.play(setup, [REFERENCE["balanced"], *rivals], seed, CRISIS_ROUND)
                rescued += [
                    any(facts["rescue_credit"] for facts in seat.facts[:-1])
                    for seat in warned.seats
                ]
                if setup.period != "year":
                    avoided.append(warned.own.facts[-1]["net_cash"] >= 0)
    least, where = _lowest({name: fmean(each) for name, each in caught.items()})
    least_premium, period = _lowest({name: fmean(each) for name, each in premium.items()})
    return (
        Promise(
            "In round 4, four strategies in five, premium included, are in profit with negative "
            "net cash; from level 3, a team that saw it coming can avoid it",
            f"at least {least:.0%} of companies ({where}) and {least_premium:.0%} of premium ones "
            f"({period}); balanced play that reads its forecast keeps its net cash positive in "
            f"{sum(avoided)} games of {len(avoided)}",
            min(least, least_premium) >= IN_CRISIS
            and sum(avoided) >= PROFITABLE_SEEDS * len(avoided),
        ),
        Promise(
            "No reference strategy enters recovery before round 4",
            f"{sum(rescued)} companies of {len(rescued)}",
            not any(rescued),
        ),
    )


def _lowest(figures: dict[str, float]) -> tuple[float, str]:
    return min((figure, name) for name, figure in figures.items())
