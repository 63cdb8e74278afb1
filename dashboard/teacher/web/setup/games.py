"""A teacher's classes and games, and a game's life: opening, sharing and deleting it."""

from collections import defaultdict
from typing import NamedTuple

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from arena.games import teaching
from arena.games.opening import GameDesign, open_game
from arena.games.rounds.undoing import erase_game
from arena.models import Game, Seat
from arena.scenarios.registry import enabled_scenarios
from arena.web.teachers import check_owner, game_view
from common.mail import site_address
from common.web.refusals import refusal_as_message, refusal_in_form
from common.wording import counted
from competition.options import set_ranking
from dashboard.programmes.web.forms import NewGameForm
from dashboard.teacher.web.classroom.classes import ClassForm
from dashboard.teacher.web.setup.options import SettingsForm
from licensing.web.access import account_of
from pedagogy.situations.options import set_answering

LOG_SHOWN = 50


class Action(NamedTuple):
    label: str
    url_name: str


def next_action(game: Game, pupils: int, waiting: int) -> Action:
    if game.is_finished:
        return Action(_("Relever les notes"), "reports:marks")
    if waiting:
        return Action(
            _("Faire entrer %(waiting)s") % {"waiting": counted(waiting, "élève", "élèves")},
            "teacher:game",
        )
    if game.is_schedule_suspended:
        return Action(_("Reprendre les échéances"), "teacher:schedule")
    if game.awaits_real_start:
        return Action(_("Lancer la vraie partie"), "teacher:game")
    if not pupils:
        return Action(_("Afficher le code"), "teacher:game")
    if game.in_practice:
        return Action(_("Piloter le tour d’essai"), "teacher:game")
    return Action(
        _("Piloter le tour %(open_round)s") % {"open_round": game.open_round}, "teacher:game"
    )


def games(request: HttpRequest) -> HttpResponse:
    teacher = account_of(request)
    taught = (
        teaching.taught_games(teacher)
        .select_related("school_class", "teacher", "seminar")
        .annotate(
            pupils=Count("seats", filter=Q(seats__status=Seat.Status.ACTIVE)),
            waiting=Count("seats", filter=Q(seats__status=Seat.Status.WAITING)),
        )
        .order_by("-created_at")
    )
    together = defaultdict(list)  # A seminar is listed once, through its first market.
    for game in taught:
        together[game.seminar or game].append(game)
    listed, current = [], []
    for markets in together.values():
        listed.append(game := min(markets, key=lambda market: market.market_number))
        pupils, waiting = sum(x.pupils for x in markets), sum(x.waiting for x in markets)
        if not game.is_archived:
            current.append((game, pupils, next_action(game, pupils, waiting)))
    context = {
        "teacher": teacher,
        "games": sorted(current, key=lambda row: row[0].is_finished),
        "archived": [game for game in listed if game.is_archived],
        "classes": teacher.classes.annotate(
            pupils=Count("entries", filter=Q(entries__has_left=False))
        ).order_by("name"),
        "class_form": ClassForm(),
    }
    return render(request, "teacher/setup/games.html", context)


def new_game(request: HttpRequest) -> HttpResponse:
    asked = {"scenario": "scenario", "school_class": "classe", "programme": "programme"}
    initial = {field: request.GET.get(name) for field, name in asked.items()}
    form = NewGameForm(request.POST or None, teacher=account_of(request), initial=initial)
    if form.is_valid():
        with refusal_in_form(form):
            game = open_game(GameDesign(**form.cleaned_data), account_of(request))
            return redirect("teacher:game", game.slug)
    return render(request, "teacher/setup/new_game.html", {"form": form})


@game_view
def settings(request: HttpRequest, game: Game) -> HttpResponse:
    teacher = account_of(request)
    form = SettingsForm(request.POST or None, game, teacher)
    if form.is_valid():
        typed = form.cleaned_data
        with refusal_in_form(form), transaction.atomic():
            set_ranking(game.pk, weights=typed["ipg_weights"], shown=typed["ranking_shown"])
            set_answering(game.pk, hint_cap=typed["hint_cap"], by_team=typed["answers_by_team"])
            teaching.set_class(game.pk, typed["school_class"])
            teaching.rename_game(game.pk, typed["title"])
            teaching.set_shared_options(game.pk, language=typed["language"])
            messages.success(request, _("Les réglages sont enregistrés."))
            return redirect("teacher:settings", game.slug)
    context = {
        "game": game,
        "form": form,
        "is_owner": game.teacher == teacher,
        "co_teachers": game.co_teachers.order_by("name"),
        "invitation": invitation_address(request, game),
        "log": game.log.all()[:LOG_SHOWN],
    }
    return render(request, "teacher/setup/settings.html", context)


@require_POST
@game_view
def duplicate(request: HttpRequest, game: Game) -> HttpResponse:
    with refusal_as_message(request):
        game = teaching.duplicate_game(game, account_of(request))
        messages.success(
            request, _("Voici la copie, sans élèves. Choisissez son nom et sa classe.")
        )
        if game.world:
            messages.info(request, _("Elle se joue dans un nouveau monde."))
        elif game.economy_rules:
            same = _(
                "Elle garde le monde de référence\u00a0: une stratégie qui y a gagné y gagnera "
                "encore. Pour changer de monde, créez une nouvelle partie."
            )
            messages.warning(request, same)
    return redirect("teacher:settings", game.slug)


@require_POST
@game_view
def archive(request: HttpRequest, game: Game) -> HttpResponse:
    is_archived = "restore" not in request.POST
    teaching.archive_game(game.pk, is_archived=is_archived)
    said = (
        _("La partie «\u00a0%(game)s\u00a0» est archivée.")
        if is_archived
        else _("La partie «\u00a0%(game)s\u00a0» est sortie des archives.")
    )
    messages.success(request, said % {"game": game.seminar or game})
    return redirect("teacher:games")


@game_view
def erase(request: HttpRequest, game: Game) -> HttpResponse:
    check_owner(request, game)
    if request.method != "POST":
        return render(request, "teacher/setup/erase.html", {"game": game})
    said = _("La partie «\u00a0%(game)s\u00a0» est supprimée.") % {"game": game.seminar or game}
    erase_game(game.pk)
    messages.success(request, said)
    return redirect("teacher:games")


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
        return render(request, "teacher/setup/invitation.html", {"game": game})
    teaching.accept_invitation(game.pk, token, account_of(request))
    return redirect("teacher:game", game.slug)


def _back(game: Game) -> HttpResponse:
    return redirect(reverse("teacher:settings", args=[game.slug], fragment="partage"))
