"""Who may open a game's pages for teachers, whichever app draws them."""

from functools import wraps
from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.utils.http import url_has_allowed_host_and_scheme

from arena.games.teaching import taught_games
from arena.models import Game
from licensing.web.access import View, account_of


def game_view(view: View) -> View:
    """Turns a URL's `slug` into one of the teacher's games. Any other is not found.

    A form drawn on a page that is not the game's own names that page in its field `back`."""

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **parameters: Any) -> HttpResponse:
        game = get_object_or_404(taught_games(account_of(request)), slug=slug)
        response = view(request, game, **parameters)
        if response.status_code == HTTPStatus.FOUND:
            back = request.POST.get("back", "")
            if back.startswith("/") and url_has_allowed_host_and_scheme(back, None):
                return HttpResponseRedirect(back)
        return response

    return guarded


def check_owner(request: HttpRequest, game: Game) -> None:
    """A co-teacher runs a game, but neither deletes nor shares it."""
    if game.teacher_id != account_of(request).pk:
        raise PermissionDenied
