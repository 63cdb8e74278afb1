"""Seeds and the draw, as pure functions. docs/reference/audit.md shows how to redo one by hand."""

from collections.abc import Iterable
from hashlib import sha256

from common.names import composed

MAX_TEAMS = 512
MAX_STAGES = MAX_TEAMS  # Each one eliminates a team at least.


def fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def draw_seed(secret: str, stage: int) -> str:
    """A link in a chain of hashes, read backwards. That of stage 0 is published beforehand.

    Each seed's fingerprint is the seed before it, so revealing one proves it and keeps the next
    secret: no team can lose on purpose to pick its next rivals.
    """
    seed = secret
    for _ in range(MAX_STAGES - stage):
        seed = fingerprint(seed)
    return seed


def game_seed(games_seed: str, stage: int) -> str:
    """The 128 bits that all groups of a stage share. A new stage has new events."""
    return fingerprint(f"{games_seed}:{stage}")[:32]


def ticket(seed: str, name: str) -> str:
    return fingerprint(f"{seed}:{composed(name)}")


def deal(seed: str, names: Iterable[str], groups: int) -> list[list[str]]:
    """Sort the teams by ticket, then deal them round like cards."""
    drawn = sorted(names, key=lambda name: ticket(seed, name))
    return [drawn[first::groups] for first in range(groups)]
