"""Deep linking: a teacher chooses what an activity opens. It signs nobody in."""

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from arena.games.teaching import taught_games
from arena.models import Game
from common.refusals import RefusedError
from dashboard.exams.setting import is_offered as offers_exam
from dashboard.lti.claims import Launch
from dashboard.lti.launching import EXPIRED, NOT_AUTHENTIC
from dashboard.lti.links import pick_game
from dashboard.lti.models import Platform, origin_of
from dashboard.lti.teachers import teacher_known_as
from dashboard.lti.web.framing import framed_by, platform_view, tool_addresses
from dashboard.lti.web.tickets import check_is_from_our_page, new_ticket
from licensing.models import User

PICKER_SECONDS = 3600
SALT = "lti-picker"


def games_of(teacher: User | None) -> list[Game]:
    """A seminar is listed once, as its first market."""
    if not teacher:
        return []
    games = taught_games(teacher).filter(is_archived=False, market_number=1)
    return list(games.select_related("seminar", "school_class").order_by("-pk"))


def show(
    request: HttpRequest, platform: Platform, launch: Launch, picker: str = ""
) -> HttpResponse:
    if not launch.is_teacher:
        raise RefusedError(_("Seul un enseignant du cours peut choisir la partie."))
    if not origin_of(launch.return_url):
        raise RefusedError(NOT_AUTHENTIC)
    teacher = teacher_known_as(platform, launch.subject)
    makers = {"teacher:new_game": _("Créer une partie"), "seminars:new": _("Créer un séminaire")}
    context = {
        "picker": picker or signing.dumps([platform.pk, launch.model_dump()], salt=SALT),
        "course": launch.course_title,
        "teacher": teacher,
        "games": [(game, offers_exam(game)) for game in games_of(teacher)],
        "ticket": new_ticket(platform, launch),
        "makers": [
            (label, new_ticket(platform, launch, page=reverse(page)))
            for page, label in makers.items()
        ],
    }
    return render(request, "lti/picker.html", context)


@require_POST
@platform_view
def pick(request: HttpRequest) -> HttpResponse:
    """With no choice, it draws the list again."""
    from dashboard.lti.wire.messages import picked_token

    check_is_from_our_page(request)
    picker = request.POST.get("picker", "")
    try:
        platform_id, claims = signing.loads(picker, salt=SALT)
        platform, launch = Platform.objects.get(pk=platform_id), Launch(**claims)
        framed_by(request, platform.origins)
        signing.loads(picker, salt=SALT, max_age=PICKER_SECONDS)
    except (signing.BadSignature, Platform.DoesNotExist):
        raise RefusedError(EXPIRED) from None
    slug, __, part = request.POST.get("choice", "").partition(":")
    games = games_of(teacher_known_as(platform, launch.subject))
    if not (game := next((each for each in games if each.slug == slug), None)):
        return show(request, platform, launch, picker)
    link = pick_game(platform, launch, game, opens_exam=part == "exam")
    token = picked_token(platform, launch, link, tool_addresses(request).launch)
    framed_by(request, [*platform.origins, origin_of(launch.return_url)])
    context = {"title": link.title, "action": launch.return_url, "token": token}
    return render(request, "lti/picked.html", context)
