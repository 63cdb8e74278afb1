"""Who was in a round, and in which team. Its first close settles that, and reopening keeps it."""

from collections import defaultdict
from collections.abc import Sequence

from arena.models import Game, Seat, Turn
from pedagogy.models import Grade, Participation

ACCOMMODATIONS = ("extra_time", "has_second_try", "overtime")


def participants(game: Game, number: int) -> Sequence[Participation]:
    seated = Participation.objects.filter(team__game=game, round_number=number)
    return list(seated.select_related("seat").order_by("seat"))


def settle_participants(game: Game, number: int) -> Sequence[Participation]:
    """At a round's first close. One who came and was removed has a team, and nothing to grade."""
    seated = [
        Participation(
            seat=seat,
            team_id=seat.team_id,
            round_number=number,
            situations=None if seat.status == Seat.Status.ACTIVE else [],
        )
        for seat in game.seats.only("game", "team", "status", "attendance", *ACCOMMODATIONS)
        if seat.team_id and (seat.status == Seat.Status.ACTIVE or seat.attended(number))
    ]
    Participation.objects.bulk_create(seated)
    return seated


def spare(seated: Participation, keys: set[str]) -> None:
    theirs = Participation.objects.filter(seat=seated.seat_id, round_number=seated.round_number)
    theirs.update(spared=sorted(keys.union(seated.spared)))


def keep_situations_asked(game: Game, number: int) -> None:
    """Before a reopening takes the round's grades back."""
    asked = defaultdict(list)
    grades = Grade.objects.filter(team__game=game, round_number=number).order_by("pk")
    for seat_id, key in grades.values_list("seat", "key"):
        asked[seat_id].append(key)
    if seated := participants(game, number):
        for each in seated:
            each.situations = asked[each.seat_id]
        Participation.objects.bulk_update(seated, ["situations"])


def participation_of(seat: Seat, number: int) -> Participation | None:
    return seat.participations.filter(round_number=number).select_related("team").first()


def may_still_answer(game: Game) -> set[int]:
    """The seats that were in the reopened round, in a team for which it was reopened."""
    number = game.open_round
    resumed = Turn.objects.filter(team__game=game, number=number, is_frozen=False)
    theirs = Participation.objects.filter(round_number=number, team__in=resumed.values("team"))
    return set(theirs.values_list("seat", flat=True))
