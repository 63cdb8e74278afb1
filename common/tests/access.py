"""How an app's `tests/access_rules.py` describes a URL to dashboard/tests/test_access.py."""

from collections.abc import Callable
from typing import NamedTuple

PLAYERS = frozenset({"teammate", "rival"})
PUPILS = PLAYERS | {"outsider"}
TEACHER = frozenset({"teacher"})
ADMIN = frozenset({"admin"})
STAFF = TEACHER | ADMIN | {"other_teacher"}
EVERYONE = PUPILS | STAFF | {"anonymous"}
ROLES = sorted(EVERYONE)


class Access(NamedTuple):
    # None for a URL that answers all alike, or that a library guards. Say which, beside it.
    who: frozenset[str] | None
    arguments: Callable = lambda world: []  # It may add to the world what the URL needs.
    method: str = "get"


def in_game(*more):
    return lambda world: [world.game.slug, *more]
