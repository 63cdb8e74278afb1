"""What both consoles show of an institution, on screen and as a statement."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from common.documents.pdf import Document
from common.jobs.web.files import pdf_response
from dashboard.consoles.usage import last_year, total, usage_by_member
from licensing.licences import seats_used, standing_of
from licensing.models import Institution, Licence
from licensing.roles import Role

CHANGES_SHOWN = 200


def overview(institution: Institution, licence: Licence | None = None) -> dict[str, Any]:
    """Usage is that of the licence's period or, with none given, of the last twelve months."""
    standing = standing_of(institution)
    first, last = (licence.starts_on, licence.ends_on) if licence else last_year(standing.today)
    usages = usage_by_member(institution, first, last)
    return {
        "institution": institution,
        "standing": standing,
        "seats_used": seats_used(institution),
        "licences": institution.licences.reverse(),
        "first_day": first,
        "last_day": min(last, standing.today),
        "members": [(member, Role.of(member), usage) for member, usage in usages],
        "usage": total(usage for _, usage in usages),
        "changes": institution.changes.all()[:CHANGES_SHOWN],
    }


def statement(request: HttpRequest, institution: Institution, pk: int | None) -> HttpResponse:
    started = institution.licences.filter(starts_on__lte=institution.today)
    licence = None if pk is None else get_object_or_404(started, pk=pk)
    context = overview(institution, licence) | {"licence": licence}
    title = _("relevé d’usage %(institution)s %(last_day)s") % {
        "institution": institution,
        "last_day": context["last_day"],
    }
    document = Document(title, "consoles/statement.html", context)
    return pdf_response(request, document, institution, pk, back=request.path.rpartition("/")[0])
