"""What Minuit promises a teacher, each promise checked by robots that play it."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from statistics import median

from arena.scenarios.contract import Json, Options, Promise
from arena.scenarios.minuit.facts import SOURCES
from arena.scenarios.minuit.rules import (
    abilities,
    artists,
    bank,
    beads,
    bots,
    city,
    days,
    duel,
    trials,
)
from arena.scenarios.minuit.rules.exact import Exact, rounded
from arena.scenarios.minuit.rules.state import Agency, Artist, Duel, Moment, SharedState, Town
from arena.scenarios.minuit.rules.tables import COLOURS, DAY, SQUAD, Colour, StartingLevel, Tables
from arena.scenarios.minuit.scenario import MinuitRules
from common.refusals import RefusedError

Habit = Callable[[Moment, Agency], None]
SHORTEST_GAME, LONGEST_GAME = 4, 12
SKILLED_CHAIN = 7  # The longest that a good player traces. The robots' search finds longer ones.


def promises(parameters: Json, full: bool) -> Iterator[Promise]:
    tables = MinuitRules(parameters, Options()).tables
    yield from houses_are_winnable(tables, seeds=100 if full else 12)
    yield from acts_ask_what_they_say(tables)
    yield act_three_follows_a_prestige(tables)
    yield work_pays_most(tables, seeds=5 if full else 1)


def play_out(now: Moment, bout: Duel, play: Callable[[int, list[int]], object]) -> None:
    while bout.status == "playing":
        blow = partial(duel.blow, now.tables, bout)
        play(bout.step, bots.best_chain(bout.board.beads, blow, SKILLED_CHAIN))


def fight(tables: Tables, seed: int, house: int, tier: int, share: Exact) -> Duel:
    """With an even squad at this share of the required power."""
    now, rules = Moment(tables, seed, 1, 0), tables.duel
    power = rules.houses[house].power * rules.tiers[tier].grip * share
    powers = {colour: rounded(power / factor) for colour, factor in duel.COLOUR_FACTORS.items()}
    grip = duel.full_grip(tables, rules.houses[house], rules.tiers[tier])
    bout = Duel(
        house, tier, [], powers, beads.deal(now, f"{house}/{tier}"), grip, rules.ambiance, 0
    )
    play_out(now, bout, lambda step, chain: duel.play(now, bout, chain))
    return bout


def houses_are_winnable(tables: Tables, seeds: int) -> Iterator[Promise]:
    rules, strong, weak = tables.duel, [], []
    is_winnable = is_losable = True
    for index, house in enumerate(rules.houses):
        at_par, at_half = (
            [fight(tables, seed, index, seed % len(rules.tiers), share) for seed in range(seeds)]
            for share in (1, Fraction(1, 2))
        )
        wins, flukes = (sum(b.status == "won" for b in bouts) for bouts in (at_par, at_half))
        turns = median(bout.step / rules.chains_a_turn for bout in at_par)
        is_winnable &= wins >= 0.9 * seeds and abs(turns - house.turns) <= 1
        is_losable &= flukes <= 0.1 * seeds
        strong.append(f"{house.name}: {wins}/{seeds} won, in {turns:.1f} turns for {house.turns}")
        weak.append(f"{flukes}/{seeds}")
    claim = "At its required power, each house falls 9 times in 10, within a turn of its target."
    yield Promise(claim, "\n".join(strong), is_winnable)
    claim = "At half of that power, a squad wins at most once in 10."
    yield Promise(claim, f"Wins by house: {', '.join(weak)}", is_losable)


def trials_passed(tables: Tables, *, with_abilities: bool, comfort: int) -> int:
    """By the best troupe that the rules allow: three legends of each domain, at their cap."""
    now, agency = Moment(tables, 0, 1, 0), days.found(tables, tables.stages[0])
    agency.branches, agency.artists = {"comfort": comfort}, []
    agency.spare_abilities = dict.fromkeys(tables.abilities, SQUAD if with_abilities else 0)
    squads: dict[Colour, list[int]] = {colour: [] for colour in COLOURS}
    for colour in [*COLOURS] * SQUAD:
        artist = Artist(agency.next_serial(), "", colour, len(tables.troupe.rarities) - 1, 1)
        artist.level = artists.level_cap(tables, agency, artist)
        agency.artists.append(artist)
        squads[colour].append(artist.id)
    with suppress(RefusedError):
        while True:
            colour = trials.trial(tables, agency.trials).colour
            for artist in agency.artists:
                artist.endurance = 100
            abilities.equip_for(now, agency, squads[colour], colour)
            trials.attempt(now, agency, agency.trials, squads[colour])
    return agency.trials


def acts_ask_what_they_say(tables: Tables) -> Iterator[Promise]:
    act = len(tables.trials.scenes)
    raw = trials_passed(tables, with_abilities=False, comfort=0)
    built = trials_passed(tables, with_abilities=True, comfort=0)
    lifted = trials_passed(tables, with_abilities=True, comfort=tables.prestige.ranks)
    yield Promise(
        "Act I asks for a troupe, Act II for abilities, and Act III for a Prestige.",
        f"The best possible troupe passes {raw} trials bare, {built} with abilities, and {lifted} "
        "with the Confort branch, the endless night's included.",
        raw == act and built == 2 * act and lifted > 3 * act,
    )


def duels_all_day(now: Moment, agency: Agency) -> None:
    """The richest house within its power, for as long as the rules allow."""
    tables, rules = now.tables, now.tables.duel
    with suppress(RefusedError):
        while squad := bots.fighters(tables, agency, rules.endurance):
            power = duel.squad_power(artists.powers(tables, squad))
            within = [
                (duel.at_stake(tables, agency, h, t).cash, h, t)
                for h, house in enumerate(rules.houses)
                for t, tier in enumerate(rules.tiers)
                if max(house.earned, tier.earned) <= agency.earned
                and house.power * tier.grip <= power * Fraction(5, 4)
            ]
            _, house, tier = max(within, default=(0, 0, 0))
            duel.start(now, agency, house, tier, bots.ids(squad))
            play_out(now, agency.duels[now.player], partial(duel.trace, now, agency))


def banks_all_day(now: Moment, agency: Agency) -> None:
    """It never fails a grid: it is handed each drawing."""
    with suppress(RefusedError):
        for artist in artists.free_artists(agency, now.tables.bank.endurance):
            bank.enter(now, agency, artist.id)
            series = agency.series[now.player]
            for grid in now.tables.bank.tiers:
                drawing = bank.drawing(now.dice("bank", agency.key, series.serial), grid.size)
                bank.solve(now, agency, series.serial, drawing)
                if series.status == "choosing":
                    bank.choose(now, agency, series.serial, goes_on=True)


def contracts_all_day(now: Moment, agency: Agency) -> None:
    bots.take_contracts(now, agency, at_any_price=True)


HABITS: dict[str, Habit] = {
    "duels": duels_all_day,
    "bank": banks_all_day,
    "contracts": contracts_all_day,
}


def play_game(
    tables: Tables, stage: StartingLevel, seed: int, habit: Habit, length: int
) -> list[dict[str, int]]:
    """One agency's tallies, day by day."""
    agency = days.found(tables, stage)
    town, tallies = Town(SharedState(), {"1": agency}, {"1": ""}, {}), []
    for day in range(1, length + 1):
        now = Moment(tables, seed, day, (day - 1) * DAY)
        days.dawn(now, agency, "1")
        while now.hour < day * DAY:
            habit(now, agency)
            bots.manage(now, agency, next(iter(tables.bots.values())))
            now = now._replace(hour=now.hour + 4)
            days.advance(now, town)
        days.dusk(now, agency)
        tallies.append(agency.tally | {"trials_passed": agency.trials})
    return tallies


