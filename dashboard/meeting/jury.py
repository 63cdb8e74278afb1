"""Who sits on a game's jury. Only a teacher makes a juror, so a link can add few rows."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.games.locking import lock_game
from arena.games.seminars import markets_of
from arena.models import Game, Seat
from arena.scenarios.registry import enabled_scenarios
from common.names import folded
from common.refusals import RefusedError
from dashboard.meeting.models import Juror, Presence
from dashboard.meeting.options import has_meeting

MOST_JURORS = 20


def juror_with(token: str) -> Juror | None:
    """The one whose link this is, for as long as it opens anything."""
    jurors = Juror.objects.filter(game__scenario__in=enabled_scenarios(), game__is_archived=False)
    juror = jurors.select_related("game").filter(token=token).first()
    return juror if juror and juror.has_link and has_meeting(juror.game) else None


def jurors_of(game: Game) -> QuerySet[Juror]:
    return Juror.objects.filter(Q(game=game) | Q(game__in=markets_of(game), hears_all_markets=True))


def markets_heard_by(juror: Juror) -> list[Game]:
    return markets_of(juror.game) if juror.hears_all_markets else [juror.game]


@transaction.atomic
def add_juror(game_id: int, name: str, *, hears_all_markets: bool = False) -> None:
    game = lock_game(game_id)
    juries = [jurors_of(each) for each in (markets_of(game) if hears_all_markets else [game])]
    if any(folded(each.name) == folded(name) for jurors in juries for each in jurors):
        raise RefusedError(_("Un juré porte déjà ce nom."))
    if max(map(len, juries)) >= MOST_JURORS:
        raise RefusedError(_("Un jury compte %(most)s personnes au plus.") % {"most": MOST_JURORS})
    game.jurors.create(name=name, token=secrets.token_hex(16), hears_all_markets=hears_all_markets)


@transaction.atomic
def renew_link(game_id: int, juror_id: int) -> None:
    """A link that still works is left alone: a colleague may just have handed it over."""
    for juror in jurors_of(lock_game(game_id)).filter(pk=juror_id):
        if not juror.has_link:
            juror.token, juror.issued_at = secrets.token_hex(16), timezone.now()
            juror.save()


@transaction.atomic
def revoke_links(game_id: int, juror_ids: Sequence[int]) -> None:
    """Their marks still count."""
    jurors_of(lock_game(game_id)).filter(pk__in=juror_ids).update(token=None)


@transaction.atomic
def remove_juror(game_id: int, juror_id: int) -> None:
    """With all their marks."""
    jurors_of(lock_game(game_id)).filter(pk=juror_id).delete()


@transaction.atomic
def set_presence(game_id: int, seat_id: int, status: str) -> None:
    """With no status, the sheets decide."""
    for seat in Seat.objects.filter(game=lock_game(game_id), pk=seat_id):
        if status:
            Presence.objects.update_or_create(seat=seat, defaults={"status": status})
        else:
            Presence.objects.filter(seat=seat).delete()
