"""/admin/cohortes. It shows no running headcount, which would undo the animator's thresholds."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from common.mail import site_address
from common.web.listing import listing
from common.web.refusals import refusal_in_form
from licensing.web.access import admin_view
from pedagogy.episodes import cohorts
from pedagogy.episodes.models import LONGEST_NAME, Cohort


class CohortForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Nom de la cohorte"),
        max_length=LONGEST_NAME,
        help_text=gettext_lazy("Les managers le verront sur leur invitation."),
    )
    places = forms.IntegerField(
        label=gettext_lazy("Nombre de managers invités"),
        required=False,
        widget=forms.TextInput({"inputmode": "numeric"}),
        help_text=gettext_lazy(
            "Conseillé. L’invitation n’ouvre pas plus de places\u00a0: de faux inscrits, qui "
            "serviraient à isoler les réponses d’une personne, laisseraient dehors de vrais "
            "invités."
        ),
    )


@admin_view
def cohort_list(request: HttpRequest) -> HttpResponse:
    form = CohortForm(request.POST or None)
    if form.is_valid():
        with refusal_in_form(form):
            return _show_links(request, cohorts.create_cohort(**form.cleaned_data))
    site, context = site_address(request), listing(request, Cohort.objects.order_by("-pk"))
    rows = [(each, site + cohorts.invitation_path(each)) for each in context["page"]]
    return render(request, "episodes/console.html", context | {"form": form, "cohorts": rows})


@require_POST
@admin_view
def renew_animator_link(request: HttpRequest, slug: str) -> HttpResponse:
    return _show_links(request, cohorts.renew_animator_link(get_object_or_404(Cohort, slug=slug)))


@require_POST
@admin_view
def renew_invitation(request: HttpRequest, slug: str) -> HttpResponse:
    cohorts.renew_invitation(get_object_or_404(Cohort, slug=slug))
    messages.success(request, _("L’invitation est renouvelée. Les inscrits gardent leur place."))
    return redirect("cohorts:admin")


@require_POST
@admin_view
def add_place(request: HttpRequest, slug: str) -> HttpResponse:
    cohorts.add_place(get_object_or_404(Cohort, slug=slug))
    messages.success(request, _("Une place est libre."))
    return redirect("cohorts:admin")


@admin_view
def erase(request: HttpRequest, slug: str) -> HttpResponse:
    cohort = get_object_or_404(Cohort, slug=slug)
    if request.method != "POST":
        return render(request, "episodes/erase_cohort.html", {"cohort": cohort})
    cohort.delete()
    messages.success(
        request, _("La cohorte «\u00a0%(cohort)s\u00a0» est effacée.") % {"cohort": cohort.name}
    )
    return redirect("cohorts:admin")


def _show_links(request: HttpRequest, links: cohorts.Links) -> HttpResponse:
    # Answered in place: a redirect would need the secret kept in a session or a cookie.
    return render(request, "episodes/links.html", {"links": links, "site": site_address(request)})
