import shutil
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from allauth.account.decorators import reauthentication_required
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django_htmx.http import trigger_client_event

from arena.web.joining.addresses import join_address, qr_image
from common.classroom import door
from common.web.refusals import refusal_as_message
from config.laptop import owner
from config.laptop.classroom import open_to_classroom, shut_to_classroom
from config.laptop.web.access import WAS_WELCOMED, is_at_the_computer, owner_view
from config.server.network import lan_addresses
from config.upgrades import KEPT_DAYS
from licensing.web.access import account_of


@login_not_required
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    if not (is_at_the_computer(request) and constant_time_compare(token, owner.welcome_token())):
        raise Http404
    has_games = request.user.is_authenticated and account_of(request).games.exists()
    if request.method == "POST" and request.user.is_authenticated:
        owner.become_owner(account_of(request))
        return redirect("laptop:computer" if has_games else "teacher:new_game")
    if owner.has_owner():
        return redirect("teacher:games")
    request.session[WAS_WELCOMED] = True
    return render(request, "laptop/welcome.html", {"has_games": has_games})


def _state(networks: list[str]) -> str:
    return "-".join([door().address, str(bool(door().visited_at)), *networks])


@owner_view
def computer(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            if address := request.POST.get("address"):
                open_to_classroom(address)
            else:
                shut_to_classroom()
        return redirect("laptop:computer")
    networks, address = lan_addresses(), join_address(request)
    context = {
        "door": door(),
        "networks": networks,
        "address": address,
        "qr": qr_image(address),
        "visited_at": datetime.fromtimestamp(door().visited_at, UTC),
        "time_zone": settings.TIME_ZONE,
        "state": _state(networks),
        "folder": settings.DATA_DIR,
        "kept_days": KEPT_DAYS,
    }
    return render(request, "laptop/computer.html", context)


@owner_view
def pulse(request: HttpRequest) -> HttpResponse:
    reply = HttpResponse(status=204)
    is_stale = request.GET.get("version") != _state(lan_addresses())
    return trigger_client_event(reply, "stale") if is_stale else reply


@owner_view
@reauthentication_required  # type: ignore[untyped-decorator]
def backup(request: HttpRequest) -> HttpResponseBase:
    """The password is asked again, since a pupil may walk up to the teacher's computer."""
    if request.method == "POST":
        with refusal_as_message(request):
            return _archive()
    return render(request, "laptop/backup.html")


def _archive() -> FileResponse:
    from config.backups import back_up  # It loads PostgreSQL's driver.

    # A file with no name, which the response closes: Windows cannot delete one that is open.
    sent = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        back_up(archive := Path(folder, "archive"))
        with archive.open("rb") as packed:
            shutil.copyfileobj(packed, sent)
    sent.seek(0)
    name = f"business-arena-{timezone.localdate()}.zip"
    return FileResponse(sent, as_attachment=True, filename=name)
