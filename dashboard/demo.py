"""The demo world, built through the same functions as a real one."""

import secrets
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction

from arena.games.opening import GameDesign, open_game
from licensing.models import User
from licensing.refusal import RefusedError

TEACHER_EMAIL = "prof@demo.invalid"
GAME = GameDesign("Partie de démonstration", "nova", teams=4, bots=2)


@transaction.atomic
def build_demo() -> dict[str, Any]:
    """Only a password's hash is kept, so each call sets a new one. It keeps a game still open."""
    if not settings.ARENA_DEMO_ALLOWED:
        raise RefusedError(
            "En production, la démonstration est refusée sans AUTORISER_DEMO_EN_PRODUCTION=1."
        )
    password = secrets.token_urlsafe(9)
    teacher, _ = User.objects.get_or_create(email=TEACHER_EMAIL, defaults={"name": "Mme Martin"})
    teacher.set_password(password)
    teacher.save()
    EmailAddress.objects.get_or_create(user=teacher, email=TEACHER_EMAIL, primary=True)
    game = teacher.games.filter(title=GAME.title, open_round=1).first() or open_game(GAME, teacher)
    return {"teacher": {"email": TEACHER_EMAIL, "password": password}, "game_code": game.code}
