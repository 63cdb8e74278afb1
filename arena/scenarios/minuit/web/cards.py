"""Artists as pages show them, and the choice of a squad."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.scenarios.minuit.rules import artists, city, troupe, work
from arena.scenarios.minuit.rules.duel import squad_power
from arena.scenarios.minuit.rules.state import Agency, Artist
from arena.scenarios.minuit.rules.tables import COLOURS, SQUAD, Ability, Colour, Rarity, Tables
from arena.scenarios.minuit.web.screens import Screen


@dataclass
class ArtistCard:
    tables: Tables
    agency: Agency
    artist: Artist

    @property
    def rarity(self) -> Rarity:
        return self.tables.troupe.rarities[self.artist.rarity]

    @property
    def archetype(self) -> str:
        return self.tables.troupe.archetypes[self.artist.speciality]

    @property
    def stats(self) -> list[tuple[Colour, int]]:
        return [(colour, artists.stat(self.tables, self.artist, colour)) for colour in COLOURS]

    @property
    def cap(self) -> int:
        return artists.level_cap(self.tables, self.agency, self.artist)

    @property
    def xp_required(self) -> int:
        return artists.xp_required(self.tables, self.artist.level)

    @property
    def level_price(self) -> int | None:
        """None until the artist can go up."""
        can = troupe.can_level_up(self.tables, self.agency, self.artist)
        return artists.level_cost(self.tables, self.artist.level) if can else None

    @property
    def bonus_price(self) -> int:
        return troupe.bonus_cost(self.tables, self.agency, self.artist)

    @property
    def takings(self) -> int:
        return work.current_takings(self.tables, self.agency, self.artist)

    @property
    def is_unhappy(self) -> bool:
        return self.artist.happiness < self.tables.poaching.discontent

    @property
    def abilities(self) -> list[tuple[str, Ability]]:
        return [(key, self.tables.abilities[key]) for key in self.artist.abilities]

    @cached_property
    def engagement(self) -> str:
        return artists.engagement(self.agency, self.artist)

    @property
    def is_on_stage(self) -> bool:
        artist = self.artist
        is_at_work = artist.plot is not None and not (self.engagement or artist.on_break)
        return is_at_work and artist.role == "stage"

    @property
    def doing(self) -> str:
        artist = self.artist
        if self.engagement:
            return self.engagement
        if artist.plot is None:
            return _("au repos")
        return (
            _("en pause")
            if artist.on_break
            else _("en %(role)s") % {"role": city.ROLES[artist.role].lower()}
        )


def cards_of(shown: Screen, chosen: Sequence[Artist] | None = None) -> list[ArtistCard]:
    listed = shown.agency.artists if chosen is None else chosen
    return [ArtistCard(shown.tables, shown.agency, artist) for artist in listed]


class Candidate(NamedTuple):
    card: ArtistCard
    worth: int
    obstacle: str
    is_chosen: bool


class Picker(NamedTuple):
    purpose: str  # A squad ticked for one contract, or one trial, is not the next one's.
    candidates: list[Candidate]
    squad: list[Artist]
    size: int
    unit: str  # What `worth` counts.

    @property
    def is_complete(self) -> bool:
        return len(self.squad) == self.size


def pick(
    shown: Screen,
    purpose: str,
    worth: Callable[[Artist], int],
    unit: str,
    endurance: int = 0,
    size: int = SQUAD,
    unfit: Callable[[Artist], str] = lambda artist: "",
) -> Picker:
    """Those whom the address names for this purpose or, at first, the best who are free."""
    ranked = sorted(shown.agency.artists, key=worth, reverse=True)
    free = [each for each in artists.free_artists(shown.agency, endurance) if not unfit(each)]
    squad = [artist for artist in ranked if artist in free]
    if shown.asked.text("picked") == purpose:
        squad = [artist for artist in squad if artist.id in shown.asked.numbers("artist")]
    else:
        squad = squad[:size]
    candidates = []
    for card in cards_of(shown, ranked):
        reason = unfit(card.artist) or card.engagement or _("à bout d’Endurance")
        obstacle = "" if card.artist in free else reason
        candidates.append(Candidate(card, worth(card.artist), obstacle, card.artist in squad))
    return Picker(purpose, candidates, squad, size, unit)


def pick_for(
    shown: Screen, purpose: str, colour: Colour, endurance: int = 0, size: int = SQUAD
) -> Picker:
    def worth(artist: Artist) -> int:
        return artists.stat(shown.tables, artist, colour)

    return pick(
        shown, purpose, worth, _("en %(colour)s") % {"colour": COLOURS[colour]}, endurance, size
    )


def pick_fighters(shown: Screen, purpose: str, endurance: int = 0, size: int = SQUAD) -> Picker:
    def worth(artist: Artist) -> int:
        return squad_power(artists.powers(shown.tables, [artist]))

    return pick(shown, purpose, worth, _("de puissance"), endurance, size)
