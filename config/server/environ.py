"""A request as WSGI describes it, with the visitor's address and scheme if a proxy relayed it."""

import sys
from functools import lru_cache
from ipaddress import ip_address, ip_network
from typing import Any
from urllib.parse import unquote

from aiohttp import web
from django.conf import settings


def environ_of(request: web.BaseRequest) -> dict[str, Any]:
    """All but the body and its length."""
    host, port = request.get_extra_info("sockname", ("", 0))[:2]
    environ: dict[str, Any] = _headers(request) | {
        "REQUEST_METHOD": request.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(request.rel_url.raw_path, "latin-1"),
        "QUERY_STRING": request.rel_url.raw_query_string,
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": "HTTP/{}.{}".format(*request.version),
        "REMOTE_ADDR": request.remote or "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    if content_type := environ.pop("HTTP_CONTENT_TYPE", None):
        environ["CONTENT_TYPE"] = content_type
    if _is_proxy(environ["REMOTE_ADDR"]):
        _believe_proxy(environ)
    return environ


def _headers(request: web.BaseRequest) -> dict[str, str]:
    headers: dict[str, str] = {}
    for name, value in request.raw_headers:
        if b"_" in name:  # Or X_Forwarded_For would pass for the proxy's own header.
            continue
        key, text = "HTTP_" + name.decode().upper().replace("-", "_"), value.decode("latin-1")
        separator = "; " if key == "HTTP_COOKIE" else ","
        headers[key] = headers[key] + separator + text if key in headers else text
    return headers


def _believe_proxy(environ: dict[str, Any]) -> None:
    if environ.get("HTTP_X_FORWARDED_PROTO") == "https":
        environ["wsgi.url_scheme"] = "https"
    if chain := environ.get("HTTP_X_FORWARDED_FOR"):
        # Each proxy appends whom it saw. What comes before a stranger is that stranger's claim.
        for address in reversed(chain.split(",")):
            environ["REMOTE_ADDR"] = address.strip()
            if not _is_proxy(address.strip()):
                break


@lru_cache(maxsize=256)
def _is_proxy(address: str) -> bool:
    try:
        sender = ip_address(address)
    except ValueError:
        return False
    return any(sender in ip_network(each, strict=False) for each in settings.ARENA_PROXY_ADDRESSES)
