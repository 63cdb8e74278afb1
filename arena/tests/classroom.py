"""Games, pupils and their browsers, for any app's tests."""

import re
import secrets
from html import unescape

from django.test import Client
from django.urls import reverse

from arena.games.identity import codes
from arena.games.opening import GameDesign, open_game
from arena.games.rounds.closing import close_round
from arena.games.rounds.drafts import Stamp
from arena.games.seats.seating import join_game
from arena.web.sign_in import identity
from licensing.models import User

# So that a test knows which of NOVA's scripts its game plays. `teacher_options={}` draws them.
USUAL_SCRIPTS = [
    "first_price",
    "price_war",
    "key_account",
    "cash_crunch",
    "machine_offer",
    "handover",
]


def new_teacher(name="Mme Durand", **fields):
    fields.setdefault("email", f"{secrets.token_hex(4)}@lycee.example")
    return User.objects.create(name=name, **fields)


def new_game(teacher=None, **design):
    design = {"title": "BTS CG 1", "scenario": "nova", "teams": 2, "bots": 1} | design
    design.setdefault("world", "reference")
    named = design.keys() & {"answers_by_team", "hint_cap", "hint_quota", "ranking_shown"}
    options = {"chosen_situations": USUAL_SCRIPTS} | {name: design.pop(name) for name in named}
    if design.get("teacher_options") != {}:
        design["teacher_options"] = options | design.get("teacher_options", {})
    return open_game(GameDesign(**design), teacher or new_teacher())


def new_seat(game, name, learner=None):
    """The seat also carries its plain `code`, which the database does not keep."""
    code = codes.new_code(codes.RECOVERY_CODE_LENGTH)
    seat = join_game(game.pk, name, code, learner)
    seat.code = code
    return seat


def close_rounds(game, count=1):
    for _ in range(count):
        game.refresh_from_db()
        close_round(game.pk, game.open_round)
    game.refresh_from_db()


def stamp_of(seat, page="a"):
    """What a decision page drawn now would carry."""
    seat.game.refresh_from_db()
    turn = seat.team.turns.get(number=seat.game.open_round)
    return Stamp(turn.number, seat.team_id, turn.draft_version, page * 16)


def pupil_browser(seat, is_personal=False):
    client = Client()
    signed_in = client.get("/join")
    identity.sign_in(signed_in.wsgi_request, signed_in, seat, is_personal=is_personal)
    client.cookies[identity.COOKIE] = signed_in.cookies[identity.COOKIE].value
    return client


def staff_browser(user):
    client = Client()
    client.force_login(user)
    return client


def url(name, game, *arguments, **query):
    return reverse(name, args=[game.slug, *arguments], query=query or None)


def text_of(response):
    """A page as it reads: no tags, and ordinary spaces."""
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def inputs_of(response):
    """What a browser would send for the page's text and hidden inputs."""
    tags = re.findall(r"<input\b[^>]*>", response.text)
    fields = [dict(re.findall(r'([\w-]+)="([^"]*)"', tag)) for tag in tags]
    return {
        field["name"]: unescape(field.get("value", ""))
        for field in fields
        if field.get("type") not in ("checkbox", "radio")
    }
