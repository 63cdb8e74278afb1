"""A teacher's view of a game's courses: their lists, and which marks have arrived."""

from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.games.seminars import markets_of
from arena.games.teaching import taught_games
from arena.models import Game, Seat
from arena.web.teachers import check_owner, game_view
from dashboard.lti.failures import FAILURES
from dashboard.lti.links import is_being_served, links_of
from dashboard.lti.marks import send_again
from dashboard.lti.members import ask_for_members
from dashboard.lti.models import Delivery, Link, Platform
from dashboard.reports.marks import written
from dashboard.reports.models import PublishedMark
from licensing.web.access import account_of


@game_view
def course(request: HttpRequest, game: Game) -> HttpResponse:
    links = list(links_of(game))
    if link := next((x for x in links if str(x.pk) == request.POST.get("link")), None):
        match request.POST.get("action"):
            case "members":
                ask_for_members(link)
            case "marks":
                send_again(link)
            case "remove":
                check_owner(request, game)
                Link.objects.filter(pk=link.pk).delete()
        return redirect("lti:course", game.slug)
    taught = taught_games(account_of(request)).filter(pk__in=[x.pk for x in markets_of(game)])
    marks = PublishedMark.objects.filter(game__in=taught, value__isnull=False)
    published = list(marks.select_related("seat", "entry").defer("workings"))
    theirs = Q(seat__game__in=taught) | Q(entry__in=marks.values("entry"))
    if len(taught) == len(markets_of(game)):
        theirs = Q()
    deliveries = Delivery.objects.filter(theirs, link__in=links).select_related("seat", "entry")
    sent = sorted(deliveries, key=lambda each: (each.has_arrived, str(each.seat or each.entry)))
    is_whole = any(link.resource_id and not link.opens_exam for link in links)
    known = {(each.seat_id, each.entry_id) for each in sent}
    context = {
        "game": game,
        "links": [(link, [each for each in sent if each.link_id == link.pk]) for link in links],
        "strangers": [
            x.seat or x.entry
            for x in published
            if is_whole and (x.seat_id, x.entry_id) not in known
        ],
        "is_published": bool(published),
        "is_owner": game.teacher_id == account_of(request).pk,
        "failures": FAILURES,
        "written": written,
        "is_working": any(map(is_being_served, links)),
    }
    return render(request, "lti/course.html", context)


def activities_card(page: Any) -> dict[str, Any] | None:
    if Platform.objects.filter(institution__staff=page["game"].teacher_id).exists():
        return {"courses": dict.fromkeys(link.course.title for link in links_of(page["game"]))}
    return None


def marks_note(page: Any) -> dict[str, Any] | None:
    if not (links := links_of(page["game"])).exists():
        return None
    return Delivery.objects.filter(link__in=links, value__isnull=False).aggregate(
        queued=Count("pk"), arrived=Count("pk", filter=Q(due_at=None, failure=""))
    )


def way_back(page: Any) -> dict[str, Any] | None:
    """A student who came from a course has never had a PIN."""
    if not isinstance(seat := page["holder"], Seat):
        return None
    link = links_of(seat.game).first()
    return {"platform": link.course.platform} if link else None
