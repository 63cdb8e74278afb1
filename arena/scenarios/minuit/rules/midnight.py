"""What a close does with all that it finds under way, so that it costs nobody anything."""

from typing import NamedTuple

from arena.scenarios.minuit.rules import artists, bank, contracts
from arena.scenarios.minuit.rules.state import (
    Agency,
    BankSeries,
    LooseEnd,
    Moment,
    SharedState,
    Verdict,
)


class PoachOffer(NamedTuple):
    """A poach, as one of its two agencies may know it."""

    is_made: bool  # Or else received.
    rival: str  # A company's key. Empty for an attacker who was not detected.
    artist: str
    fee: int
    verdict: Verdict


def stop_bouts(now: Moment, agency: Agency) -> None:
    """Their players are taken to the results. It comes before the hours that are left to run."""
    tables, ends = now.tables, agency.loose_ends
    for player, duel in list(agency.duels.items()):
        if duel.status == "playing":
            del agency.duels[player]
            _give_back(agency, duel.squad, tables.duel.endurance)
            ends.append(LooseEnd("duel", f"house.{duel.house}"))
    for player, puzzle in list(agency.zips.items()):
        if puzzle.status == "playing":
            del agency.zips[player]
            _give_back(agency, puzzle.squad, tables.zip.endurance)
            ends.append(LooseEnd("zip"))
    for player, series in list(agency.series.items()):
        if series.status in ("playing", "choosing"):
            ends.append(_stop_series(now, agency, player, series))


def tie_loose_ends(now: Moment, agency: Agency) -> list[LooseEnd]:
    ends, agency.loose_ends = agency.loose_ends, []
    for contract in agency.contracts:
        if contract.squad:
            paid = contracts.pay_hours_worked(now, agency, contract)
            ends.append(LooseEnd("contract", contract.title, paid))
    return ends


def _stop_series(now: Moment, agency: Agency, player: str, series: BankSeries) -> LooseEnd:
    if series.pot:
        bank.pay_out(now, agency, series)
        return LooseEnd("pot", amount=series.pot)
    del agency.series[player]
    _give_back(agency, series.squad, now.tables.bank.endurance)
    agency.bank_visits = agency.bank_visits[:-1]
    return LooseEnd("series")


def _give_back(agency: Agency, squad: list[int], endurance: int) -> None:
    for artist in artists.still_here(agency, squad):
        artist.endurance = min(100, artist.endurance + endurance)


def offers_of_the_day(world: SharedState, key: str, day: int) -> list[PoachOffer]:
    """Those that got their verdict on that day, and those that still wait for one."""
    offers = []
    for poach in world.poaches:
        if poach.verdict and poach.verdict_day != day:
            continue
        if key == poach.attacker:
            offers.append(
                PoachOffer(True, poach.defender, poach.target_name, poach.fee, poach.verdict)
            )
        elif key == poach.defender:
            rival = poach.attacker if poach.is_detected else ""
            offers.append(PoachOffer(False, rival, poach.target_name, 0, poach.verdict))
    return offers
