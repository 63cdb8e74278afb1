"""What the replays of a closed round find. It is stored, and holds figures alone, in cents."""

from arena.engine.inputs.levers import Value
from arena.engine.inputs.schema import Data
from arena.scenarios.analysis import Analyst, Attribution, Played

DRAWS = 30


class Findings(Data):
    round_number: int
    is_first: bool  # There is no round to compare it with.
    # What the company sells. Rules that can name it in the reader's language are asked again.
    units: str
    one_unit: str
    facts: dict[str, int | float]
    forecast: dict[str, int | float] | None  # None if the team gave no estimate.
    attribution: Attribution
    played_levers: dict[str, Value]  # Only those that were searched for a better plan.
    best_levers: dict[str, Value]
    best_price: float
    best_net_income: int
    draws: tuple[int, ...]  # The net income under other luck, sorted.


def findings_of(rules: Analyst, played: Played, previous: Played | None, key: str) -> Findings:
    analysis = rules.analyse(played, key)
    forecast, (levers, best) = analysis.forecast(), analysis.best_nearby()
    return Findings(
        round_number=played.position.round_number,
        is_first=previous is None,
        units=analysis.units,
        one_unit=getattr(analysis, "one_unit", analysis.units),
        facts=dict(analysis.facts()),
        forecast=dict(forecast) if forecast else None,
        attribution=analysis.attribution(previous),
        played_levers={name: played.decisions[key].get(name, 0) for name in levers},
        best_levers=dict(levers),
        best_price=best.get("price", 0),
        best_net_income=int(best["net_income"]),
        draws=tuple(sorted(analysis.other_draws(DRAWS))),
    )
