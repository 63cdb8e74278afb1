"""Who may open a game's pages for teachers, whichever app draws them."""

from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from arena.games.teaching import taught_games
from arena.models import Game
from licensing.web.access import View, account_of


def game_view(view: View) -> View:
    """Turns a URL's `slug` into one of the teacher's games. Any other is not found."""

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **parameters: Any) -> HttpResponse:
        game = get_object_or_404(taught_games(account_of(request)), slug=slug)
        return view(request, game, **parameters)

    return guarded


def check_owner(request: HttpRequest, game: Game) -> None:
    """A co-teacher runs a game, but neither deletes nor shares it."""
    if game.teacher_id != account_of(request).pk:
        raise PermissionDenied
