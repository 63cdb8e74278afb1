from collections.abc import Callable, Sequence

from csp.constants import HEADER, SELF
from csp.utils import build_policy
from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def policy_middleware(get_response: Handler) -> Handler:
    """Pages share one content security policy, which django-csp would build anew each time."""
    policy = build_policy()

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (settings.DEBUG and response.status_code == 500):  # That page has inline scripts.
            response.headers.setdefault(HEADER, policy)
        return response

    return middleware


def let_frame(response: HttpResponse, origins: Sequence[str]) -> HttpResponse:
    """These sites, and no other, may show the page in a frame and receive its forms."""
    if origins:
        own = {"frame-ancestors": list(origins), "form-action": [SELF, *origins]}
        response.headers[HEADER] = build_policy(replace=own)
        response.xframe_options_exempt = True
    return response
