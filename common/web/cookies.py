from typing import Any

from django.conf import settings
from django.http.response import HttpResponseBase


def private_cookie() -> dict[str, Any]:
    """The flags of a cookie that lets somebody in."""
    return {"secure": settings.SESSION_COOKIE_SECURE, "httponly": True, "samesite": "Lax"}


def drop_cookie(response: HttpResponseBase, name: str) -> None:
    response.delete_cookie(name, samesite="Lax")
