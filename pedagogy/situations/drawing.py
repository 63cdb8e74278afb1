"""Which of its level's scripts a game plays. The whole class gets the same."""

from collections.abc import Mapping

from arena.games.seeds import lasting_seed
from arena.models import Game
from arena.scenarios.situations import Situation, drawn_situations
from pedagogy.situations.options import situation_options


def situations_of(game: Game) -> Mapping[str, Situation]:
    """Those that the game may pose. No pupil's page may list them: they hold the later rounds'."""
    chosen = situation_options(game).chosen_situations
    return drawn_situations(game.rules.situations, lasting_seed(game), chosen)


def scripts_of(game: Game, number: int) -> set[str]:
    """A round's scripted situations, even those that the teacher has set aside."""
    written = {key: each for key, each in game.rules.situations.items() if each.round == number}
    if len(written) < 2:
        return set(written)
    chosen = situation_options(game).chosen_situations
    return set(drawn_situations(written, lasting_seed(game), chosen))
