"""Venues: building, improving, staffing and pulling them down; and leaving for a new city."""

from math import isqrt

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.accounting import accounts
from arena.engine.accounting.ledger import GENERAL_JOURNAL
from arena.scenarios.minuit.rules import artists, books, trials, work
from arena.scenarios.minuit.rules.state import Agency, Artist, Moment, Role, Venue
from arena.scenarios.minuit.rules.tables import Tables
from common.languages import Text, ngettext
from common.refusals import RefusedError

ROLES: dict[Role, Text] = {
    "stage": gettext_lazy("Scène"),
    "steward": gettext_lazy("Intendance"),
    "guard": gettext_lazy("Surveillance"),
}


def posts(tables: Tables, venue: Venue, role: Role) -> int:
    city = tables.city
    by_level = {"stage": city.stage_posts, "steward": city.steward_posts, "guard": city.guard_posts}
    return by_level[role][venue.level - 1]


def holders(agency: Agency, plot: int, role: Role | None = None) -> list[Artist]:
    return [each for each in agency.artists if each.plot == plot and role in (None, each.role)]


def has_room(tables: Tables, agency: Agency, plot: int, role: Role) -> bool:
    return len(holders(agency, plot, role)) < posts(tables, agency.venues[plot], role)


def _venue(agency: Agency, plot: int) -> Venue:
    if plot not in agency.venues:
        raise RefusedError(_("Il n’y a pas de salle sur cet emplacement."))
    return agency.venues[plot]


def assign(now: Moment, agency: Agency, artist_id: int, plot: int | None, role: Role) -> str:
    """An absent artist takes the new post on their return."""
    artist = artists.find(agency, artist_id)
    if plot is None:
        artist.plot, artist.on_break = None, False
        return _("%(artist)s se repose.") % {"artist": artist.name}
    name = now.tables.city.venues[_venue(agency, plot).kind].name
    if (artist.plot, artist.role) != (plot, role) and not has_room(now.tables, agency, plot, role):
        raise RefusedError(
            _("%(name)s : il n’y a plus de place en %(role)s.")
            % {"name": name, "role": ROLES[role].lower()}
        )
    artist.plot, artist.role = plot, role
    artist.on_break = role == "stage" and (
        artist.on_break or artist.endurance < now.tables.work.break_below
    )
    return _("%(artist)s : %(venue)s, %(role)s.") % {
        "artist": artist.name,
        "venue": name,
        "role": ROLES[role].lower(),
    }


def plot_price(tables: Tables, plot: int) -> int:
    return tables.city.districts[tables.city.plots[plot]].plot_price


def land_cost(tables: Tables, agency: Agency, plot: int) -> int:
    return 0 if plot in agency.plots else plot_price(tables, plot)


def build(now: Moment, agency: Agency, plot: int, kind_key: str) -> str:
    tables, kind = now.tables, now.tables.city.venues.get(kind_key)
    if not kind or plot not in range(len(tables.city.plots)):
        raise RefusedError(_("Choisissez un emplacement et une salle."))
    if plot in agency.venues:
        raise RefusedError(_("Cet emplacement est déjà bâti."))
    if books.boss_level(tables, agency) < kind.boss:
        raise RefusedError(
            _("%(kind)s : il faut être Boss de niveau %(boss)s.")
            % {"kind": kind.name, "boss": kind.boss}
        )
    land = land_cost(tables, agency, plot)
    books.check_cash(agency, land + kind.price)
    books.spend(now, agency, land, books.PLOTS, "plot")
    books.spend(now, agency, kind.price, books.VENUES, ("building", f"venue.{kind_key}"))
    agency.plots = sorted({*agency.plots, plot})
    agency.venues[plot] = Venue(kind_key, 1, kind.price)
    return _("%(kind)s : la salle est ouverte. Placez-y des artistes.") % {"kind": kind.name}


def upgrade_cost(tables: Tables, venue: Venue) -> int:
    return tables.city.venues[venue.kind].price * tables.city.upgrade_cost * venue.level // 100


