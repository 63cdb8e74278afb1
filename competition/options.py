"""What a teacher chooses about a game's ranking: its weights, and when pupils see it."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from arena.games.locking import lock_game
from arena.games.teaching import set_options, store_teacher_options
from arena.models import Game
from common.refusals import RefusedError


class RankingShown(TextChoices):
    EACH_ROUND = "each_round", _("Dès la clôture de chaque tour")
    REVEALED = "revealed", _("Quand je l’ai dévoilé au vidéoprojecteur")
    AT_THE_END = "at_the_end", _("À la fin de la partie")


class RankingOptions(BaseModel):
    ipg_weights: dict[str, int | float] | None = None  # By dimension; none means the usual ones.
    ranking_shown: RankingShown = RankingShown.EACH_ROUND


def ranking_options(game: Game) -> RankingOptions:
    return RankingOptions.model_validate(game.teacher_options)


def ranked_rounds(game: Game) -> int:
    """How many rounds' rankings pupils may see."""
    shown = ranking_options(game).ranking_shown
    if shown == RankingShown.REVEALED:
        return game.revealed_round
    if shown == RankingShown.AT_THE_END and not game.is_finished:
        return 0
    return game.closed_rounds


@transaction.atomic
def set_ranking(game_id: int, *, weights: Mapping[str, float] | None, shown: str) -> None:
    game = lock_game(game_id)
    if (game.closed_rounds or game.is_reopened) and weights != ranking_options(game).ipg_weights:
        raise RefusedError(_("Les poids de l’IPG ne changent plus une fois un classement publié."))
    store_teacher_options(game, ipg_weights=weights, ranking_shown=shown)


@transaction.atomic
def reveal_ranking(game_id: int, number: int) -> None:
    game = lock_game(game_id)
    if game.revealed_round < number <= game.closed_rounds:
        set_options(game_id, revealed_round=number)
