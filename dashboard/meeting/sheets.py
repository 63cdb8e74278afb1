"""A juror's sheet for a team, as the values of its form, by field."""

from collections.abc import Iterable, Mapping
from copy import deepcopy

from django.db import transaction
from django.utils.translation import gettext as _

from arena.games.locking import lock_game
from arena.models import Seat, Team
from common.refusals import RefusedError
from dashboard.meeting.jury import juror_with
from dashboard.meeting.models import Hearing, Juror, Sheet

REMARK, TEAM = "remark", "team"


def field_name(criterion: str, seat_id: int | None = None) -> str:
    return f"{criterion}-{seat_id or TEAM}"


def members_of(team: Team) -> list[Seat]:
    return list(team.seats.filter(status=Seat.Status.ACTIVE))


def values_of(sheet: Sheet) -> dict[str, str]:
    values = {field_name(key): str(level) for key, level in sheet.levels.items()}
    for hearing in sheet.hearings.all():
        values |= {field_name(k, hearing.seat_id): str(n) for k, n in hearing.levels.items()}
    return values | {REMARK: sheet.remark}


@transaction.atomic
def save_sheet(
    juror: Juror, team: Team, page: str, typed: Mapping[str, str], changed: Iterable[str]
) -> None:
    """Write the fields that this page has `changed` since it was drawn, or changed back. The rest
    of what it shows may be older than what the juror marked in another tab or on another phone."""
    lock_game(juror.game_id)
    if not juror_with(juror.token or ""):
        raise RefusedError(_("Ce lien n’est plus valable."))
    sheet = juror.sheets.filter(team=team).first() or Sheet(juror=juror, team=team)
    names = {*changed, *(name for name in typed if sheet.setters.get(name) == page)}
    if not names:
        return
    sheet.setters |= dict.fromkeys(names, page)
    members = {str(seat.pk): seat.pk for seat in members_of(team)}
    stored = dict(sheet.hearings.values_list("seat", "levels")) if sheet.pk else {}
    # The first mark records who is in the team.
    heard = deepcopy(stored) or {seat_id: {} for seat_id in members.values()}
    for name in names:
        key, __, who = name.rpartition("-")
        if name == REMARK:
            sheet.remark = typed[name]
        elif who == TEAM:
            _mark(sheet.levels, key, typed[name])
        elif who in members:
            _mark(heard.setdefault(members[who], {}), key, typed[name])
    sheet.save()
    if not sheet.levels and not any(heard.values()):
        sheet.hearings.all().delete()  # A trial, taken back.
        return
    Hearing.objects.bulk_create(
        [
            Hearing(sheet=sheet, seat_id=seat_id, levels=levels)
            for seat_id, levels in heard.items()
            if levels != stored.get(seat_id)
        ],
        update_conflicts=True,
        unique_fields=["sheet", "seat"],
        update_fields=["levels"],
    )


def _mark(levels: dict[str, int], key: str, level: str) -> None:
    if level:
        levels[key] = int(level)
    else:
        levels.pop(key, None)
