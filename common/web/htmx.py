from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


def htmx_of(request: HttpRequest) -> HtmxDetails:
    """`request.htmx`, which Django's types do not know. It is false unless htmx is asking."""
    return request.htmx  # type: ignore[attr-defined, no-any-return]
