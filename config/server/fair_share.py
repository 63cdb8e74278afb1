"""A class that clicks all at once queues behind itself, not ahead of the class next door."""

import asyncio
import re
from contextlib import AbstractAsyncContextManager, nullcontext
from weakref import WeakValueDictionary

_GAME = re.compile(r"/partie/[^/]+")  # How every pupil's page begins.


class FairShare:
    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._games = WeakValueDictionary[str, asyncio.Semaphore]()

    def turn(self, path: str) -> AbstractAsyncContextManager[None]:
        if not (game := _GAME.match(path)):
            return nullcontext()
        return self._games.setdefault(game[0], asyncio.Semaphore(self._at_once))
