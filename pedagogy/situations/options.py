"""What a teacher chooses about a game's situations."""

from collections.abc import Callable
from itertools import product

from django.db import transaction
from pydantic import BaseModel

from arena.extensions import Registry
from arena.games.locking import lock_game
from arena.games.seminars import markets_of
from arena.games.teaching import store_teacher_options
from arena.models import Game

# Once the situation with this key has been set aside, or restored.
SKIPPING_STEPS: Registry[Callable[[Game, str], None]] = Registry()


class SituationOptions(BaseModel):
    hint_cap: int | None = None  # It can only lower the level's.
    hint_quota: int | None = None  # For a team, over the whole game.
    answers_by_team: bool = False
    without_situations: bool = False  # Set as the game opens.
    skipped_situations: tuple[str, ...] = ()
    chosen_situations: tuple[str, ...] = ()  # They win their round's draw. Set as the game opens.


def situation_options(game: Game) -> SituationOptions:
    return SituationOptions.model_validate(game.teacher_options)


@transaction.atomic
def set_answering(game_id: int, *, hint_cap: int | None, by_team: bool) -> None:
    store_teacher_options(lock_game(game_id), hint_cap=hint_cap, answers_by_team=by_team)


@transaction.atomic
def skip_situation(game_id: int, key: str, *, is_skipped: bool) -> None:
    game = lock_game(game_id)
    skipped = set(situation_options(game).skipped_situations)
    if is_skipped != (key in skipped):
        store_teacher_options(game, skipped_situations=sorted(skipped ^ {key}))
        for market, step in product(markets_of(game), SKIPPING_STEPS):
            step(market, key)
