"""The two public statements."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from arena.web.sign_in.identity import PERSONAL_LIFETIME, identity_of
from dashboard.consoles.holdings import holder_of
from dashboard.privacy.retention import SOLO_DAYS
from licensing.models import Institution
from pedagogy.coach import language_model


@login_not_required
def privacy(request: HttpRequest) -> HttpResponse:
    """It gives the visitor the period of their own institution."""
    institution = getattr(request.user, "institution", None)
    if not institution and (pupil := identity_of(request)):
        holder = pupil.own_seat().annotate(holder=holder_of("game__")).values("holder")
        institution = Institution.objects.filter(staff__in=holder).first()
    context = {
        "institution": institution,
        "has_language_model": language_model.is_configured(),
        "solo_days": SOLO_DAYS,
        "cookie_days": PERSONAL_LIFETIME // (24 * 3600),
        "contact": settings.ARENA_CONTACT,
    }
    return render(request, "privacy/notice.html", context)


@login_not_required
def accessibility(request: HttpRequest) -> HttpResponse:
    return render(request, "privacy/accessibility.html", {"contact": settings.ARENA_CONTACT})
