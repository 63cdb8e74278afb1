"""The live forecast, as the decision page shows it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.economy.deciding.unfunded import Unfunded, unfunded
from arena.economy.notices import Remark, remarks
from arena.economy.volumes import why_unmet
from arena.engine.indicators.facts import facts_of
from arena.engine.inputs.levers import Decision
from arena.engine.planning.forecast import Outlook, forecast
from arena.extensions import Registry
from arena.models import Game
from common.numbers import euros, number

# Each says whether, in this round of this game, teams must work out their forecast themselves.
FORECAST_HIDERS: Registry[Callable[[Game, int], bool]] = Registry()


class Projection(NamedTuple):
    facts: Mapping[str, float]  # Empty while the forecast is hidden.
    remarks: list[Remark]
    unfunded: Unfunded | None  # Set if the decision cannot be submitted.


def is_forecast_hidden(game: Game, round_number: int = 0) -> bool:
    """By default, in the open round. No page may then show pupils a figure of their forecast."""
    return any(hides(game, round_number or game.open_round) for hides in FORECAST_HIDERS)


def project(game: Game, outlook: Outlook, decision: Decision) -> Projection:
    refusal = unfunded(outlook, decision)
    warnings = [Remark("error", refusal.reason)] if refusal else []
    if is_forecast_hidden(game):
        return Projection({}, warnings, refusal)
    result = forecast(outlook, decision)
    facts = facts_of(outlook.setup, result)
    if (balance := result.trace.cash.before_rescue) < 0:
        # A rescue would stop the overdraft at its limit, and hide what the plan lacks.
        facts["net_cash"] -= result.trace.cash.past_limit
        limit = euros(facts["overdraft_limit"])
        text = _("Il manquerait %(balance)s en banque (découvert autorisé\u00a0: %(limit)s).") % {
            "balance": euros(-balance),
            "limit": limit,
        }
        warnings.append(Remark("warning", text))
    if facts["unmet"]:
        cause, missed = why_unmet(facts).capitalize(), number(facts["unmet"])
        text = _("%(cause)s, vous manqueriez %(missed)s des ventes prévues.") % {
            "cause": cause,
            "missed": missed,
        }
        warnings.append(Remark("info", text))
    warnings += remarks(result.notices, foreseen=True)
    return Projection(facts, sorted(warnings, key=lambda each: each.tone == "info"), refusal)
