"""What a teacher adds to a game. In a seminar, a change reaches every market at once."""

from django.db import transaction
from django.utils.translation import gettext as _

from arena.extensions import ACTIVITIES, Activity
from arena.games.locking import lock_game
from arena.games.seminars import markets_of
from arena.games.teaching import store_teacher_options
from arena.models import Game
from common.refusals import RefusedError


def offered_activities(game: Game) -> list[Activity]:
    return [each for each in ACTIVITIES if each.is_on(game) or each.is_offered(game)]


def pupil_activities(game: Game) -> list[Activity]:
    return [each for each in ACTIVITIES if each.pupil_page and each.is_on(game)]


def has_pupil_activities(game: Game) -> bool:
    return bool(pupil_activities(game))


@transaction.atomic
def set_activity_options(game_id: int, **changes: object) -> None:
    game = lock_game(game_id)
    if game.teacher_options | changes != game.teacher_options:
        store_teacher_options(game, **changes)


@transaction.atomic
def switch_activity(game_id: int, activity: Activity, *, is_on: bool) -> None:
    """Switching one off hides it and deletes nothing."""
    game = lock_game(game_id)
    if activity.is_on(game) == is_on:
        return
    if is_on and not activity.is_offered(game):
        raise RefusedError(_("Cette activité n’est pas proposée dans cette partie."))
    for market in markets_of(game):
        activity.switching(market, is_on)
    store_teacher_options(game, **{activity.key: is_on})
