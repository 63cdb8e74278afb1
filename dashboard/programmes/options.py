"""The programme that a game's class follows."""

from django.db import transaction
from pydantic import BaseModel

from arena.games.locking import lock_game
from arena.games.teaching import store_teacher_options
from arena.models import Game
from arena.scenarios.contract import Json
from dashboard.programmes.catalogue import Programme, programmes


class ProgrammeOptions(BaseModel):
    programme: str = ""


def programme_of(game: Game) -> Programme | None:
    key = ProgrammeOptions.model_validate(game.teacher_options).programme
    return programmes().get(key) if key else None


def opening_options(programme: Programme, level: int) -> Json:
    """The `teacher_options` of a new game. Its teacher can restore what is set aside."""
    too_early = [
        key
        for key, each in programme.rules(level).situations.items()
        if not each.round and set(each.concepts) & set(programme.later)
    ]
    return {"programme": programme.key, "skipped_situations": sorted(too_early)}


@transaction.atomic
def set_programme(game_id: int, key: str) -> None:
    """It changes the teacher's pages and the pupils' list of cards, and no situation or mark."""
    game = lock_game(game_id)
    if ProgrammeOptions.model_validate(game.teacher_options).programme != key:
        store_teacher_options(game, programme=key)
