"""What a company's earlier answers do to this round."""

from arena.engine.inputs.dilemmas import Dilemma
from arena.engine.inputs.setup import Setup
from arena.engine.market.events import Effects
from arena.engine.state import Company


def running_sequels(setup: Setup, company: Company, round_number: int) -> dict[str, Dilemma]:
    dilemmas = setup.economy.dilemmas
    return {
        deal.key: dilemmas[deal.key]
        for deal in company.deals
        if deal.has_sequel and round_number in dilemmas[deal.key].sequel_rounds
    }


def with_sequels(setup: Setup, company: Company, effects: Effects, round_number: int) -> Effects:
    if round_number not in setup.sequel_rounds:
        return effects
    for dilemma in running_sequels(setup, company, round_number).values():
        modifiers = dilemma.sequel.modifiers
        effects = effects | {name: effects.get(name, 1) * by for name, by in modifiers.items()}
    return effects
