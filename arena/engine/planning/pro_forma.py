"""The open round's books on the team's own estimate, and on a worse and a better one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from arena.engine.accounting.money import whole
from arena.engine.accounting.statements import Accounts
from arena.engine.company_round import Result
from arena.engine.inputs.levers import Value
from arena.engine.inputs.setup import Setup
from arena.engine.planning.flows import Flow, flows_of, terms_of
from arena.engine.planning.forecast import Outlook, forecast

ENDLESS = 10**15


class ProForma(NamedTuple):
    result: Result
    flows: list[Flow]

    @property
    def accounts(self) -> Accounts:
        return Accounts(self.result.movements, self.result.closing.balances)


def pro_forma(outlook: Outlook, decision: Mapping[str, Value], change: float = 0) -> ProForma:
    """`change` moves demand away from the estimate. What the team makes or buys stays the same."""
    decision = with_demand(outlook.setup, decision, change)
    result = forecast(outlook, decision)
    # An invoice that a bank has bought no longer shows its term, so the terms are read elsewhere.
    unsold = forecast(never_rescued(outlook), {**decision, "factoring": 0, "discounting": 0})
    terms = terms_of(unsold.closing.dues, outlook.round_number * outlook.setup.days)
    flows = flows_of(outlook.setup, outlook.company, outlook.round_number, result.entries, terms)
    return ProForma(result, flows)


def with_demand(setup: Setup, decision: Mapping[str, Value], change: float) -> dict[str, Value]:
    estimates = [each.name for each in setup.open_controls if each.key == "expected_sales"]
    return {
        name: whole(int(value) * (1 + change)) if name in estimates else value
        for name, value in decision.items()
    }


def never_rescued(outlook: Outlook) -> Outlook:
    """With no limit to the overdraft, so that a plan shows all that it lacks."""
    economy = outlook.setup.economy
    finance = economy.finance.model_copy(update={"overdraft_limit": ENDLESS})
    economy = economy.model_copy(update={"finance": finance})
    return outlook._replace(setup=replace(outlook.setup, economy=economy))
