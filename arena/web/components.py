from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from common.palette import COLOURS


@login_not_required
def components(request: HttpRequest) -> HttpResponse:
    """For developers: every token and component, on made-up figures."""
    accent = request.GET.get("accent")
    context = {"colours": COLOURS, "accent": accent if accent in COLOURS else "indigo"}
    return render(request, "components/gallery.html", context)
