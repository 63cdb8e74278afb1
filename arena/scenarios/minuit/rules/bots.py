"""Robot agencies. They make the moves that a team makes, and are refused like one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial

from arena.scenarios.minuit.rules import (
    abilities,
    artists,
    beads,
    books,
    city,
    contracts,
    missions,
    poach_duel,
    poaching,
    trials,
    troupe,
    work,
)
from arena.scenarios.minuit.rules.duel import squad_power
from arena.scenarios.minuit.rules.state import Agency, Artist, Moment, Poach, Town
from arena.scenarios.minuit.rules.tables import DAY, SQUAD, Colour, RobotTemperament, Tables
from common.refusals import RefusedError

ACTS_EVERY = 8
POACHING_HOUR = 8
LONGEST_CHAIN = 5  # In a poach: a pupil who looks for longer ones beats a robot of equal strength.
PAYBACK_DAYS = 3
SAVING_HOURS = 16
STAGE_HOURS = 17  # A day's, breaks deducted.


def best_chain(
    board: str, blow: Callable[[Colour, int], int], longest: int | None = None
) -> list[int]:
    worth = cache(blow)
    chains = [chain[:longest] for chain in beads.long_chains(board)]
    return max(chains, key=lambda chain: worth(beads.BY_INITIAL[board[chain[0]]], len(chain)))


def ids(squad: Sequence[Artist]) -> list[int]:
    return [artist.id for artist in squad]


def fighters(tables: Tables, agency: Agency, endurance: int = 0) -> list[Artist]:
    """The free artists who strike hardest."""
    free = artists.free_artists(agency, endurance)
    return sorted(free, key=lambda each: -squad_power(artists.powers(tables, [each])))[:SQUAD]


def act(now: Moment, town: Town, key: str, temperament: RobotTemperament) -> None:
    if now.hour % ACTS_EVERY == 0:
        manage(now, town.agencies[key], temperament)
        take_contracts(now, town.agencies[key])
    is_time = now.hour % DAY == POACHING_HOUR and not now.is_last_day
    if temperament.poaches and town.allows_poaching and is_time:
        _make_an_offer(now, town, key)


def manage(now: Moment, agency: Agency, temperament: RobotTemperament) -> None:
    tables = now.tables
    agency.pay = temperament.pay
    collect_all(now, agency)
    with suppress(RefusedError):
        troupe.recruit(now, agency)
    for artist in agency.artists:
        with suppress(RefusedError):
            if artist.happiness < temperament.cares_below:
                troupe.give_bonus(now, agency, artist.id)
            if artist.level + 2 >= artists.level_cap(tables, agency, artist):
                troupe.evolve(now, agency, artist.id, artist.rarity)
    with suppress(RefusedError):  # While it saves up for a venue, it buys nothing else.
        _build(now, agency)
        troupe.level_up_all(now, agency)
        _improve(now, agency)
    with suppress(RefusedError):
        _pass_a_trial(now, agency)
    staff(now, agency, rests_below=temperament.cares_below // 2)


def collect_all(now: Moment, agency: Agency) -> None:
    if agency.bags:
        work.collect(now, agency)
    for mission in missions.claimable(agency):
        missions.claim(now, agency, mission.id)


def staff(now: Moment, agency: Agency, rests_below: int = 0) -> None:
    """The best pairings of an artist and a stage first."""
    tables = now.tables
    for artist in agency.artists:
        artist.plot = None
    fit = [artist for artist in agency.artists if artist.happiness >= rests_below]
    pairs = [(artist, plot) for artist in fit for plot in agency.venues]
    for artist, plot in sorted(pairs, key=lambda pair: -work.base_takings(tables, agency, *pair)):
        if artist.plot is None and city.has_room(tables, agency, plot, "stage"):
            city.assign(now, agency, artist.id, plot, "stage")


def _build(now: Moment, agency: Agency) -> None:
    """The best venue within a day's savings, if the three who earn least would pay it back."""
    tables, rules = now.tables, now.tables.city

    def rate(artist: Artist) -> int:
        return 0 if artist.plot is None else rules.venues[agency.venues[artist.plot].kind].rate

    weakest, boss = sorted(agency.artists, key=rate)[:SQUAD], books.boss_level(tables, agency)
    free = [plot for plot in range(len(rules.plots)) if plot not in agency.venues]
    budget = books.cash(agency) + work.hourly_income(agency) * SAVING_HOURS
    for key, kind in reversed(rules.venues.items()):
        gain = sum(work.appeal(tables, a, kind.colour) * (kind.rate - rate(a)) for a in weakest)
        # Plots are few: some are kept for the better venues to come.
        has_room = 2 * len(free) > sum(each.rate > kind.rate for each in rules.venues.values())
        if kind.boss <= boss and kind.price <= budget:
            if has_room and gain * STAGE_HOURS * PAYBACK_DAYS > kind.price:
                city.build(now, agency, free[0], key)
            return


