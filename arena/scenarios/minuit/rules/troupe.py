"""Recruiting, training, rewarding and letting go."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from arena.engine.accounting import accounts
from arena.scenarios.minuit.rules import artists, books, work
from arena.scenarios.minuit.rules.state import Agency, Artist, Moment
from arena.scenarios.minuit.rules.tables import COLOURS, Tables
from common.refusals import RefusedError


def has_room(tables: Tables, agency: Agency) -> bool:
    return len(agency.artists) + agency.awaited < tables.troupe.largest


def check_room(tables: Tables, agency: Agency) -> None:
    if not has_room(tables, agency):
        largest = tables.troupe.largest
        if agency.awaited:
            raise RefusedError(
                _(
                    "Une troupe compte %(largest)s artistes au plus, et chaque offre en cours"
                    " y réserve une place."
                )
                % {"largest": largest}
            )
        raise RefusedError(
            _("Une troupe compte %(largest)s artistes au plus.") % {"largest": largest}
        )


def recruit(now: Moment, agency: Agency) -> str:
    troupe = now.tables.troupe
    check_room(now.tables, agency)
    books.use(agency, "tokens", troupe.recruit_tokens)
    agency.recruits += 1
    dice = now.dice("recruit", agency.recruits)  # Every agency has the same luck.
    odds = [rarity.odds for rarity in troupe.rarities]
    (rarity,) = dice.choices(range(len(odds)), odds)
    speciality = dice.choice(list(COLOURS))
    level = max(1, max(each.level for each in agency.artists) * troupe.recruit_level // 100)
    taken = {each.name for each in agency.artists}
    name = now.dice("name", agency.key, agency.recruits).choice(
        [name for name in troupe.names if name not in taken]
    )
    level = min(level, troupe.rarities[rarity].level_cap)
    agency.artists.append(Artist(agency.next_serial(), name, speciality, rarity, level))
    return _(
        "%(name)s rejoint la troupe : %(archetype)s de niveau %(level)s, carte "
        "%(rarity)s. Il lui faut un poste."
    ) % {
        "name": name,
        "archetype": troupe.archetypes[speciality],
        "level": level,
        "rarity": troupe.rarities[rarity].name.lower(),
    }


def can_level_up(tables: Tables, agency: Agency, artist: Artist) -> bool:
    has_xp = artist.xp >= artists.xp_required(tables, artist.level)
    return has_xp and artist.level < artists.level_cap(tables, agency, artist)


def level_up(now: Moment, agency: Agency, artist_id: int, from_level: int) -> str:
    """`from_level` is the one that the page showed, so that two clicks buy one level."""
    tables, artist = now.tables, artists.find(agency, artist_id)
    if artist.level != from_level:
        raise RefusedError(
            _("%(artist)s est déjà au niveau %(level)s.")
            % {"artist": artist.name, "level": artist.level}
        )
    if artist.level >= artists.level_cap(tables, agency, artist):
        raise RefusedError(
            _("%(artist)s a atteint son plafond de niveau.") % {"artist": artist.name}
        )
    if not can_level_up(tables, agency, artist):
        raise RefusedError(_("%(artist)s n’a pas encore assez d’XP.") % {"artist": artist.name})
    cost = artists.level_cost(tables, artist.level)
    books.spend(now, agency, cost, accounts.TRAINING, ("artist_training", artist.name))
    _raise(tables, agency, artist)
    return _("%(artist)s passe au niveau %(level)s.") % {
        "artist": artist.name,
        "level": artist.level,
    }


def level_up_all(now: Moment, agency: Agency) -> str:
    """One level for each artist who has the XP, for as long as the Cash lasts."""
    tables = now.tables
    ready = [each for each in agency.artists if can_level_up(tables, agency, each)]
    if not ready:
        raise RefusedError(_("Personne n’a assez d’XP pour monter de niveau."))
    ready.sort(key=lambda artist: artist.level)
    books.check_cash(agency, artists.level_cost(tables, ready[0].level))
    total, names = 0, []
    for artist in ready:
        cost = artists.level_cost(tables, artist.level)
        if total + cost <= books.cash(agency):
            total += cost
            names.append(artist.name)
            _raise(tables, agency, artist)
    books.spend(now, agency, total, accounts.TRAINING, "troupe_training")
    return _("Un niveau de plus pour %(names)s.") % {"names": ", ".join(names)}


def _raise(tables: Tables, agency: Agency, artist: Artist) -> None:
    artist.xp -= artists.xp_required(tables, artist.level)
    artist.level += 1
    books.count(agency, "levels")


def evolve(now: Moment, agency: Agency, artist_id: int, from_rarity: int) -> str:
    rarities, artist = now.tables.troupe.rarities, artists.find(agency, artist_id)
    if artist.rarity != from_rarity or artist.rarity + 1 == len(rarities):
        raise RefusedError(
            _("Cette carte est déjà %(rarity)s.") % {"rarity": rarities[artist.rarity].name.lower()}
        )
    books.use(agency, "items", rarities[artist.rarity + 1].items)
    artist.rarity += 1
    return _("%(artist)s évolue : sa carte devient %(rarity)s.") % {
        "artist": artist.name,
        "rarity": rarities[artist.rarity].name.lower(),
    }


def bonus_cost(tables: Tables, agency: Agency, artist: Artist) -> int:
    best = max((work.base_takings(tables, agency, artist, p) for p in agency.venues), default=0)
    return max(tables.troupe.bonus_hours * best, tables.troupe.salary_per_level * artist.level)


def give_bonus(now: Moment, agency: Agency, artist_id: int) -> str:
    artist = artists.find(agency, artist_id)
    if artist.bonus_day == now.day:
        raise RefusedError(
            _("%(artist)s a déjà reçu une prime aujourd’hui.") % {"artist": artist.name}
        )
    cost = bonus_cost(now.tables, agency, artist)
    books.spend(now, agency, cost, books.BONUSES, ("bonus", artist.name))
    artist.bonus_day = now.day
    artists.cheer(artist, now.tables.troupe.bonus_happiness)
    return _("Prime versée : %(artist)s remonte à %(happiness)s de Bonheur.") % {
        "artist": artist.name,
        "happiness": artist.happiness,
    }


def set_pay(now: Moment, agency: Agency, pay: int) -> str:
    if pay not in range(len(now.tables.work.pays)):
        raise RefusedError(_("Choisissez un des cachets proposés."))
    agency.pay = pay
    return _("Les artistes touchent désormais %(share)s %% des recettes.") % {
        "share": now.tables.work.pays[pay].share
    }


def release(now: Moment, agency: Agency, artist_id: int) -> str:
    artist = artists.free_artist(agency, artist_id)
    smallest = now.tables.troupe.smallest
    staying = [a for a in agency.artists if a is not artist and a.id not in agency.at_stake]
    if len(staying) < smallest:
        if agency.at_stake:
            raise RefusedError(
                _(
                    "Une troupe garde au moins %(smallest)s artistes, sans compter ceux qu’un"
                    " rival convoite."
                )
                % {"smallest": smallest}
            )
        raise RefusedError(
            _("Une troupe garde au moins %(smallest)s artistes.") % {"smallest": smallest}
        )
    part_with(agency, artist)
    return _("%(artist)s quitte la troupe.") % {"artist": artist.name}


def part_with(agency: Agency, artist: Artist) -> None:
    """Abilities belong to the agency."""
    put_back(agency, artist, list(artist.abilities))
    agency.artists.remove(artist)


def put_back(agency: Agency, artist: Artist, keys: Sequence[str]) -> None:
    for key in keys:
        artist.abilities.remove(key)
        agency.spare_abilities[key] = agency.spare_abilities.get(key, 0) + 1


def buy(now: Moment, agency: Agency, what: str) -> str:
    match what:
        case "token":
            books.use(agency, "stars", now.tables.shop["token"])
            agency.tokens += 1
            return _("Un jeton de recrutement de plus.")
        case "item":
            books.use(agency, "stars", now.tables.shop["item"])
            agency.items += 1
            return _("Un objet d’évolution de plus.")
    raise RefusedError(_("Cet article n’est pas en vente."))
