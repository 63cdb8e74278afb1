"""An hour of ordinary work: takings, wear, and the neighbours' patience."""

from collections import Counter

from django.utils.translation import gettext as _

from arena.scenarios.minuit.rules import artists, books
from arena.scenarios.minuit.rules.state import Agency, Artist, Moment, Role
from arena.scenarios.minuit.rules.tables import DAY, Colour, Tables
from common.refusals import RefusedError


def appeal(tables: Tables, artist: Artist, colour: Colour) -> int:
    """Charme counts in every venue. The venue's own stat is first put on Charme's scale."""
    share, scale = tables.work.charme_share, tables.troupe.stats
    own = artists.stat(tables, artist, colour) * scale["charme"] // scale[colour]
    return (share * artists.stat(tables, artist, "charme") + (100 - share) * own) // 100


def base_takings(tables: Tables, agency: Agency, artist: Artist, plot: int) -> int:
    """An hour on that stage, before Bonheur, Heat and stewards."""
    city, venue = tables.city, agency.venues[plot]
    kind = city.venues[venue.kind]
    level = 100 + city.level_gain * (venue.level - 1)
    draw = city.districts[city.plots[plot]].draw
    billing = 100 + artists.branch_gain(tables, agency, "billing")
    return appeal(tables, artist, kind.colour) * kind.rate * level * draw * billing // 100**3


def on_duty(agency: Agency, role: Role, plot: int | None = None) -> list[Artist]:
    return [
        each
        for each in agency.artists
        if each.role == role
        and each.plot is not None
        and plot in (None, each.plot)
        and not (each.away or each.on_break)
    ]


def steward_gain(tables: Tables, artist: Artist) -> int:
    talk = artists.stat(tables, artist, "tchatche")
    return tables.city.steward_gain + talk // tables.city.steward_tchatche


def heat_cut(tables: Tables, agency: Agency, district: int) -> int:
    return agency.heat[district] // tables.city.heat_per_cut


def takings(tables: Tables, agency: Agency, artist: Artist, plot: int) -> int:
    gloomiest = tables.work.gloomiest
    mood = gloomiest + (100 - gloomiest) * artist.happiness // 100
    calm = 100 - heat_cut(tables, agency, tables.city.plots[plot])
    stewards = 100 + sum(steward_gain(tables, each) for each in on_duty(agency, "steward", plot))
    return base_takings(tables, agency, artist, plot) * mood * calm * stewards // 100**3


def current_takings(tables: Tables, agency: Agency, artist: Artist) -> int:
    """What the artist brings in at their own post, when they are at it."""
    if artist.plot is None or artist.role != "stage":
        return 0
    return takings(tables, agency, artist, artist.plot)


def audience(tables: Tables, artist: Artist) -> int:
    rules = tables.work
    drawn = artists.stat(tables, artist, "charme") // rules.appeal_per_client
    return min(rules.most_audience, rules.least_audience + drawn)


def hourly_income(agency: Agency) -> int:
    return sum(agency.hourly) // max(1, len(agency.hourly))


def work_an_hour(tables: Tables, agency: Agency) -> None:
    rules, pay = tables.work, tables.work.pays[agency.pay]
    playing = on_duty(agency, "stage")
    taken = sum(current_takings(tables, agency, artist) for artist in playing)
    agency.bags += taken
    agency.fees += taken * pay.share // 100
    agency.hourly = [*agency.hourly[1 - DAY :], taken]
    books.count(agency, "clients", sum(audience(tables, artist) for artist in playing))
    noise: Counter[int] = Counter()
    busy = 0
    for artist in agency.artists:
        if artist.away:
            busy += artist.away == "contract"
        elif artist.plot is None or artist.on_break:
            artist.endurance = min(100, artist.endurance + rules.rest)
            artist.on_break &= artist.endurance < rules.break_until
            artists.cheer(artist, pay.at_rest)
        elif artist.role == "stage":
            busy += 1
            noise[tables.city.plots[artist.plot]] += 1
            artist.endurance = max(0, artist.endurance - rules.wear)
            artist.on_break = artist.endurance < rules.break_below
            artists.cheer(artist, pay.on_stage)
            artists.give_xp(tables, agency, artist, rules.xp + artist.level // 2)
        else:
            busy += 1
    books.count(agency, "stage_hours", len(playing))
    books.count(agency, "busy_hours", busy)
    books.count(agency, "troupe_hours", len(agency.artists))
    for district, heat in enumerate(agency.heat):
        faded = heat * (tables.city.heat_fade - 1) // tables.city.heat_fade
        agency.heat[district] = min(100, faded + noise[district])


def collect(now: Moment, agency: Agency) -> str:
    bags, fees = agency.bags, agency.fees
    if not bags:
        raise RefusedError(
            _("Les sacoches sont vides : elles se remplissent à chaque heure de scène.")
        )
    agency.bags = agency.fees = 0
    books.earn(now, agency, bags, "takings", "takings")
    books.charge(now, agency, fees, books.FEES, "fees")
    books.count(agency, "takings", bags)
    return _("%(bags)s encaissés, dont %(fees)s reversés en cachets.") % {
        "bags": books.money(bags),
        "fees": books.money(fees),
    }
