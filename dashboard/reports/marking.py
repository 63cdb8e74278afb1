"""Every change to what marks rest on."""

from collections.abc import Collection, Mapping
from decimal import Decimal

from django.db import transaction
from django.db.models import Q

from arena.games.locking import lock_game
from arena.games.seats.claims import RegisterLine
from arena.games.seminars import in_every_market
from arena.models import Game
from dashboard.reports.models import Absence, Scheme
from dashboard.reports.pupils import counted_rounds


@in_every_market
def set_scheme(
    game: Game,
    situations_share: int,
    unmarked: Collection[str],
    shares: Mapping[str, int] | None = None,
) -> None:
    chosen = {
        "situations_share": situations_share,
        "unmarked": sorted(unmarked),
        "shares": dict(shares or {}),
    }
    Scheme.objects.update_or_create(game=game, defaults=chosen)


@transaction.atomic
def rule_on_absences(game_id: int, rulings: Mapping[tuple[int, int], bool]) -> None:
    """`rulings` says, by seat and round, whether it is excused."""
    game = lock_game(game_id)
    seats = set(game.seats.values_list("pk", flat=True))
    Absence.objects.bulk_create(
        (
            Absence(seat_id=seat, round_number=number, is_excused=is_excused)
            for (seat, number), is_excused in rulings.items()
            if seat in seats and number in counted_rounds(game)
        ),
        update_conflicts=True,
        unique_fields=["seat", "round_number"],
        update_fields=["is_excused"],
    )


@transaction.atomic
def adjust_mark(
    game_id: int, line: RegisterLine, points: Decimal, override: Decimal | None, comment: str
) -> None:
    game = lock_game(game_id)
    game.adjustments.filter(
        Q(seat=line.seat.pk if line.seat else 0) | Q(entry=line.entry.pk if line.entry else 0)
    ).delete()
    if points or override is not None or comment:
        game.adjustments.create(
            seat=line.seat,
            entry=None if line.seat else line.entry,
            points=points,
            override=override,
            comment=comment,
        )
