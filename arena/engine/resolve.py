"""One round for all companies."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arena.engine.company_round import Result, conclude, prepare
from arena.engine.dilemmas.sequels import with_sequels
from arena.engine.dilemmas.terms import plan_of, settled
from arena.engine.finance.spending_limit import funding_of
from arena.engine.inputs.setup import Setup
from arena.engine.market import customers, events
from arena.engine.market.allocation import allocate
from arena.engine.state import State, World


class Resolution(NamedTuple):
    state: State
    results: dict[str, Result]
    potential: dict[str, int]

    @property
    def market_units(self) -> int:
        return sum(sum(each.trace.sales.sold.values()) for each in self.results.values())


def resolve(
    setup: Setup,
    state: State,
    decisions: Mapping[str, Mapping[str, object]],
    seed: int,
    round_number: int,
    cards: Sequence[events.EventCard] = (),
) -> Resolution:
    """The same input gives the same output, whoever decided and in whatever order."""
    economy = setup.economy
    chances = events.roll_chances(setup, seed, round_number)
    known = events.known_events(setup, state.world, round_number)
    shared = events.with_new(
        setup,
        known,
        events.market_strikes(chances) + [card.event for card in cards if card.company is None],
        round_number,
    )

    offers = {}
    for key, company in state.companies.items():
        plan = plan_of(setup, company, decisions[key], round_number)
        foreseen = events.effects_of(setup, known + company.events, round_number)
        foreseen = with_sequels(setup, company, foreseen, round_number)
        funding = funding_of(setup, company, plan, foreseen, round_number)
        if cuts := funding.cuts():
            plan = plan_of(setup, company, {**decisions[key], **cuts}, round_number)
        if plan.deal:
            plan = plan._replace(deal=settled(setup, plan.deal, seed))
        strikes = events.company_strikes(setup, chances, company, plan) if chances else []
        strikes += [card.event for card in cards if card.company == key]
        own = events.with_new(setup, company.events, strikes, round_number)
        offer = prepare(setup, company, plan, shared, own, round_number)
        offers[key] = offer._replace(refused=funding) if cuts else offer

    effects = events.effects_of(setup, shared, round_number)
    potential = {
        segment: customers.potential(setup, segment, round_number, effects, seed, len(offers))
        for segment in economy.segments
    }
    custom = allocate(setup, potential, offers, round_number)

    crowding = customers.crowding(economy.market, len(offers))
    reference = {segment: units / crowding for segment, units in potential.items()}
    results = {
        key: conclude(
            setup, offer, custom[key].demand, reference, round_number, custom[key].inherited
        )
        for key, offer in offers.items()
    }
    world = World(events.still_ahead(shared, round_number))
    closing = State(world, {key: result.closing for key, result in results.items()})
    return Resolution(closing, results, potential)
