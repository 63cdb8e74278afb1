"""What anyone may see. It names teams, never pupils."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page

from arena.models import Team
from arena.models.games import frozen_title, story_language
from arena.web.polling import stale, unchanged
from common.marking import told_in
from common.web.downloads import attachment
from competition.championship import draw
from competition.championship.audit.export import audit_digest, audit_file, draw_file
from competition.championship.bracket import HINT_CAP
from competition.championship.models import Championship, Group
from competition.championship.organising import rules_of
from competition.championship.progress import Progress
from competition.championship.web.access import playable, public_view
from competition.ipg import DIMENSIONS
from competition.ranking import Ranking

JSON = "application/json"


def version_of(championships: QuerySet[Championship], of_games: str) -> str:
    """What a page sends back with its poll. It moves with the sum of a field of the games."""
    summed = championships.annotate(games_sum=Sum(f"stages__groups__game__{of_games}"))
    for revision, games_sum, ends in summed.values_list(
        "revision", "games_sum", "registration_ends"
    ):
        return f"{revision}-{games_sum or 0}-{int(bool(ends and ends <= timezone.now()))}"
    raise Http404


def public_context(championship: Championship) -> dict[str, Any]:
    return {
        "championship": championship,
        "version": version_of(playable().filter(pk=championship.pk), "open_round"),
        "progress": Progress(championship, is_public=True),
        "audit_digest": championship.finished_at and audit_digest(championship),
    }


def rules_summary(championship: Championship) -> list[tuple[str, object]]:
    rules = rules_of(championship)
    level = f"{championship.level}. {rules.level_names[championship.level - 1]}"
    hints = _("%(hint_quota)s par équipe et par étape, %(hint_cap)s au plus par situation") % {
        "hint_quota": championship.hint_quota,
        "hint_cap": HINT_CAP,
    }
    return [
        (_("Scénario"), frozen_title(championship.scenario, championship.snapshot_id)),
        (_("Niveau"), told_in(level, story_language(championship.snapshot_id))),
        (_("Tours par étape"), championship.round_count),
        (
            _("Équipes par groupe"),
            _("%(group_size)s au plus") % {"group_size": championship.group_size},
        ),
        (_("Qualifiées par groupe"), _qualifiers(championship)),
        (_("Indices"), hints if championship.hint_quota else _("aucun")),
    ]


def _qualifiers(championship: Championship) -> object:
    """The organiser may change their number at each launch."""
    stages = list(championship.stages.all())
    cuts = {str(stage): stage.qualifiers for stage in stages if stage.qualifiers}
    if len(set(cuts.values())) > 1:
        return ", ".join(f"{count} ({name.lower()})" for name, count in cuts.items())
    return next(iter(cuts.values()), _("finale directe") if stages else championship.qualifiers)


def ranking_for_outsiders(group: Group, number: int) -> Ranking:
    return Ranking(group.game, number, reader=Team())  # No team's Maîtrise is this reader's.


@public_view
def front(request: HttpRequest, championship: Championship) -> HttpResponse:
    context = public_context(championship) | {"rules": rules_summary(championship)}
    return render(request, "championship/public.html", context)


@login_not_required
def pulse(request: HttpRequest, slug: str) -> HttpResponse:
    version = version_of(playable().filter(slug=slug), "open_round")
    return unchanged() if request.GET.get("version") == version else stale()


@public_view
def fairness(request: HttpRequest, championship: Championship) -> HttpResponse:
    context = public_context(championship)
    context["weights"] = [(each, championship.ipg_weights[each.key]) for each in DIMENSIONS]
    context["draws"] = [
        (state, seed, state.groups[0].drawn[0], draw.ticket(seed, state.groups[0].drawn[0].name))
        for state in context["progress"].stages
        for seed in [state.seed]
    ]
    return render(request, "championship/fairness.html", context)


@public_view
def group(
    request: HttpRequest, championship: Championship, stage: int, number: int
) -> HttpResponse:
    released = Group.objects.filter(stage__championship=championship, stage__released_round__gt=0)
    found = get_object_or_404(
        released.select_related("stage", "game"), stage__number=stage, number=number
    )
    shown = found.stage.released_round
    context = {"group": found, "number": shown, "ranking": ranking_for_outsiders(found, shown)}
    return render(request, "championship/group.html", public_context(championship) | context)


@public_view
def draws(request: HttpRequest, championship: Championship) -> HttpResponse:
    return attachment(
        draw_file(championship),
        JSON,
        _("tirages %(championship)s") % {"championship": championship},
        "json",
    )


@public_view
@gzip_page
def audit(request: HttpRequest, championship: Championship) -> HttpResponse:
    return attachment(audit_file(championship), JSON, f"audit {championship}", "json")
