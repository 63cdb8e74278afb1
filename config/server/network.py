"""Where `serve` can listen, and where a classroom can reach it."""

import socket
from contextlib import suppress
from ipaddress import ip_address

import psutil

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
SERVER_NAME = "Business Arena"  # In each reply, in place of the versions that aiohttp would give.


def is_free(host: str, port: int) -> bool:
    """The web processes share their port, so they would join another server's without a word."""
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError):
        return False
    return True


def lan_addresses() -> list[str]:
    """This computer's, the likeliest first. A classroom's own network may have no gateway."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        each.address
        for name, its_addresses in psutil.net_if_addrs().items()
        for each in its_addresses
        if name in running
        and each.family == socket.AF_INET
        and not ip_address(each.address).is_loopback
    ]
    routed = _address_towards_gateway()
    return sorted(addresses, key=lambda each: (each != routed, ip_address(each).is_link_local))


def _address_towards_gateway() -> str | None:
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(("192.0.2.1", 9))  # Sends nothing: it only picks the outgoing interface.
        return str(probe.getsockname()[0])
    return None
