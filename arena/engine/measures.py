"""What the IPG reads of a round. The scenario's data gives each measure its bounds and weight."""

from collections.abc import Mapping

from arena.engine.company_round import Result
from arena.engine.setup import Setup
from arena.engine.yardstick import Yardstick


def measures_of(
    setup: Setup, result: Result, facts: Mapping[str, float], companies: int
) -> dict[str, float]:
    return {key: facts[key] for key in ("operating_result", "net_cash", "revenue")}


def yardsticks(setup: Setup, companies: int, round_number: int) -> tuple[Yardstick, ...]:
    return ()
