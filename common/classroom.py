"""Where a classroom reaches this computer. The processes of one `serve` share it in memory."""

import time
from ctypes import Structure, c_bool, c_double, c_uint32
from ipaddress import IPv4Address
from multiprocessing.sharedctypes import RawValue


class Door(Structure):
    _fields_ = [
        ("number", c_uint32),  # Not as text, which another process could read half written.
        ("port", c_uint32),
        ("can_move", c_bool),  # The owner opens and shuts it, unless `--lan` has settled that.
        ("visited_at", c_double),
    ]

    @property
    def address(self) -> str:
        """Empty while the door is shut."""
        return str(IPv4Address(self.number)) if self.number else ""

    @property
    def url(self) -> str:
        return f"http://{self.address}:{self.port}" if self.number else ""

    def open_at(self, address: str) -> None:
        if address != self.address:
            self.number, self.visited_at = int(IPv4Address(address)), 0.0

    def shut(self) -> None:
        self.number, self.visited_at = 0, 0.0

    def note_visit(self) -> None:
        self.visited_at = time.time()


_doors = [Door()]  # Shut for good, outside `serve`.


def door() -> Door:
    return _doors[0]


def share(port: int, *, can_move: bool) -> None:
    follow(RawValue(Door, 0, port, can_move))


def follow(shared: Door) -> None:
    _doors[0] = shared
