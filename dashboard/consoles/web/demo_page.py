from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common.mail import site_address
from common.web.refusals import refusal_as_message
from dashboard.demo.world import build_demo, close_demo, demo_institution
from licensing.web.access import account_of, admin_view


@admin_view
def demo(request: HttpRequest) -> HttpResponse:
    if "close" in request.POST:
        close_demo(account_of(request))
        messages.success(request, _("Les comptes de démonstration sont fermés."))
    elif request.method == "POST":
        with refusal_as_message(request):
            context = {"demo": build_demo(account_of(request)), "site": site_address(request)}
            return render(request, "consoles/admin_demo_keys.html", context)
    else:
        institution = demo_institution()
        state = {
            "institution": institution,
            "is_open": institution and institution.staff.filter(is_active=True).exists(),
            "is_allowed": settings.ARENA_DEMO_ALLOWED,
        }
        return render(request, "consoles/admin_demo.html", state)
    return redirect("admin:demo")
