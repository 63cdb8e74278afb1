"""A decision as it was carried out, where the bank or the workshop could not follow it."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from arena.economy.deciding.decision_sheet import label_of, summary, value_in
from arena.economy.deciding.typed_levers import show_value, write_value
from arena.economy.portfolio.presence import ignored_in
from arena.engine.inputs.levers import PER_WORKSHOP, Decision, Value
from arena.models import Turn
from arena.scenarios.contract import Json
from arena.scenarios.economy import EconomyRules
from common.numbers import euros

# Each of these notices carries the figure that was granted.
_CUT_LEVERS = {
    "loan_reduced": "borrowing",
    "dividend_reduced": "dividend",
    "placement_reduced": "placement",
    "factoring_reduced": "factoring",
    "discounting_reduced": "discounting",
    "dismissals_reduced": "dismissals",
}


def as_funded(played: Decision, details: Json) -> Decision:
    """A turn's decision, once the bank had cut what it would not fund."""
    return {**played, **details.get("trace", {}).get("cuts", {})}


def played_summary(rules: EconomyRules, turn: Turn) -> list[tuple[str, str]]:
    setup, granted = rules.setup, dict(_granted(rules, turn))
    idle = ignored_in(setup, turn.facts)
    rows = dict(summary(setup, turn.played, idle))
    for control in (each for each in setup.open_controls if each.name not in idle):
        asked = value_in(turn.played, control)
        if (done := granted.get(control.name, asked)) != asked:
            rows[label_of(setup, control)] = _("%(done)s (demandé\u00a0: %(asked)s)") % {
                "done": show_value(control, done),
                "asked": write_value(control, asked),
            }
    if turn.opening_version and (loan := turn.opening.get("signed_loan")):
        rows[_("Prêt négocié")] = euros(loan[0])
    return list(rows.items())


def _granted(rules: EconomyRules, turn: Turn) -> Iterator[tuple[str, Value]]:
    yield from as_funded(turn.played, turn.details).items()
    for key, value in turn.details["notices"]:
        if key in _CUT_LEVERS:
            yield _CUT_LEVERS[key], value
        elif key == "investment_refused":
            equipment = (x for x in rules.setup.open_controls if x.key in PER_WORKSHOP)
            yield from ((each.name, 0) for each in equipment)
    if rules.economy.holds_stock:
        for product, batch in rules.trace(turn.details).supply.batches.items():
            yield rules.setup.name_of("production", product), batch.launched
