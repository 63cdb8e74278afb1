"""The agency's home, its city, its missions and the Prestige."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.scenarios.minuit.rules import artists, books, city, days, missions, trials, troupe, work
from arena.scenarios.minuit.rules.state import Mission
from arena.scenarios.minuit.web.cards import cards_of
from arena.scenarios.minuit.web.screens import Context, Screen, own, screen

TIPS_SHOWN = 4


class Tip(NamedTuple):
    place: str
    text: str

    @property
    def url_name(self) -> str:
        return f"minuit:{self.place}"


def _tips(shown: Screen) -> Iterator[Tip]:
    """What deserves a look, most pressing first. It never says what to decide."""
    tables, agency = shown.tables, shown.agency
    if unhappy := [a.name for a in agency.artists if a.happiness < tables.poaching.discontent]:
        yield Tip(
            "troupe",
            _("Le Bonheur est bas chez %(unhappy)s : la recette en souffre.")
            % {"unhappy": ", ".join(unhappy[:3])},
        )
    if idle := [a.name for a in agency.artists if a.plot is None]:
        has_room = any(city.has_room(tables, agency, plot, "stage") for plot in agency.venues)
        names = ", ".join(idle[:3])
        if has_room:
            yield Tip(
                "troupe",
                _("Sans poste : %(names)s. Il reste de la place en scène.") % {"names": names},
            )
        else:
            yield Tip(
                "city", _("Sans poste : %(names)s. Vos scènes sont pleines.") % {"names": names}
            )
    trial = trials.trial(tables, agency.trials)
    best = artists.strongest(tables, agency.artists, trial.colour)
    if artists.power(tables, best, trial.colour) >= trial.power:
        yield Tip(
            "trials",
            _("Votre troupe a la puissance qu’il faut pour «\u00a0%(trial)s\u00a0».")
            % {"trial": trial.name},
        )
    if any(troupe.can_level_up(tables, agency, artist) for artist in agency.artists):
        yield Tip("troupe", _("Des artistes ont assez d’XP pour monter de niveau."))
    if agency.tokens >= tables.troupe.recruit_tokens and troupe.has_room(tables, agency):
        yield Tip("troupe", _("Vous avez de quoi recruter."))
    open_houses = [h for h in tables.duel.houses if h.earned <= agency.earned]
    if new := [h for index, h in enumerate(open_houses) if (index, 0) not in agency.beaten]:
        yield Tip(
            "duel",
            _("%(new)s attend votre première victoire : Cash doublé et Étoiles.")
            % {"new": new[0].name},
        )
    if count := sum(not contract.squad for contract in agency.contracts):
        yield Tip(
            "contracts",
            _("Contrats au tableau : %(count)s. Paient-ils mieux que la scène ?")
            % {"count": count},
        )


def _missions(shown: Screen) -> list[tuple[str, list[tuple[Mission, str]]]]:
    worded = [(each, missions.wording(shown.tables, each)) for each in shown.agency.missions]
    return [
        (title, [pair for pair in worded if pair[0].is_weekly == is_weekly])
        for title, is_weekly in (
            (_("Missions du jour"), False),
            (_("Missions de la semaine"), True),
        )
    ]


def _venue(shown: Screen, plot: int) -> Context:
    tables, agency = shown.tables, shown.agency
    venue, playing = agency.venues[plot], work.on_duty(agency, "stage", plot)
    return {
        "plot": plot,
        "level": venue.level,
        "kind": tables.city.venues[venue.kind],
        "district": tables.city.districts[tables.city.plots[plot]],
        "takings": sum(work.current_takings(tables, agency, artist) for artist in playing),
        "cards": cards_of(shown, city.holders(agency, plot)),
        "empty_posts": range(
            city.posts(tables, venue, "stage") - len(city.holders(agency, plot, "stage"))
        ),
        "posts": [(name, city.posts(tables, venue, role)) for role, name in city.ROLES.items()],
        "upgrade": city.upgrade_cost(tables, venue)
        if venue.level < tables.city.highest_level
        else 0,
        "refund": venue.invested * tables.city.demolition_refund // 100,
    }


@screen("agency")
def home(shown: Screen) -> tuple[str, Context]:
    tables, agency, visit = shown.tables, shown.agency, shown.visit
    venues = [_venue(shown, plot) for plot in agency.venues]
    turns = visit.team.turns.filter(number=shown.now.day)
    return "home", {
        "tips": list(_tips(shown))[:TIPS_SHOWN],
        "venues": sorted(venues, key=lambda venue: -venue["takings"]),
        "hourly": sum(venue["takings"] for venue in venues),
        "bills": days.salaries(tables, agency) + city.upkeep(tables, agency),
        "missions": _missions(shown)[:1],
        "has_finished": turns.filter(submitted_at__isnull=False).exists(),
    }


@screen("missions")
def mission_list(shown: Screen) -> tuple[str, Context]:
    return "missions", {"missions": _missions(shown)}


@screen(
    "city",
    build=own(lambda now, a, sent: city.build(now, a, sent.number("plot"), sent.text("kind"))),
    upgrade=own(
        lambda now, a, sent: city.upgrade(now, a, sent.number("plot"), sent.number("level"))
    ),
    demolish=own(lambda now, a, sent: city.demolish(now, a, sent.number("plot"))),
)
def districts(shown: Screen) -> tuple[str, Context]:
    tables, agency = shown.tables, shown.agency
    boss = books.boss_level(tables, agency)
    listed = [
        {
            "district": district,
            "heat": agency.heat[index],
            "cut": work.heat_cut(tables, agency, index),
            "plots": [
                (
                    plot,
                    _venue(shown, plot) if plot in agency.venues else None,
                    city.land_cost(tables, agency, plot),
                )
                for plot, where in enumerate(tables.city.plots)
                if where == index
            ],
        }
        for index, district in enumerate(tables.city.districts)
    ]
    buildable = [(key, kind) for key, kind in tables.city.venues.items() if kind.boss <= boss]
    return "city", {"districts": listed, "buildable": buildable[::-1]}


@screen(
    "prestige",
    prestige=own(lambda now, a, sent: city.prestige(now, a)),
    grow=own(
        lambda now, a, sent: city.grow_branch(now, a, sent.text("branch"), sent.number("rank"))
    ),
)
def prestige(shown: Screen) -> tuple[str, Context]:
    tables, agency = shown.tables, shown.agency
    return "prestige", {
        "closed": trials.closed_because(tables, agency, "prestige"),
        "records": city.records_for(tables, agency),
        "resale": city.resale_price(tables, agency),
        "branches": [
            (key, branch, agency.branches.get(key, 0))
            for key, branch in tables.prestige.branches.items()
        ],
    }
