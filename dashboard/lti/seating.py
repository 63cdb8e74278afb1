"""Which seat a student's launch opens."""

from django.db import transaction
from django.utils.translation import gettext as _

from arena.games.identity import codes
from arena.games.seats.claims import seats_around
from arena.games.seats.seating import join_game
from arena.models import Seat
from common.refusals import RefusedError
from dashboard.lti.claims import Person
from dashboard.lti.failures import PlatformError
from dashboard.lti.members import lines_for
from dashboard.lti.models import Link, Place


@transaction.atomic
def seat_for(link: Link, student: Person) -> tuple[Seat, bool]:
    """Also tells whether a launch made it. If not, it was taken with the game's code under the
    student's name, perhaps by somebody else, so it must not open its learner's profile."""
    places = Place.objects.filter(platform=link.course.platform_id, subject=student.subject)
    seats = seats_around(link.game)
    own = seats.filter(course_place__in=places)
    if seat := own.filter(entry__course_members__course=link.course_id).first():
        return seat, True
    if not student.full_name:
        raise PlatformError("no_names")
    line = lines_for(link, [student])[student.subject]
    seat, listed = own.first(), seats.filter(entry=line).first()
    if seat and not (listed and seat.status == Seat.Status.REMOVED):
        return seat, True
    if seat := listed:
        if Place.objects.filter(seat=seat).exists():
            raise RefusedError(
                _(
                    "Un autre élève est associé à votre nom dans la liste\u00a0: prévenez votre "
                    "professeur."
                )
            )
        return seat, False
    earlier = places.filter(seat__opens_profile=True).exclude(seat__learner__seats__in=seats).last()
    code = codes.new_code(codes.RECOVERY_CODE_LENGTH)  # Nobody is shown it.
    learner = earlier.seat.learner if earlier else None
    seat = join_game(link.game_id, student.full_name, code, learner, entry_id=line.pk)
    Seat.objects.filter(pk=seat.pk).update(is_confirmed=True)
    Place.objects.create(platform_id=link.course.platform_id, subject=student.subject, seat=seat)
    return seat, True
