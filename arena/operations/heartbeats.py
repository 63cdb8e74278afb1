"""Signs of life from the background processes of one `serve`, which its `/health` reads."""

import os
from contextlib import suppress
from pathlib import Path

TICKER, WORKER = "ticker", "worker"
SILENCE_SECONDS = 30  # Longer than any wait for a lock.
FOLDER_VARIABLE = "ARENA_HEARTBEATS"  # Set by `serve`, for its own processes.


def beat(name: str) -> None:
    if folder := os.environ.get(FOLDER_VARIABLE):
        with suppress(OSError):  # `/health` reports a faulty disk; the work itself may go on.
            Path(folder, name).touch()
