"""Le débauchage: who can be approached, at what price, and with what odds."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from arena.scenarios.minuit.rules import artists, books, work
from arena.scenarios.minuit.rules.exact import Exact, clamp, per_cent, rounded
from arena.scenarios.minuit.rules.state import Agency, Artist
from arena.scenarios.minuit.rules.tables import Effect, Tables

STEAL_BASE, STEAL_PIVOT = Fraction("0.20"), 25
PER_HAPPINESS, PER_SCORE = Fraction("0.012"), Fraction("0.0006")
FLOOR, CEILING = Fraction("0.05"), Fraction("0.90")
WEAKEST, STRONGEST = Fraction("0.80"), Fraction("1.25")
DETECTION_BASE, PER_SURVEILLANCE = Fraction("0.10"), Fraction("0.0035")
LEAST_DETECTION, MOST_DETECTION = Fraction("0.05"), Fraction("0.95")
BRACKET = 25


def steal_score(happiness: int, infiltration: Exact, surveillance: Exact) -> Fraction:
    mood, edge = STEAL_PIVOT - happiness, infiltration - surveillance
    return clamp(STEAL_BASE + PER_HAPPINESS * mood + PER_SCORE * edge, FLOOR, CEILING)


def handicap(score: Fraction) -> Fraction:
    return WEAKEST + (STRONGEST - WEAKEST) * (score - FLOOR) / (CEILING - FLOOR)


def detection_chance(surveillance: Exact, discretion: Exact) -> Fraction:
    chance = DETECTION_BASE + PER_SURVEILLANCE * (surveillance - discretion)
    return clamp(chance, LEAST_DETECTION, MOST_DETECTION)


def _best(tables: Tables, squad: Sequence[Artist], effect: Effect) -> Fraction:
    return per_cent(max(artists.effects(tables, squad, effect), default=0))


def infiltration(tables: Tables, squad: Sequence[Artist]) -> Fraction:
    ruse = sum(artists.stat(tables, artist, "ruse") for artist in squad)
    keys = per_cent(sum(artists.effects(tables, squad, "master_key")))
    illusionists = sum(artist.speciality == "ruse" for artist in squad)
    multiplied = (
        ruse
        * (1 + keys + _best(tables, squad, "smooth_talker"))
        * (1 + _best(tables, squad, "ice_blood"))
        * (1 + per_cent(illusionists * tables.poaching.archetype_bonus))
    )
    return multiplied + sum(artists.effects(tables, squad, "flat"))


def discretion(tables: Tables, squad: Sequence[Artist]) -> Fraction:
    return infiltration(tables, squad) * (1 + _best(tables, squad, "discretion"))


def surveillance(tables: Tables, agency: Agency) -> int:
    rules = tables.poaching
    guards = sum(artists.stat(tables, each, "sangfroid") for each in work.on_duty(agency, "guard"))
    renown = rules.watch_per_boss * books.boss_level(tables, agency)
    return rules.watch_base + renown + rules.watch_per_sangfroid * guards


def fee(tables: Tables, target: Artist, city: int, squad: Sequence[Artist] = ()) -> int:
    rules = tables.poaching
    flat = rules.fee_base * tables.troupe.rarities[target.rarity].fee * city
    climb = sum(artists.level_cost(tables, level) for level in range(1, target.level))
    price = max(Fraction(flat), climb * rules.fee_share)
    return rounded(price * (1 - _best(tables, squad, "discount")))


def compensation(tables: Tables, target: Artist) -> int:
    return rounded(Fraction(target.level, tables.poaching.levels_a_star))


def scouted_happiness(tables: Tables, scout: Agency, target: Artist) -> tuple[int, int]:
    """The bounds that a rival can see. Filature brings them together."""
    if artists.effects(tables, scout.artists, "shadowing"):
        return target.happiness, target.happiness
    low = min(100 - BRACKET, floor(target.happiness / BRACKET) * BRACKET)
    return low, 100 if low == 100 - BRACKET else low + BRACKET - 1
