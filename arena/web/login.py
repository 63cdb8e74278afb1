from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest


class SignInMiddleware(LoginRequiredMiddleware):
    """Django's own loads the session and the user even for a view that needs neither."""

    def process_view(self, request: HttpRequest, view_func: Any, *arguments: Any) -> Any:
        if getattr(view_func, "login_required", True):
            return super().process_view(request, view_func, *arguments)
        return None