def leaves_town(now: Moment, agency: Agency) -> None:
    """One Prestige, spent on the Confort branch."""
    with suppress(RefusedError):
        if agency.city == 1:
            city.prestige(now, agency)
        city.grow_branch(now, agency, "comfort", agency.branches.get("comfort", 0))
    contracts_all_day(now, agency)


def act_three_follows_a_prestige(tables: Tables) -> Promise:
    stage, two_acts = tables.stages[-1], 2 * len(tables.trials.scenes)
    stays, leaves = (
        [day["trials_passed"] for day in play_game(tables, stage, 0, habit, LONGEST_GAME)]
        for habit in (contracts_all_day, leaves_town)
    )
    return Promise(
        "From the last stage, a robot enters Act III within a game only if it takes a Prestige.",
        f"Trials passed, day by day, without: {stays}\nWith: {leaves}",
        stays[-1] == two_acts < leaves[-1],
    )


def work_pays_most(tables: Tables, seeds: int) -> Promise:
    lines, highest = [], 0.0
    for stage in tables.stages:
        ratios = dict.fromkeys(SOURCES.keys() - {"takings"}, 0.0)
        for habit in HABITS.values():
            for seed in range(seeds):
                earned: Counter[str] = Counter()
                for day, tally in enumerate(play_game(tables, stage, seed, habit, LONGEST_GAME), 1):
                    earned.update(tally)
                    for source in ratios if day >= SHORTEST_GAME else ():
                        ratio = earned[f"cash_{source}"] / earned["cash_takings"]
                        ratios[source] = max(ratios[source], ratio)
        highest = max(highest, *ratios.values())
        shares = ", ".join(f"{source} {ratio:.0%}" for source, ratio in sorted(ratios.items()))
        lines.append(f"{stage.name}: {shares} of the venues' takings, at most")
    claim = (
        "Over a game of any length, no mode out-earns the stage, even when played all it can be."
    )
    return Promise(claim, "\n".join(lines), highest < 1)
