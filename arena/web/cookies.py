from typing import Any

from django.conf import settings


def private_cookie() -> dict[str, Any]:
    """The flags of a cookie that lets somebody in."""
    return {"secure": settings.SESSION_COOKIE_SECURE, "httponly": True, "samesite": "Lax"}
