"""Signs of life that the processes of one `serve` share in memory, and its `/health` reads."""

import time
from ctypes import c_double
from multiprocessing.sharedctypes import RawValue

TICKER, WORKER = "ticker", "worker"
SILENCE_SECONDS = 30  # Longer than any wait for a lock.

Beats = dict[str, c_double]
_latest: Beats = {}  # Empty outside `serve`.


def start() -> Beats:
    """Gives what each process of the server must `follow`."""
    follow({name: RawValue(c_double, time.monotonic()) for name in (TICKER, WORKER)})
    return _latest


def follow(beats: Beats) -> None:
    _latest.update(beats)


def beat(name: str) -> None:
    if name in _latest:
        _latest[name].value = time.monotonic()


def silent() -> list[str]:
    oldest = time.monotonic() - SILENCE_SECONDS
    return [name for name, latest in _latest.items() if latest.value < oldest]