def upgrade(now: Moment, agency: Agency, plot: int, from_level: int) -> str:
    venue = _venue(agency, plot)
    if venue.level != from_level or venue.level == now.tables.city.highest_level:
        raise RefusedError(_("Cette salle est déjà au niveau %(level)s.") % {"level": venue.level})
    name, cost = now.tables.city.venues[venue.kind].name, upgrade_cost(now.tables, venue)
    books.spend(now, agency, cost, books.VENUES, ("works", f"venue.{venue.kind}"))
    venue.level += 1
    venue.invested += cost
    return _("%(name)s : la salle passe au niveau %(level)s.") % {
        "name": name,
        "level": venue.level,
    }


def upkeep(tables: Tables, agency: Agency) -> int:
    return sum(venue.invested for venue in agency.venues.values()) * tables.city.upkeep // 100


def demolish(now: Moment, agency: Agency, plot: int) -> str:
    venue = _venue(agency, plot)
    if not agency.claims:
        raise RefusedError(_("Démolir demande un Dossier Sinistre, que seul l’assureur délivre."))
    if holders(agency, plot):
        raise RefusedError(_("Videz d’abord la salle : des artistes y ont encore un poste."))
    refund = venue.invested * now.tables.city.demolition_refund // 100
    _dispose(now, agency, "demolition", refund, {books.VENUES: venue.invested})
    agency.claims -= 1
    del agency.venues[plot]
    return _("La salle est démolie : %(refund)s vous reviennent, et le terrain est libre.") % {
        "refund": books.money(refund)
    }


def _dispose(now: Moment, agency: Agency, label: str, price: int, values: dict[str, int]) -> None:
    """Gross: the price is income, and the book value a charge."""
    books.post(agency, now.day, label, (accounts.BANK, price), (accounts.DISPOSAL_PROCEEDS, -price))
    gone = [(account, -value) for account, value in values.items()]
    charge = accounts.DISPOSED_ASSETS, sum(values.values())
    books.post(agency, now.day, "asset_removed", charge, *gone, journal=GENERAL_JOURNAL)


def property_values(tables: Tables, agency: Agency) -> dict[str, int]:
    return {
        books.PLOTS: sum(plot_price(tables, plot) for plot in agency.plots),
        books.VENUES: sum(venue.invested for venue in agency.venues.values()),
    }


def resale_price(tables: Tables, agency: Agency) -> int:
    return sum(property_values(tables, agency).values()) * tables.prestige.resale // 100


def records_for(tables: Tables, agency: Agency) -> int:
    return isqrt(agency.earned // tables.prestige.record_unit)


def prestige(now: Moment, agency: Agency) -> str:
    """The troupe, the Cash and the trials come along. The venues and the Boss level do not."""
    tables = now.tables
    trials.check_open(tables, agency, "prestige")
    if agency.earned < tables.prestige.earned:
        needed = books.money(tables.prestige.earned)
        raise RefusedError(
            _("Le Prestige demande %(needed)s gagnés dans cette ville.") % {"needed": needed}
        )
    if agency.bags:
        work.collect(now, agency)
    price, records = resale_price(tables, agency), records_for(tables, agency)
    _dispose(now, agency, "venues_sold", price, property_values(tables, agency))
    for artist in agency.artists:
        assign(now, agency, artist.id, None, "stage")
    agency.venues, agency.plots, agency.hourly = {}, [], []
    agency.heat = [0] * len(agency.heat)
    agency.earned = 0
    agency.city += 1
    agency.records += records
    return _(
        "Nouvelle ville ! Vous y arrivez avec %(records)s Disques d’Or de plus. Tout est à bâtir."
    ) % {"records": records}


def grow_branch(now: Moment, agency: Agency, key: str, from_rank: int) -> str:
    if not (branch := now.tables.prestige.branches.get(key)):
        raise RefusedError(_("Choisissez une branche."))
    rank = agency.branches.get(key, 0)
    if rank != from_rank or rank == now.tables.prestige.ranks:
        raise RefusedError(
            _("La branche %(branch)s est déjà au rang %(rank)s.")
            % {"branch": branch.name, "rank": rank}
        )
    if agency.records <= rank:
        refusal = ngettext(
            "Ce rang coûte %(cost)s Disque d’Or.", "Ce rang coûte %(cost)s Disques d’Or.", rank + 1
        )
        raise RefusedError(refusal % {"cost": rank + 1})
    agency.records -= rank + 1
    agency.branches[key] = rank + 1
    return _("La branche %(branch)s passe au rang %(rank)s.") % {
        "branch": branch.name,
        "rank": rank + 1,
    }
