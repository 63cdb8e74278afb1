"""The programs that .ci/outside-programs unpacks."""

import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from e2e.hosted import wait_until

PROGRAMS = Path(sys.prefix, "programs", "bin")


@contextmanager
def listening(port, command, **options):
    def is_up():
        assert process.poll() is None
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen(command, **options) as process:
        try:
            wait_until(is_up)
            yield
        finally:
            process.kill()
