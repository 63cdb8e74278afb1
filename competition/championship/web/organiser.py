"""The organiser's championships, and the desk from which one is run."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from arena.games.identity import blocked_joins
from arena.models import Turn
from arena.web.joining.addresses import join_address, qr_image
from arena.web.joining.wrong_codes import shuts_out_pupils
from arena.web.polling import stale, unchanged
from common.mail import site_address
from common.web.refusals import action, refusal_as_message, refusal_in_form
from competition.championship import organising
from competition.championship.audit.export import audit_digest
from competition.championship.bracket import MIN_TEAMS
from competition.championship.models import Championship
from competition.championship.progress import Progress, StageState
from competition.championship.web.access import organised, organiser_view
from competition.championship.web.forms import ChampionshipForm, RegistrationForm
from competition.championship.web.public import rules_summary, version_of
from licensing.web.access import account_of


def listing(request: HttpRequest) -> HttpResponse:
    listed = organised(request).annotate(teams=Count("entries")).order_by("-created_at")
    return render(request, "championship/list.html", {"championships": listed})


def create(request: HttpRequest) -> HttpResponse:
    organiser = account_of(request)
    school = organiser.institution
    with timezone.override(school.time_zone if school else settings.TIME_ZONE):
        initial = {"scenario": request.GET.get("scenario")}
        form = ChampionshipForm(organiser, request.POST or None, initial=initial)
        if form.is_valid():
            with refusal_in_form(form):
                championship = organising.create_championship(form.design, organiser)
                return redirect("championship:desk", championship.slug)
        return render(request, "championship/create.html", {"form": form})


@organiser_view
def desk(request: HttpRequest, championship: Championship) -> HttpResponse:
    version = version_of(organised(request).filter(pk=championship.pk), "revision")
    progress = Progress(championship)
    context = {
        "championship": championship,
        "version": version,
        "progress": progress,
        "is_shutting_out": shuts_out_pupils(request, championship),
        "public_address": site_address(request)
        + reverse("championship:public", args=[championship.slug]),
    }
    if championship.finished_at:
        context["audit_digest"] = audit_digest(championship)
    if progress.current:
        context |= _round_in_play(progress.current)
    else:
        context |= {
            "form": RegistrationForm(initial={"registration_ends": championship.registration_ends}),
            "has_enough": len(progress.entries) >= MIN_TEAMS,
            "rules": rules_summary(championship),
            "address": join_address(request),
            "qr": qr_image(join_address(request, championship.code)),
        }
    return render(request, "championship/desk.html", context)


def pulse(request: HttpRequest, slug: str) -> HttpResponse:
    version = version_of(organised(request).filter(slug=slug), "revision")
    return unchanged() if request.GET.get("version") == version else stale()


@require_POST
@organiser_view
def registration(request: HttpRequest, championship: Championship) -> HttpResponse:
    form = RegistrationForm(request.POST)
    with refusal_as_message(request):
        if "close" in request.POST:
            organising.close_registration(championship.pk)
            return redirect("championship:launch", championship.slug, 1)
        if form.is_valid():
            organising.schedule_registration(
                championship.pk, form.cleaned_data["registration_ends"]
            )
        else:
            messages.error(request, str(form.errors["registration_ends"][0]))
    return redirect("championship:desk", championship.slug)


@action(organiser_view, back="championship:desk")
def let_in(request: HttpRequest, championship: Championship) -> None:
    blocked_joins.let_in(championship)
    messages.success(request, _("Pendant une heure, vos élèves entrent sans attendre."))


@organiser_view
def erase(request: HttpRequest, championship: Championship) -> HttpResponse:
    if request.method != "POST":
        return render(request, "championship/erase.html", {"championship": championship})
    organising.erase_championship(championship.pk)
    messages.success(
        request,
        _("Le concours «\u00a0%(championship)s\u00a0» est supprimé.")
        % {"championship": championship},
    )
    return redirect("championship:list")


def _round_in_play(state: StageState) -> dict[str, Any]:
    entries = {group.game_id: group.drawn for group in state.groups}
    submitted = Turn.objects.filter(
        team__game__in=entries, number=state.open_round, submitted_at__isnull=False
    )
    ready = {
        entries[game_id][number - 1].pk
        for game_id, number in submitted.values_list("team__game", "team__number")
    }
    playing = {row.entry.pk for row in state.rows if not row.is_withdrawn}
    return {"ready": ready & playing, "playing": len(playing)}
