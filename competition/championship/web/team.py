"""A member's page: their codes, their team's path, and the way into each of its games."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from arena.web.joining.addresses import join_address
from arena.web.sign_in import identity
from arena.web.sign_in.entering import enter
from arena.web.visits import Visit, team_view
from competition.championship.models import Championship, Member
from competition.championship.progress import Progress
from competition.championship.registration import MAX_MEMBERS, seats_of
from competition.championship.web.access import member_view
from competition.championship.web.certificates import certificates_response
from competition.championship.web.public import public_context
from competition.options import ranked_rounds


@member_view
def home(request: HttpRequest, member: Member, is_personal: bool) -> HttpResponse:
    entry, code = member.entry, identity.handed_code(request, member)
    context = public_context(entry.championship)
    path = context["progress"].path_of(entry)
    context |= {
        "member": member,
        "entry": entry,
        "members": list(entry.members.all()),
        "max_members": MAX_MEMBERS,
        "address": join_address(request),
        "code": code,
        "pin": member.pin,
        "path": path[::-1],
        "is_out": bool(path) and path[-1][0] is not context["progress"].current,
    }
    return render(request, "championship/team.html", context)


@member_view
def play(request: HttpRequest, member: Member, is_personal: bool, stage: int) -> HttpResponse:
    seat = get_object_or_404(seats_of(member), game__group__stage__number=stage)
    return enter(request, seat, is_personal=is_personal, is_proved=False)


@member_view
def certificate(request: HttpRequest, member: Member, is_personal: bool) -> HttpResponse:
    championship = member.entry.championship
    back = reverse("championship:team", args=[championship.slug])
    return certificates_response(request, Progress(championship), member.entry, [member], back)


@team_view
def from_game(request: HttpRequest, visit: Visit) -> HttpResponse:
    championship = get_object_or_404(Championship, stages__groups__game=visit.game)
    return redirect("championship:team", championship.slug)


def results_panel(page: Any) -> dict[str, Any] | None:
    game = page["game"]
    is_withheld = page.get("number", game.closed_rounds) > ranked_rounds(game)
    is_shown = game.has_fixed_teams and (is_withheld or game.is_finished)
    return {"is_withheld": is_withheld} if is_shown else None
