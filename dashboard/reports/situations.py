"""How reports name a situation, whose own title may vary with the team."""

from arena.models import Game
from dashboard.teacher.examples import blanked


def title_of(game: Game, key: str) -> str:
    return blanked(game.rules.situations[key].title)
