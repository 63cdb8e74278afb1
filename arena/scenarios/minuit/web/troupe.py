"""The troupe, and each artist's own page."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.models import Seat
from arena.scenarios.minuit import live
from arena.scenarios.minuit.rules import abilities, artists, books, city, troupe, work
from arena.scenarios.minuit.rules.state import Agency, Artist, Moment
from arena.scenarios.minuit.rules.tables import COLOURS, Ability
from arena.scenarios.minuit.web.cards import cards_of
from arena.scenarios.minuit.web.screens import Context, Handler, Screen, own, screen
from arena.scenarios.minuit.web.sent import Sent
from common.languages import Text
from common.numbers import number
from common.refusals import RefusedError
from common.wording import labelled

_EFFECTS: dict[str, Text] = {
    **{str(colour): gettext_lazy("+{value} % de {colour} pour l’escouade") for colour in COLOURS},
    "all": gettext_lazy("+{value} % dans tous les domaines pour l’escouade"),
    "own_xp": gettext_lazy("+{value} % d’XP à son Coaching"),
    "troupe_xp": gettext_lazy("+{value} % d’XP à tous les Coachings"),
    "master_key": gettext_lazy("+{value} % d’infiltration, cumulable"),
    "smooth_talker": gettext_lazy("+{value} % d’infiltration"),
    "ice_blood": gettext_lazy("+{value} % d’infiltration, après les autres bonus"),
    "flat": gettext_lazy("+{value} points d’infiltration"),
    "discretion": gettext_lazy("+{value} % de discrétion"),
    "shadowing": gettext_lazy("montre le Bonheur exact chez les rivaux"),
    "discount": gettext_lazy("−{value} % sur la prime de débauchage"),
}


def effect_of(ability: Ability) -> str:
    names = {str(key): name for key, name in COLOURS.items()}
    return _EFFECTS[ability.effect].format(value=ability.value, colour=names.get(ability.effect))


def _assign(now: Moment, agency: Agency, sent: Sent) -> str:
    artist_id, post = sent.number("artist"), sent.text("post")
    if post == "rest":
        return city.assign(now, agency, artist_id, None, "stage")
    for plot in agency.venues:
        for role in city.ROLES:
            if post == f"{plot}-{role}":
                return city.assign(now, agency, artist_id, plot, role)
    raise RefusedError(_("Ce poste n’existe pas."))


def _release(seat: Seat, sent: Sent) -> str:
    """In town, since it may cancel a rival's offer."""
    assert seat.team
    key, artist_id = seat.team.key, sent.number("artist")
    return live.play_in_town(
        seat, lambda now, town: troupe.release(now, town.agencies[key], artist_id)
    )


_CARE: Mapping[str, Handler] = {
    "assign": own(_assign),
    "level_up": own(
        lambda n, a, sent: troupe.level_up(n, a, sent.number("artist"), sent.number("level"))
    ),
    "bonus": own(lambda now, a, sent: troupe.give_bonus(now, a, sent.number("artist"))),
    "level_up_all": own(lambda now, a, sent: troupe.level_up_all(now, a)),
    "recruit": own(lambda now, a, sent: troupe.recruit(now, a)),
    "pay": own(lambda now, a, sent: troupe.set_pay(now, a, sent.number("pay"))),
    "buy": own(lambda now, a, sent: troupe.buy(now, a, sent.text("what"))),
}


def _posts(shown: Screen, artist: Artist) -> Iterator[tuple[str, str, bool]]:
    """Each that the artist could take: its value, what it brings, and whether it is theirs."""
    tables, agency = shown.tables, shown.agency
    yield "rest", _("Repos"), artist.plot is None
    for role, name in city.ROLES.items():
        for plot, venue in agency.venues.items():
            is_own = (artist.plot, artist.role) == (plot, role)
            if is_own or city.has_room(tables, agency, plot, role):
                where = tables.city.venues[venue.kind].name
                if role == "stage":
                    label = labelled(
                        where, f"{books.money(work.takings(tables, agency, artist, plot))}/h"
                    )
                elif role == "steward":
                    gain = number(work.steward_gain(tables, artist), signed=True, unit="%")
                    label = labelled(f"{name}, {where}", gain)
                else:
                    label = f"{name}, {where}"
                yield f"{plot}-{role}", label, is_own


@screen("troupe", **_CARE)
def roster(shown: Screen) -> tuple[str, Context]:
    cards = cards_of(shown)
    return "troupe", {
        "cards": [(card, list(_posts(shown, card.artist))) for card in cards],
        "ready": sum(card.level_price is not None for card in cards),
        "training": sum(card.level_price or 0 for card in cards),
    }


@screen(
    "troupe",
    evolve=own(
        lambda n, a, sent: troupe.evolve(n, a, sent.number("artist"), sent.number("rarity"))
    ),
    equip=own(
        lambda n, a, sent: abilities.equip(n, a, sent.number("artist"), sent.text("ability"))
    ),
    unequip=own(
        lambda n, a, sent: abilities.unequip(n, a, sent.number("artist"), sent.text("ability"))
    ),
    release=_release,
    **_CARE,
)
def artist_page(shown: Screen, artist_id: int) -> tuple[str, Context]:
    tables, agency = shown.tables, shown.agency
    if not (found := artists.still_here(agency, [artist_id])):
        return "gone", {}
    (card,) = cards_of(shown, found)
    return "artist", {
        "card": card,
        "posts": list(_posts(shown, card.artist)),
        "next_rarity": next(iter(tables.troupe.rarities[card.artist.rarity + 1 :]), None),
        "equipped": [(key, ability, effect_of(ability)) for key, ability in card.abilities],
        "free_slots": tables.troupe.slots - len(card.abilities),
        "catalogue": [
            (key, ability, effect_of(ability), agency.spare_abilities.get(key, 0))
            for key, ability in tables.abilities.items()
            if key not in card.artist.abilities
        ],
    }
