"""The animator's pages. Their link is traded for a cookie at once, so that it is in no address
bar, on no projector and in no referrer."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.documents.pdf import Document
from common.jobs.web.files import pdf_response
from common.web.cookies import private_cookie
from pedagogy.episodes.cohort_report import report_of
from pedagogy.episodes.cohorts import KEY_PARAMETER, digest_of
from pedagogy.episodes.models import Cohort
from pedagogy.episodes.web.access import LIFETIME, View, animator_mark, refuse_link

COOKIE = "arena_animator"


def _discreet(view: View) -> View:
    @wraps(view)
    def answered(request: HttpRequest, **arguments: str) -> HttpResponse:
        response = view(request, **arguments)
        response["Referrer-Policy"] = "no-referrer"
        response["X-Robots-Tag"] = "noindex"
        return response

    return login_not_required(require_safe(answered))


def _animator_view(view: Callable[[HttpRequest, Cohort], HttpResponse]) -> View:
    def guarded(request: HttpRequest, slug: str) -> HttpResponse:
        digest = digest_of(request.COOKIES.get(COOKIE, ""))
        cohort = Cohort.objects.filter(slug=slug, animator_digest=digest).only("name", "slug")
        return view(request, found) if (found := cohort.first()) else refuse_link(request)

    return _discreet(guarded)


@_discreet
def enter(request: HttpRequest) -> HttpResponse:
    key = request.GET.get(KEY_PARAMETER, "")
    if not (cohort := Cohort.objects.filter(animator_digest=digest_of(key)).first()):
        return refuse_link(request)
    response = redirect("cohorts:report", cohort.slug)
    flags = private_cookie()
    # Under its own path: one animator may have several cohorts.
    response.set_cookie(COOKIE, key, path=response["Location"], **flags)
    response.set_cookie(
        animator_mark(cohort), "1", LIFETIME, path=reverse("episodes:home"), **flags
    )
    return response


@_animator_view
def report(request: HttpRequest, cohort: Cohort) -> HttpResponse:
    context = {"report": report_of(cohort), "slug": cohort.slug}
    return render(request, "episodes/report.html", context)


@_animator_view
def report_pdf(request: HttpRequest, cohort: Cohort) -> HttpResponse:
    context = {"report": report_of(cohort)}
    document = Document(
        _("débriefing %(cohort)s") % {"cohort": cohort.name}, "episodes/report_pdf.html", context
    )
    back = reverse("cohorts:report", args=[cohort.slug])
    return pdf_response(request, document, cohort, back=back)
