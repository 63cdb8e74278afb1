"""The address that pupils type or scan."""

import segno
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac

from arena.models import Game
from common.mail import site_address

PASS, CARD = "cle", "equipe"  # In the query of a scanned address.


def join_address(request: HttpRequest, code: str = "") -> str:
    """With a code, it is for a QR code."""
    query = {"code": code, PASS: code_pass(code)} if code else None
    return site_address(request) + reverse("join", query=query)


def code_pass(code: str) -> str:
    """Shows that a code was scanned and not guessed, so that no throttle need stop it."""
    return salted_hmac("scanned", code, algorithm="sha256").hexdigest()[:10]


def team_address(request: HttpRequest, game: Game, number: int) -> str:
    query = {"code": game.code or "", CARD: team_pass(game, number)}
    return site_address(request) + reverse("join", query=query)


def team_pass(game: Game, number: int | str) -> str:
    """Signed, so that one team's card does not lead into another."""
    signature = salted_hmac("team-card", f"{game.slug}:{number}", algorithm="sha256")
    return f"{number}-{signature.hexdigest()[:10]}"


def qr_image(address: str) -> str:
    """An SVG data URI. The mask is fixed: choosing the best one takes ten times as long."""
    return segno.make_qr(address, mask=2).svg_data_uri(border=3, light="#fff", omitsize=True)
