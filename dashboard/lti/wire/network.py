"""Calls to addresses that somebody else chose: public ones only, and bounded in time and size."""

import io
import socket
import time
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any
from urllib.parse import urlsplit

import requests
from django.conf import settings
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError

from dashboard.lti.failures import PlatformError

TIMEOUT_SECONDS = 10
MOST_BYTES = 8 * 2**20  # 2,000 members on one page take about 1 MB.
MOST_REDIRECTS = 3
NAT64 = ip_network("64:ff9b::/96")


def session() -> requests.Session:
    guarded = requests.Session()
    guarded.headers["User-Agent"] = "Business-Arena"
    guarded.max_redirects = MOST_REDIRECTS
    for scheme in ("http://", "https://"):
        guarded.mount(scheme, GuardedAdapter())
    return guarded


def checked_address(url: str) -> str:
    """The IP address to connect to."""
    parts = urlsplit(url)
    is_allowed = parts.hostname in settings.ARENA_LTI_PRIVATE_HOSTS
    if parts.scheme != "https" and not is_allowed:
        raise PlatformError("private")
    try:
        found = socket.getaddrinfo(parts.hostname, parts.port, type=socket.SOCK_STREAM)
    except OSError:
        raise PlatformError("unreachable") from None
    addresses = [str(each[4][0]) for each in found]
    if not is_allowed and not all(map(_is_public, addresses)):
        raise PlatformError("private")
    return min(addresses, key=lambda address: ":" in address)  # IPv4, which is seldom broken.


def _is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address in NAT64:
            address = ip_address(address.packed[-4:])
        elif address.is_site_local:
            return False
        else:
            address = address.ipv4_mapped or address.sixtofour or address
    return address.is_global and not (address.is_multicast or address.is_reserved)


class GuardedAdapter(HTTPAdapter):
    """Each redirect comes through here again."""

    def build_connection_pool_key_attributes(self, request: Any, *args: Any) -> Any:
        """Connects to the address that was checked: a name may resolve elsewhere a second time."""
        host, pool = super().build_connection_pool_key_attributes(request, *args)
        tls = {"server_hostname": host["host"]} if host["scheme"] == "https" else {}
        return {**host, "host": checked_address(request.url)}, {**pool, **tls}

    def send(self, request: Any, **options: Any) -> requests.Response:  # type: ignore[override]
        request.headers["Host"] = urlsplit(request.url).netloc.rpartition("@")[2]
        deadline = time.monotonic() + 2 * TIMEOUT_SECONDS
        options["timeout"] = TIMEOUT_SECONDS
        response = super().send(request, **options)
        body = bytearray()
        with response.raw as raw:
            try:
                while piece := raw.read1(2**16, decode_content=True):
                    body += piece
                    if len(body) > MOST_BYTES:
                        raise PlatformError("unreadable")
                    if time.monotonic() > deadline:
                        raise PlatformError("unreachable")
            except HTTPError:
                raise PlatformError("unreachable") from None
        response.raw = io.BytesIO(body)
        return response
