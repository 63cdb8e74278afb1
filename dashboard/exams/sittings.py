"""A student's paper, from its start to its end. The lock is that of its own game."""

import logging
import secrets
from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.games.locking import announce_to_all, lock_game
from arena.games.opening import GameDesign, open_game
from arena.games.rounds.undoing import erase_game
from arena.games.seats.claims import seats_around
from arena.models import Game, Learner, Seat
from common.db.transactions import let_others_write
from common.jobs.queue import cancel_jobs
from common.languages import language
from common.refusals import RefusedError
from dashboard.exams import setting
from dashboard.exams.marking import request_marking
from dashboard.exams.models import Exam, Ruling, Sitting
from dashboard.exams.worlds import BOTS, ROUNDS, exam_world
from pedagogy.exercises.records import Reply

log = logging.getLogger(__name__)


def may_start(exam: Exam, seat: Seat) -> bool:
    if seat.game.is_archived or seat.status != Seat.Status.ACTIVE:
        return False
    if ruling := Ruling.objects.filter(seat=seat).first():
        return ruling.kind == Ruling.Kind.ADMITTED
    return exam.is_open


@transaction.atomic
def start_sitting(game_id: int, seat_id: int) -> Sitting:
    """The clock starts now. A second call gives the same paper."""
    game = lock_game(game_id)
    exam, seat = setting.exam_of(game), seats_around(game).get(pk=seat_id)
    if sitting := Sitting.objects.filter(seat=seat).first():
        return sitting
    if not (setting.has_exam(game) and may_start(exam, seat)):
        raise RefusedError(_("L’examen n’est pas ouvert."))
    own = open_game(_design(game, exam), teacher=None)
    Seat.objects.create(
        game=own,
        team=own.teams.human().get(),
        parent=seat,
        name=seat.name,
        status=Seat.Status.ACTIVE,
        # Not the student's own: their profile would show this game, and offer to erase it.
        learner=Learner.objects.create(),
        recovery_digest=secrets.token_hex(32),
    )
    now = timezone.now()
    log.info("seat %s started its exam", seat.pk)
    return exam.sittings.create(
        seat=seat, game=own, started_at=now, usual_end=now + timedelta(minutes=exam.minutes)
    )


def _design(game: Game, exam: Exam) -> GameDesign:
    rules = game.economy_rules
    assert rules
    return GameDesign(
        title=game.seminar.title if game.seminar else game.title,
        scenario=game.scenario,
        snapshot_id=exam.snapshot_id,
        level=game.level,
        vat=game.vat,
        language=game.language,
        bots=BOTS,
        rounds=ROUNDS,
        is_solo=True,
        is_sealed=True,
        teacher_options={"without_situations": True},
        seed=exam.secret_seed,
        world=exam_world(rules.reference, exam.family, setting.new_seed()),
    )


def lock_sitting(game_id: int) -> Sitting:
    game = lock_game(game_id)
    sitting = Sitting.objects.select_related("exam", "seat").get(game=game)
    sitting.game = game
    return sitting


@transaction.atomic
def save_reply(game_id: int, number: int, typed: Mapping[str, str], figures: Reply) -> None:
    sitting = lock_sitting(game_id)
    if not sitting.is_writing:
        raise RefusedError(_("Votre épreuve est terminée."))
    reply = {"typed": typed, "language": language(), "figures": figures}
    if sitting.replies.get(str(number)) != reply:
        sitting.replies[str(number)] = reply
        sitting.save(update_fields=["replies"])
        announce_to_all(sitting.game)  # A page left open on another computer must follow.


@transaction.atomic
def end_sitting(game_id: int, ending: Sitting.Ending) -> None:
    sitting = lock_sitting(game_id)
    if sitting.ended_at or (ending == Sitting.Ending.TIME_UP and sitting.is_writing):
        return  # A teacher may just have added time.
    sitting.ended_at, sitting.ending = min(timezone.now(), sitting.ends_at), ending
    sitting.save(update_fields=["ended_at", "ending"])
    if sitting.exam.is_released:
        Game.objects.filter(pk=game_id).update(is_sealed=False)
    request_marking(sitting.game)
    announce_to_all(sitting.game)


def end_due_sittings() -> None:
    due = Sitting.objects.filter(ended_at=None, usual_end__lte=timezone.now())
    for sitting in due.select_related("exam", "seat").defer("secret_exercises", "replies"):
        if not sitting.is_writing:
            try:
                end_sitting(sitting.game_id, Sitting.Ending.TIME_UP)
            except Exception:  # One broken paper must not hold up the others.
                log.exception("sitting %s could not end", sitting.pk)
            let_others_write()


def erase_own_game(instance: Sitting, **signal: object) -> None:
    """Before a sitting is deleted, alone or with its student."""
    if Game.objects.filter(pk=instance.game_id).exists():
        erase_game(instance.game_id)


def erase_students_games(game: Game) -> None:
    """As a class's game is erased. One by one, 300 would hold the database for seconds."""
    if game.is_solo or not (own := list(Game.objects.filter(sitting__seat__game=game))):
        return
    for each in own:
        cancel_jobs(each)
    learners = list(Seat.objects.filter(game__in=own).values_list("learner", flat=True))
    Game.objects.filter(pk__in=[each.pk for each in own]).delete()
    Learner.objects.filter(pk__in=learners).delete()
