"""Staff find a pupil, then export or erase their record."""

import json

from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from common.names import NameSearch
from common.web.downloads import attachment
from dashboard.privacy.accounts import pupils_account
from dashboard.privacy.people import Handle, Reach, namesakes_of, people_in
from dashboard.privacy.records import PupilRecord, erase_record, export_record
from licensing.institutions import log_change
from licensing.web.access import account_of

RESULTS_SHOWN = 50


def search(request: HttpRequest) -> HttpResponse:
    name = NameSearch(request.GET.get("nom", ""))
    people = people_in(Reach.of(account_of(request))).values() if name.words else ()
    found = [
        (*person.handle, person.names[0], person.places)
        for person in dict.fromkeys(people)
        if any(map(name.finds, set(person.names)))
    ]
    context = {
        "typed": name.typed,
        "found": found[:RESULTS_SHOWN],
        "more": len(found) > RESULTS_SHOWN,
    }
    return render(request, "privacy/search.html", context)


def record_page(request: HttpRequest, page: str, pk: int) -> HttpResponse:
    user = account_of(request)
    reach = Reach.of(user)
    people = people_in(reach)
    if not (person := people.get(Handle(page, pk))):
        raise Http404
    record = reach.record_of(person)
    if "export" in request.GET:
        return download(record)
    namesakes = namesakes_of(person, people.values())[:RESULTS_SHOWN]
    accounts = [
        (account, record.holds_all_of(profile))
        for profile in record.profiles
        if (account := pupils_account(profile))
    ]
    if request.method != "POST":
        context = {
            "record": record,
            "name": person.names[0],
            "accounts": accounts,
            "namesakes": namesakes,
        }
        return render(request, "privacy/record.html", context)
    with transaction.atomic():
        erase_record(record)
        if user.institution:
            log_change(user.institution, user, "pupil_erased")
    messages.success(
        request, _("Les données de %(record)s sont effacées.") % {"record": record.name}
    )
    if not all(goes for __, goes in accounts):
        address = request.build_absolute_uri(reverse("privacy:own"))
        messages.warning(
            request,
            _("Son compte sert ailleurs. Pour l’effacer\u00a0: %(address)s") % {"address": address},
        )
    if not namesakes:
        return redirect("privacy:search")
    messages.warning(
        request, _("Il reste des données sous ce nom. Vérifiez si ce sont les siennes.")
    )
    return redirect(reverse("privacy:search", query={"nom": namesakes[0].names[0]}))


def download(record: PupilRecord) -> HttpResponse:
    text = json.dumps(export_record(record), cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
    return attachment(text, "application/json; charset=utf-8", f"donnees {record.name}", "json")
