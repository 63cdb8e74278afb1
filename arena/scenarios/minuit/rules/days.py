"""The passing of time: dawn, each hour, dusk, and the puzzles that run out."""

from arena.engine.accounting import accounts
from arena.engine.accounting.ledger import OPENING_JOURNAL
from arena.scenarios.minuit.rules import (
    bank,
    books,
    bots,
    city,
    contracts,
    missions,
    poach_duel,
    timers,
    work,
)
from arena.scenarios.minuit.rules.state import (
    Agency,
    Artist,
    BankSeries,
    Duel,
    Moment,
    Town,
    Venue,
    Zip,
)
from arena.scenarios.minuit.rules.tables import DAY, StartingLevel, Tables

ENDURANCE_STAGGER = 10  # So that the whole troupe does not take its first break at once.


def found(tables: Tables, stage: StartingLevel) -> Agency:
    purse = stage.purse
    agency = Agency(
        heat=[0] * len(tables.city.districts),
        earned=stage.earned,
        trials=stage.trials,
        influence=purse.influence,
        items=purse.items,
        stars=purse.stars,
        tokens=purse.tokens,
        spare_abilities=dict(stage.abilities),
    )
    for plot, kind, level in stage.venues:
        agency.plots.append(plot)
        agency.venues[plot] = venue = Venue(kind, 1, tables.city.venues[kind].price)
        while venue.level < level:
            venue.invested += city.upgrade_cost(tables, venue)
            venue.level += 1
    for index, (speciality, rarity, level) in enumerate(stage.artists):
        artist = Artist(agency.next_serial(), tables.troupe.names[index], speciality, rarity, level)
        artist.endurance -= ENDURANCE_STAGGER * (index % 4)
        agency.artists.append(artist)
    eve = Moment(tables, seed=0, day=0, hour=0)
    bots.staff(eve, agency)
    if stage.insurer_waits:
        agency.contracts.append(contracts.insurers_contract(eve, agency))
    assets = {accounts.BANK: stage.cash, **city.property_values(tables, agency)}
    lines = [*assets.items(), (accounts.CAPITAL, -sum(assets.values()))]
    books.post(agency, 0, "opening_balances", *lines, journal=OPENING_JOURNAL)
    return agency


def name_troupe(now: Moment, agency: Agency, key: str) -> None:
    """Every agency starts alike, but for the names on its cards."""
    names = now.dice("names", key).sample(now.tables.troupe.names, len(agency.artists))
    for artist, name in zip(agency.artists, names, strict=True):
        artist.name = name


def dawn(now: Moment, agency: Agency, key: str) -> None:
    if not agency.day:
        name_troupe(now, agency, key)
    agency.key, agency.day = key, now.day
    agency.tally, agency.movements, agency.beaten_today = {}, {}, []
    contracts.renew_board(now, agency)
    missions.renew(now, agency)


def pass_an_hour(now: Moment, agency: Agency) -> None:
    """`now` is the hour's end."""
    work.work_an_hour(now.tables, agency)
    contracts.bring_back(now, agency)


def advance(now: Moment, town: Town) -> None:
    """Bring the whole town to `now`."""
    for hour in range(town.world.hour, now.hour):
        for key, temperament in town.bots.items():
            bots.act(now._replace(hour=hour), town, key, now.tables.bots[temperament])
        town.world.hour = hour + 1
        for agency in town.agencies.values():
            pass_an_hour(now._replace(hour=hour + 1), agency)
    for agency in town.agencies.values():
        end_overdue(now, agency)
    bots.answer_offers(now, town)
    poach_duel.settle(now, town)


def pass_a_day(midnight: Moment, town: Town) -> None:
    """From dawn, with no player: robots manage, and the other troupes stay at their posts."""
    for key, agency in town.agencies.items():
        dawn(midnight._replace(hour=midnight.hour - DAY), agency, key)
    town.world.watch += DAY * poach_duel.MINUTES
    advance(midnight, town)


def under_way(agency: Agency) -> list[Duel | Zip | BankSeries]:
    bouts: list[Duel | Zip | BankSeries] = [
        *agency.duels.values(),
        *agency.zips.values(),
        *agency.series.values(),
    ]
    return [bout for bout in bouts if bout.status in ("playing", "choosing")]


def overdue(now: Moment, agency: Agency) -> list[Duel | Zip | BankSeries]:
    return [bout for bout in under_way(agency) if timers.is_over(now, bout.deadline)]


def end_overdue(now: Moment, agency: Agency) -> None:
    for bout in overdue(now, agency):
        if not isinstance(bout, BankSeries):
            bout.status = "late"
        elif bout.status == "choosing":
            bank.pay_out(now, agency, bout)
        else:
            bank.lose(now, agency, bout, "late")


def salaries(tables: Tables, agency: Agency) -> int:
    return tables.troupe.salary_per_level * sum(artist.level for artist in agency.artists)


def dusk(now: Moment, agency: Agency) -> None:
    """Nothing earned is left behind, and the day's bills are paid, on overdraft if need be."""
    tables = now.tables
    bots.collect_all(now, agency)
    books.charge(now, agency, salaries(tables, agency), accounts.WAGES, "salaries")
    books.charge(now, agency, city.upkeep(tables, agency), accounts.MAINTENANCE, "upkeep")
    interest = max(0, -books.cash(agency)) * tables.work.overdraft_interest // 100
    books.charge(now, agency, interest, accounts.BANK_INTEREST, "agios")
