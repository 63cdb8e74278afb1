"""Abilities are bought with Influence, and move freely among the artists who are free."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from arena.scenarios.minuit.rules import artists, books
from arena.scenarios.minuit.rules.state import Agency, Moment
from arena.scenarios.minuit.rules.tables import COLOURS, Colour, Tables
from arena.scenarios.minuit.rules.troupe import put_back
from common.refusals import RefusedError


def equip(now: Moment, agency: Agency, artist_id: int, key: str) -> str:
    """From the agency's spares, or else newly bought."""
    artist = artists.free_artist(agency, artist_id)
    if not (ability := now.tables.abilities.get(key)):
        raise RefusedError(_("Choisissez une capacité."))
    if key in artist.abilities:
        raise RefusedError(
            _("%(artist)s a déjà %(ability)s.") % {"artist": artist.name, "ability": ability.name}
        )
    if len(artist.abilities) >= now.tables.troupe.slots:
        raise RefusedError(
            _("%(artist)s n’a plus d’emplacement libre : retirez une capacité.")
            % {"artist": artist.name}
        )
    if agency.spare_abilities.get(key):
        agency.spare_abilities[key] -= 1
    else:
        books.use(agency, "influence", ability.price)
    artist.abilities.append(key)
    return _("%(artist)s équipe %(ability)s.") % {"artist": artist.name, "ability": ability.name}


def unequip(now: Moment, agency: Agency, artist_id: int, key: str) -> str:
    artist = artists.free_artist(agency, artist_id)
    if key not in artist.abilities:
        raise RefusedError(_("%(artist)s n’a pas cette capacité.") % {"artist": artist.name})
    put_back(agency, artist, [key])
    return _("%(ability)s retourne dans la réserve.") % {"ability": now.tables.abilities[key].name}


def serving(tables: Tables, colour: Colour) -> list[str]:
    """The abilities that serve a domain, strongest first."""
    keys = [key for key, each in tables.abilities.items() if each.effect in (colour, "all")]
    return sorted(keys, key=lambda key: -tables.abilities[key].value)


def equip_for(now: Moment, agency: Agency, ids: Sequence[int], colour: Colour) -> str:
    """Gather on a squad the best that the agency owns for a domain. It buys nothing."""
    tables, squad = now.tables, artists.free_squad(agency, ids)
    useful = serving(tables, colour)
    others = [artist for artist in artists.free_artists(agency) if artist not in squad]
    for key in useful:
        for artist in squad:
            holder = next((each for each in others if key in each.abilities), None)
            if key in artist.abilities or not (holder or agency.spare_abilities.get(key)):
                continue
            if len(artist.abilities) == tables.troupe.slots:
                put_back(agency, artist, [k for k in artist.abilities if k not in useful][-1:])
            if holder and not agency.spare_abilities.get(key):
                put_back(agency, holder, [key])
            equip(now, agency, artist.id, key)
    return _("Escouade équipée : %(power)s en %(domain)s.") % {
        "power": artists.power(tables, squad, colour),
        "domain": COLOURS[colour],
    }
