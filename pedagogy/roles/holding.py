"""What a member may do at the desks: set levers, read notes, take over, and explain."""

from collections.abc import Sequence

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.extensions import Lock
from arena.games.locking import announce, lock_game
from arena.models import Game, Seat
from common.refusals import RefusedError
from common.wording import all_of
from pedagogy.roles.dealing import open_holdings
from pedagogy.roles.desks import DESKS, controls_by_desk
from pedagogy.roles.models import Holding
from pedagogy.roles.options import has_roles


def holders_of(desk: str, holdings: Sequence[Holding]) -> list[Holding]:
    return [each for each in holdings if desk in each.desks]


def own_holding(seat: Seat | None, holdings: Sequence[Holding]) -> Holding | None:
    return next((each for each in holdings if seat and each.seat_id == seat.pk), None)


def lever_locks(game: Game, seat: Seat) -> dict[str, Lock]:
    if not (has_roles(game) and seat.team and (rules := game.economy_rules)):
        return {}
    holdings = open_holdings(game, seat.team)
    if not (own := own_holding(seat, holdings)):
        return {}
    address, locks = reverse("roles:desk", args=[game.slug]), dict[str, Lock]()
    for desk, controls in controls_by_desk(rules.setup).items():
        if controls and desk not in own.desks + own.relays:
            names = all_of(each.seat for each in holders_of(desk, holdings))
            reason = _("Ce choix revient à %(names)s.") % {"names": names}
            lock = Lock(reason, _("Prendre le relais"), f"{address}#desk-{desk}")
            locks |= dict.fromkeys((control.name for control in controls), lock)
    return locks


def has_come(holding: Holding) -> bool:
    return bool(holding.notes_read) or holding.seat.attended(holding.number)


def read_notes(own: Holding, holdings: Sequence[Holding]) -> list[str]:
    """The desks whose notes this member gets. Taking over gives one only if no holder has come."""
    inherited = [
        desk
        for desk in own.relays
        if desk in own.notes_read or not any(map(has_come, holders_of(desk, holdings)))
    ]
    desks = list(dict.fromkeys(own.desks + inherited))
    if unread := [desk for desk in desks if desk not in own.notes_read]:
        own.notes_read += unread
        Holding.objects.filter(pk=own.pk).update(notes_read=own.notes_read)
    return desks


@transaction.atomic
def take_over(seat: Seat, number: int, desk: str) -> None:
    """It needs nobody's consent, or an absent member would block the team. It is on record."""
    game, own = _lock_holding(seat, number)
    if desk in DESKS and desk not in own.desks + own.relays:
        own.relays.append(desk)
        own.save(update_fields=["relays"])
        announce(game, own.team_id)


@transaction.atomic
def explain(seat: Seat, number: int, statement: str) -> None:
    game, own = _lock_holding(seat, number)
    if own.statement != statement:
        own.statement = statement
        own.save(update_fields=["statement"])
        announce(game, own.team_id)


def _lock_holding(seat: Seat, number: int) -> tuple[Game, Holding]:
    game = lock_game(seat.game_id)
    if not game.takes_work_for(number) or game.awaits_real_start:
        raise RefusedError(_("Le tour %(number)s n’est plus ouvert.") % {"number": number})
    if not (seat.team and (own := own_holding(seat, open_holdings(game, seat.team)))):
        raise RefusedError(
            _("Vous n’êtes plus dans cette équipe\u00a0: cet envoi n’a pas été pris en compte.")
        )
    return game, own
