"""What a game's secret seed keeps when its practice round ends."""

import secrets

from arena.models import Game

LASTING_DIGITS = 8


def lasting_seed(game: Game) -> int:
    """For draws that a teacher prepares a lesson on, and that practice shows to no pupil."""
    return int(game.secret_seed[-LASTING_DIGITS:], 16)


def seed_after_practice(game: Game) -> str:
    lasting = f"{lasting_seed(game):0{LASTING_DIGITS}x}"
    return secrets.token_hex(16)[LASTING_DIGITS:] + lasting
