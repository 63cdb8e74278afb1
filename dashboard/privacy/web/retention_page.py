"""Choosing a retention period, with what it will remove in sight."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from dashboard.privacy.retention import expiring, set_retention
from licensing.models import Institution
from licensing.web.access import account_of, org_view

HORIZON = timedelta(days=90)
PERIODS = [
    (0, gettext_lazy("Sans limite")),
    (3, gettext_lazy("3 mois")),
    (6, gettext_lazy("6 mois")),
    (12, gettext_lazy("1 an")),
]
PERIODS += [(24, gettext_lazy("2 ans")), (36, gettext_lazy("3 ans")), (60, gettext_lazy("5 ans"))]


class RetentionForm(forms.Form):
    months = forms.TypedChoiceField(
        label=gettext_lazy("Durée de conservation"),
        choices=PERIODS,
        coerce=int,
        help_text=gettext_lazy(
            "Comptée depuis le dernier tour clos, la dernière décision ou le dernier arrivé."
        ),
    )


@org_view
def retention(request: HttpRequest, institution: Institution) -> HttpResponse:
    """The period travels in the address, so that only its own preview can confirm it."""
    current = institution.retention_months or 0
    form = RetentionForm(request.GET or None, initial={"months": current})
    months = form.cleaned_data["months"] if form.is_valid() else current
    if request.method == "POST":
        set_retention(institution.pk, months or None, account_of(request))
        messages.success(request, _("La durée de conservation est enregistrée."))
        return redirect("org:retention")
    now, listed = timezone.now(), expiring(institution, months) if months else []
    context = {
        "form": form,
        "months": months,
        "is_a_change": months != current,
        "due": [each for each in listed if each.expires_at <= now],
        "next": [each for each in listed if now < each.expires_at <= now + HORIZON],
        "horizon": HORIZON.days,
    }
    return render(request, "privacy/retention.html", context)