def _improve(now: Moment, agency: Agency) -> None:
    kinds = now.tables.city.venues
    if agency.venues:
        plot = max(agency.venues, key=lambda plot: kinds[agency.venues[plot].kind].rate)
        city.upgrade(now, agency, plot, agency.venues[plot].level)


def _pass_a_trial(now: Moment, agency: Agency) -> None:
    tables = now.tables
    colour = trials.trial(tables, agency.trials).colour
    free = artists.free_artists(agency, tables.trials.endurance)
    squad = artists.strongest(tables, free, colour)
    abilities.equip_for(now, agency, ids(squad), colour)
    for key in reversed(abilities.serving(tables, colour)):
        for artist in squad:
            if key not in artist.abilities and agency.influence >= tables.abilities[key].price:
                idle = [
                    k for k in artist.abilities if tables.abilities[k].effect not in (colour, "all")
                ]
                troupe.put_back(agency, artist, idle)
                abilities.equip(now, agency, artist.id, key)
    trials.attempt(now, agency, agency.trials, ids(squad))


def take_contracts(now: Moment, agency: Agency, *, at_any_price: bool = False) -> None:
    """Those that it will pass, and that pay more than the squad's hours on stage."""
    tables = now.tables
    kept = 100 - tables.work.pays[agency.pay].share
    for contract in [each for each in agency.contracts if not each.squad]:
        if contracts.outlasts_game(now, contract):
            continue
        squad = artists.strongest(tables, artists.free_artists(agency), contract.colour)
        result = contracts.outcome(tables, contract, artists.power(tables, squad, contract.colour))
        hourly = sum(work.current_takings(tables, agency, artist) for artist in squad)
        forgone = hourly * contract.hours * kept * STAGE_HOURS // (100 * DAY)
        is_worth_it = at_any_price or contract.loot.cash * result.rewards >= forgone
        if len(squad) == SQUAD and result.threshold >= 1 and is_worth_it:
            contracts.send(now, agency, contract.id, ids(squad))


def _make_an_offer(now: Moment, town: Town, key: str) -> None:
    """To the best artist whom scouting shows to be unhappy."""
    tables, agency = now.tables, town.agencies[key]
    targets = [
        (artist, other)
        for other, rival in town.agencies.items()
        for artist in rival.artists
        if other != key and poaching.scouted_happiness(tables, agency, artist)[0] == 0
    ]
    now.dice("offer", key, now.day).shuffle(targets)
    squad = ids(fighters(tables, agency))
    for artist, other in sorted(targets, key=lambda target: -target[0].level):
        with suppress(RefusedError):
            poach = poach_duel.launch(now, town, key, other, artist.id, squad)
            _play(now, town, key, poach)
            return


def answer_offers(now: Moment, town: Town) -> None:
    for poach in poach_duel.pending(town):
        if poach.defender in town.bots and not poach.defence:
            with suppress(RefusedError):
                squad = fighters(now.tables, town.agencies[poach.defender])
                poach_duel.defend(now, town, poach.defender, poach.id, ids(squad))
                _play(now, town, poach.defender, poach)


def _play(now: Moment, town: Town, key: str, poach: Poach) -> None:
    side = poach.attack if key == poach.attacker else poach.defence
    while side and not poach_duel.is_done(now.tables, side):
        blow = partial(poach_duel.blow, now.tables, poach, side)
        chain = best_chain(side.board.beads, blow, LONGEST_CHAIN)
        poach_duel.trace(now, town, key, poach.id, side.step, chain)
