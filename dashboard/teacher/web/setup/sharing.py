"""Co-teachers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from arena.games import teaching
from arena.models import Game
from arena.scenarios.registry import enabled_scenarios
from arena.web.teachers import check_owner, game_view
from common.mail import site_address
from licensing.web.access import account_of


def invitation_address(request: HttpRequest, game: Game) -> str:
    if not game.invitation:
        return ""
    return site_address(request) + reverse("teacher:invitation", args=[game.invitation])


@require_POST
@game_view
def invite(request: HttpRequest, game: Game) -> HttpResponse:
    check_owner(request, game)
    if "cancel" in request.POST:
        teaching.set_options(game.pk, invitation=None)
    else:
        teaching.invite_co_teacher(game.pk)
    return _back(game)


@require_POST
@game_view
def dismiss(request: HttpRequest, game: Game, user_id: int) -> HttpResponse:
    check_owner(request, game)
    teaching.dismiss_co_teacher(game, user_id)
    return _back(game)


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    game = Game.objects.filter(invitation=token, scenario__in=enabled_scenarios()).first()
    if not game:
        reason = _("Cette invitation a déjà servi, ou a été annulée.")
        return render(request, "refused.html", {"reason": reason}, status=404)
    if request.method != "POST":
        return render(request, "teacher/invitation.html", {"game": game})
    teaching.accept_invitation(game.pk, token, account_of(request))
    return redirect("teacher:game", game.slug)


def _back(game: Game) -> HttpResponse:
    return redirect(reverse("teacher:settings", args=[game.slug], fragment="partage"))
