from collections.abc import Callable

from django.conf import settings
from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse

from common.environment import try_writing
from config.server import heartbeats

PATH = "/health"

Handler = Callable[[HttpRequest], HttpResponse]


def health_middleware(get_response: Handler) -> Handler:
    """First in line, because a load balancer's probe has neither our host name nor HTTPS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != PATH:
            return get_response(request)
        faults = ", ".join(_faults())
        return HttpResponse(faults or "ok", "text/plain", status=503 if faults else 200)

    return middleware


def _faults() -> list[str]:
    faults = [f"{name} silent" for name in heartbeats.silent()]
    try:
        try_writing(settings.DATA_DIR)
    except OSError:
        faults.append("disk unwritable")
    try:
        _try_the_database()
    except Error:
        faults.append("database unavailable")
    return faults


def _try_the_database() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        if connection.vendor == "postgresql":  # It has a disk of its own.
            with transaction.atomic():
                cursor.execute("CREATE TEMPORARY TABLE health AS SELECT 1")
                transaction.set_rollback(True)
