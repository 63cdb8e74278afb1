"""The whole class at once: making the teams, and printing their cards."""

from collections import defaultdict
from typing import NamedTuple

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html_join
from django.utils.translation import gettext as _

from arena.games.opening import MAX_TEAMS
from arena.games.seats import branding, lineups
from arena.games.seats.claims import RegisterLine, register_of
from arena.games.seats.teams import add_team, remove_empty_teams, rename_team
from arena.models import Game, Seat, Team
from arena.web.joining.addresses import join_address, qr_image, team_address
from arena.web.teachers import game_view
from common.web.forms import NameField
from common.web.refusals import action, refusal_as_message
from dashboard.teacher.web.classroom.classes import ClassForm
from licensing.web.access import account_of

_TEAM_NAME = NameField(max_length=40)
_NUMBERS = {str(number): number for number in range(1, MAX_TEAMS + 1)}


class Placed(NamedTuple):
    key: str
    line: RegisterLine
    team_id: int | None
    is_movable: bool


def _placed(game: Game) -> list[Placed]:
    planned, rows = lineups.planned_teams(game), []
    for line in register_of(game):
        seat = line.seat
        team_id = seat.team_id if seat else planned.get(line.entry.pk if line.entry else 0)
        is_movable = not seat or seat.status == Seat.Status.ACTIVE
        rows.append(Placed(line.reference, line, team_id, is_movable))
    return rows


@game_view
def pupils(request: HttpRequest, game: Game) -> HttpResponse:
    teams = list(game.teams.human())
    # Drawn once for each team: a template loop for each pupil would be most of the page's time.
    menus = {team.pk: _menu(teams, team) for team in teams}
    no_team = _menu(teams, None)
    rows = [(row, menus.get(row.team_id or 0, no_team)) for row in _placed(game)]
    context = {
        "game": game,
        "rows": rows,
        "teams": teams,
        "is_owner": game.teacher_id == account_of(request).pk,
        "class_form": ClassForm(),
    }
    return render(request, "teacher/classroom/pupils.html", context)


def _menu(teams: list[Team], own: Team | None) -> str:
    """Its own team has no value, so that saving never undoes a move made meanwhile."""
    options = [("", own.name if own else _("Sans équipe"))]
    options += [(team.key, team.name) for team in teams if team != own]
    return format_html_join("", '<option value="{}">{}</option>', options)


@action(game_view, back="teacher:pupils")
def lineup(request: HttpRequest, game: Game) -> None:
    if "draw" in request.POST:
        lineups.draw_teams(game.pk)
    else:
        sent = request.POST.dict()
        lineups.assign_teams(game.pk, {k: _NUMBERS[v] for k, v in sent.items() if v in _NUMBERS})
    messages.success(request, _("Les équipes sont enregistrées."))


@action(game_view, back="teacher:game")
def resize(request: HttpRequest, game: Game) -> None:
    if "add" in request.POST:
        add_team(game.pk)
    else:
        named = request.POST.get("given_up", "").split()
        remove_empty_teams(game.pk, [_NUMBERS[each] for each in named if each in _NUMBERS])


@action(game_view, back="teacher:pupils")
def name_teams(request: HttpRequest, game: Game) -> None:
    for team in game.teams.human():
        try:
            name = _TEAM_NAME.clean(request.POST.get(f"team-{team.number}", team.name))
        except ValidationError as error:
            refusal = _("%(team)s garde son nom. %(messages)s") % {
                "team": team,
                "messages": error.messages[0],
            }
            messages.error(request, refusal, extra_tags="partial")
            continue
        # The page may show a name that has since been replaced by the pupils' own.
        if name != request.POST.get(f"shown-{team.number}", team.name):
            with refusal_as_message(request, is_partial=True):
                rename_team(game.pk, team.number, name)


@action(game_view, back="teacher:game")
def answer_names(request: HttpRequest, game: Game) -> None:
    """Refusing one name leaves the others waiting."""
    read = {number: request.POST.get(f"read-{key}", "") for key, number in _NUMBERS.items()}
    if "refuse" in request.POST:
        refused = _NUMBERS.get(request.POST["refuse"], 0)
        branding.answer_names(game.pk, {refused: read.get(refused, "")}, is_accepted=False)
    else:
        branding.answer_names(game.pk, read, is_accepted=True)


@game_view
def cards(request: HttpRequest, game: Game) -> HttpResponse:
    names = defaultdict(list)
    for row in _placed(game):
        if row.is_movable:
            names[row.team_id].append(row.line.name)
    context = {
        "game": game,
        "address": join_address(request),
        "cards": [
            (team, names[team.pk], qr_image(team_address(request, game, team.number)))
            for team in game.teams.human()
        ],
    }
    return render(request, "teacher/classroom/cards.html", context)
