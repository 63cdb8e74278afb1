"""Sending a squad of one domain: on a contract, or to a trial."""

from math import ceil

from arena.scenarios.minuit.rules import abilities, artists, contracts, trials, work
from arena.scenarios.minuit.rules.state import Agency, Contract, Moment
from arena.scenarios.minuit.web.cards import pick_for
from arena.scenarios.minuit.web.screens import Context, Screen, own, screen
from arena.scenarios.minuit.web.sent import Sent


def _equip_for_contract(now: Moment, agency: Agency, sent: Sent) -> str:
    colour = contracts.on_offer(agency, sent.number("contract")).colour
    return abilities.equip_for(now, agency, sent.numbers("artist"), colour)


def _equip_for_trial(now: Moment, agency: Agency, sent: Sent) -> str:
    colour = trials.trial(now.tables, agency.trials).colour
    return abilities.equip_for(now, agency, sent.numbers("artist"), colour)


@screen(
    "contracts",
    send=own(
        lambda n, a, sent: contracts.send(n, a, sent.number("contract"), sent.numbers("artist"))
    ),
    equip=own(_equip_for_contract),
)
def board(shown: Screen) -> tuple[str, Context]:
    tables, agency = shown.tables, shown.agency
    offered = [contract for contract in agency.contracts if not contract.squad]
    for contract in offered:
        if contract.id == shown.asked.optional("contrat"):
            return "contract", _offer(shown, contract)
    return "contracts", {
        "offers": [_offer(shown, contract) for contract in offered],
        "under_way": [
            (
                contract,
                contract.ends_at - shown.now.hour,
                [artist.name for artist in artists.still_here(agency, contract.squad)],
                contracts.outcome(tables, contract, contract.power),
            )
            for contract in agency.contracts
            if contract.squad
        ],
        "rank": contracts.rank_of(tables, agency),
    }


def _offer(shown: Screen, contract: Contract) -> Context:
    tables, picker = shown.tables, pick_for(shown, f"contrat-{contract.id}", contract.colour)
    power = artists.power(tables, picker.squad, contract.colour)
    result = contracts.outcome(tables, contract, power)
    return {
        "contract": contract,
        "picker": picker,
        "power": power,
        "result": result,
        "gain": contract.loot.times(result.rewards),
        "hourly": sum(work.current_takings(tables, shown.agency, each) for each in picker.squad),
        "fee_share": tables.work.pays[shown.agency.pay].share,
        "steps": [
            (each, ceil(each.threshold * contract.required))
            for each in contracts.outcomes(tables, contract)
        ],
        "is_too_long": contracts.outlasts_game(shown.now, contract),
        "hours_open": contract.open_until - shown.now.hour,
    }


@screen(
    "trials",
    attempt=own(
        lambda n, a, sent: trials.attempt(n, a, sent.number("trial"), sent.numbers("artist"))
    ),
    equip=own(_equip_for_trial),
)
def ladder(shown: Screen) -> tuple[str, Context]:
    tables = shown.tables
    trial, scenes = trials.trial(tables, shown.agency.trials), len(tables.trials.scenes)
    picker = pick_for(
        shown, f"epreuve-{shown.agency.trials}", trial.colour, tables.trials.endurance
    )
    listed = [(index, trials.trial(tables, index)) for index in range(trials.trial_count(tables))]
    return "trials", {
        "trial": trial,
        "picker": picker,
        "power": artists.power(tables, picker.squad, trial.colour),
        "slots_serving": len(artists.effects(tables, picker.squad, trial.colour, "all")),
        "slots": picker.size * tables.troupe.slots,
        "acts": [listed[start : start + scenes] for start in range(0, len(listed), scenes)],
    }
