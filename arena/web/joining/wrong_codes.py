"""Stopping whoever guesses at codes, without shutting out the school that shares their address."""

import re
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from arena.games.identity.blocked_joins import LET_IN_FOR, gate_of, note_blocked
from arena.models.gates import Gate
from arena.web.joining.addresses import CARD, PASS, code_pass, team_pass
from common.throttle import Throttle, ThrottledError, client_address
from common.web.cookies import private_cookie

# At this rate, finding one of 1,000 open games takes ten months.
WRONG_CODES = Throttle(
    "code", 600, timedelta(minutes=10), _("Trop de codes erronés ont été saisis.")
)
# Stops one bored pupil long before they can shut their whole school out.
WRONG_CODES_OF_A_BROWSER = Throttle("browser", 20, timedelta(minutes=5), WRONG_CODES.reason)
WAY_IN = _("Sans attendre\u00a0: scannez le QR code de votre classe, ou prévenez votre professeur.")
SCAN_COOKIE = "arena_scan"


def check_guessing(request: HttpRequest, code: str) -> None:
    """A throttled visitor gets the same refusal for a right code as for a wrong one."""
    try:
        for throttle, subject in _guessers(request):
            throttle.check(subject)
    except ThrottledError as refusal:
        gate = gate_of(code)
        if gate and is_expected(request, gate):
            return
        if gate:
            note_blocked(gate)
        raise ThrottledError(f"{refusal} {WAY_IN}") from None


def count_guess(request: HttpRequest) -> None:
    for throttle, subject in _guessers(request):
        throttle.count(subject)


def is_expected(request: HttpRequest, gate: Any) -> bool:
    """Its teacher has let everybody in, or this browser has scanned its QR code or a team's."""
    kept = request.COOKIES.get(SCAN_COOKIE, "")
    return gate.lets_in or any(
        constant_time_compare(shown, code_pass(gate.code or ""))
        or constant_time_compare(shown, team_pass(gate, shown.partition("-")[0]))
        for shown in filter(None, (_scanned(request), kept))
    )


def remember_scan(request: HttpRequest, response: HttpResponse) -> None:
    """For the pages that follow, and for the pupil's own code."""
    if scanned := _scanned(request):
        response.set_cookie(SCAN_COOKIE, scanned, LET_IN_FOR, **private_cookie())


def shuts_out_pupils(request: HttpRequest, gate: Gate) -> bool:
    """For the teacher's screen. Their own address is usually the school's."""
    return not gate.lets_in and (gate.is_blocked or WRONG_CODES.is_reached(client_address(request)))


def _scanned(request: HttpRequest) -> str:
    sent = request.POST or request.GET
    scanned = sent.get(CARD) or sent.get(PASS) or ""
    return scanned if re.fullmatch("[0-9a-f-]{1,16}", scanned) else ""


def _guessers(request: HttpRequest) -> list[tuple[Throttle, str]]:
    guessers = [(WRONG_CODES, client_address(request))]
    if browser := request.META.get("CSRF_COOKIE"):
        guessers.append((WRONG_CODES_OF_A_BROWSER, browser))
    return guessers
