"""What an artist is worth, alone and in a squad, and whether they are free."""

from collections.abc import Iterable, Sequence
from math import floor

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.scenarios.minuit.rules.exact import per_cent
from arena.scenarios.minuit.rules.state import Agency, Artist, BankSeries, Duel, Powers, Zip
from arena.scenarios.minuit.rules.tables import COLOURS, SQUAD, Colour, Effect, Tables
from common.languages import ngettext
from common.refusals import RefusedError

_ABSENCES = {"contract": gettext_lazy("en contrat"), "operation": gettext_lazy("en Opération")}


def stat(tables: Tables, artist: Artist, colour: Colour) -> int:
    troupe = tables.troupe
    talent = 100 if colour == artist.speciality else troupe.off_speciality
    raw = troupe.stats[colour] * talent * troupe.rarities[artist.rarity].stats
    top = troupe.reference_level + troupe.level_offset
    return raw * (artist.level + troupe.level_offset) // (top * 100 * 100)


def effects(tables: Tables, artists: Iterable[Artist], *wanted: Effect) -> list[int]:
    equipped = (tables.abilities[key] for artist in artists for key in artist.abilities)
    return [ability.value for ability in equipped if ability.effect in wanted]


def stacked_power(stats: Iterable[int], percentages: Iterable[int]) -> int:
    """Percentages add up first, then multiply the whole squad's sum."""
    return floor(sum(stats) * (1 + per_cent(sum(percentages))))


def power(tables: Tables, squad: Sequence[Artist], colour: Colour) -> int:
    stats = [stat(tables, artist, colour) for artist in squad]
    return stacked_power(stats, effects(tables, squad, colour, "all"))


def powers(tables: Tables, squad: Sequence[Artist]) -> Powers:
    return {colour: power(tables, squad, colour) for colour in COLOURS}


def strongest(tables: Tables, artists: Iterable[Artist], colour: Colour) -> list[Artist]:
    return sorted(artists, key=lambda artist: -stat(tables, artist, colour))[:SQUAD]


def branch_gain(tables: Tables, agency: Agency, branch: str) -> int:
    return agency.branches.get(branch, 0) * tables.prestige.branches[branch].gain


def level_cap(tables: Tables, agency: Agency, artist: Artist) -> int:
    return tables.troupe.rarities[artist.rarity].level_cap + branch_gain(tables, agency, "comfort")


def is_capped(tables: Tables, agency: Agency, artist: Artist) -> bool:
    return artist.level >= level_cap(tables, agency, artist)


def xp_required(tables: Tables, level: int) -> int:
    return tables.troupe.xp_base + tables.troupe.xp_per_level * level


def level_cost(tables: Tables, level: int) -> int:
    """Of going from `level` to the next."""
    return tables.troupe.level_cost * level**2


def give_xp(tables: Tables, agency: Agency, artist: Artist, xp: int) -> None:
    if not is_capped(tables, agency, artist):
        artist.xp += xp


def cheer(artist: Artist, points: int) -> None:
    artist.happiness = max(0, min(100, artist.happiness + points))


def find(agency: Agency, artist_id: int) -> Artist:
    for artist in agency.artists:
        if artist.id == artist_id:
            return artist
    raise RefusedError(_("Cet artiste ne fait pas, ou plus, partie de la troupe."))


def still_here(agency: Agency, ids: Sequence[int]) -> list[Artist]:
    return [artist for artist in agency.artists if artist.id in ids]


def engagement(agency: Agency, artist: Artist) -> str:
    """What keeps an artist from being sent anywhere, if anything does."""
    if artist.away:
        return str(_ABSENCES[artist.away])
    bouts: list[tuple[str, Iterable[Duel | Zip | BankSeries]]] = [
        (_("en pleine Passe"), agency.duels.values()),
        (_("en Coaching"), agency.zips.values()),
        (_("à la Banque"), agency.series.values()),
    ]
    for place, played in bouts:
        if any(artist.id in b.squad and b.status in ("playing", "choosing") for b in played):
            return place
    return ""


def free_artists(agency: Agency, endurance: int = 0) -> list[Artist]:
    return [a for a in agency.artists if a.endurance >= endurance and not engagement(agency, a)]


def free_artist(agency: Agency, artist_id: int, endurance: int = 0) -> Artist:
    artist = find(agency, artist_id)
    if place := engagement(agency, artist):
        raise RefusedError(
            _("%(artist)s est déjà %(place)s et ne peut pas être à deux endroits.")
            % {"artist": artist.name, "place": place}
        )
    if artist.endurance < endurance:
        raise RefusedError(
            _("%(artist)s n’a que %(endurance)s d’Endurance, et il en faut %(needed)s.")
            % {"artist": artist.name, "endurance": artist.endurance, "needed": endurance}
        )
    return artist


def free_squad(
    agency: Agency, ids: Sequence[int], endurance: int = 0, size: int = SQUAD
) -> list[Artist]:
    if len(ids) != size or len(set(ids)) != size:
        refusal = ngettext(
            "Choisissez exactement %(size)s artiste.",
            "Choisissez exactement %(size)s artistes.",
            size,
        )
        raise RefusedError(refusal % {"size": size})
    return [free_artist(agency, each, endurance) for each in ids]
