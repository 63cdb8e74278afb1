from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest

from arena.web.middleware import OUTAGES, unavailable


class SignInMiddleware(LoginRequiredMiddleware):
    """Django's own loads the session and the user even for a view that needs neither."""

    def process_view(self, request: HttpRequest, view_func: Any, *arguments: Any) -> Any:
        if not getattr(view_func, "login_required", True):
            return None
        try:
            return super().process_view(request, view_func, *arguments)
        except OUTAGES as error:  # `process_exception` only hears from views.
            return unavailable(error)
