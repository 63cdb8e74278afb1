"""In a window of our own: a ticket becomes a student's seat, or a teacher's session."""

from functools import wraps

from allauth.account.decorators import reauthentication_required
from allauth.account.utils import perform_login
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.games.seminars import markets_of
from arena.games.teaching import taught_games
from arena.web.sign_in import entering
from arena.web.sign_in.held_forms import held_form
from arena.web.sign_in.identity import identities
from arena.web.sign_in.login import IS_PUPILS
from common.refusals import RefusedError
from common.web.cookies import drop_cookie
from common.web.refusals import refusal_in_form
from dashboard.exams.setting import has_exam
from dashboard.lti.claims import Person
from dashboard.lti.launching import EXPIRED
from dashboard.lti.models import Link
from dashboard.lti.seating import seat_for
from dashboard.lti.teachers import create_teacher, is_linked, link_teacher, teacher_known_as
from dashboard.lti.web.framing import refused
from dashboard.lti.web.tickets import COOKIE, Ticket, ticket_of
from licensing.models import User
from licensing.web.access import View, account_of
from licensing.web.fields import AddressField, own_name_field


def ticket_view(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        try:
            return view(request, ticket_of(request))
        except RefusedError as refusal:
            return refused(request, refusal)

    return guarded


@login_not_required
@ticket_view
def enter(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    if not ticket.is_teacher:
        return _as_student(request, ticket)
    if teacher := teacher_known_as(ticket.platform, ticket.subject):
        return _as_teacher(request, ticket, teacher)
    if request.user.is_authenticated and is_linked(ticket.platform, account_of(request)):
        logout(request)  # A colleague's account, which this newcomer could otherwise link.
    form = NewAccountForm(request.POST or None, initial={"name": ticket.name[:80]})
    if form.is_valid():
        with refusal_in_form(form):
            teacher = create_teacher(ticket.platform, ticket.subject, **form.cleaned_data)
            return _as_teacher(request, ticket, teacher)
    return render(request, "lti/new_account.html", {"form": form, "platform": ticket.platform})


@reauthentication_required  # type: ignore[untyped-decorator]
@ticket_view
def link_account(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    if not ticket.is_teacher:
        raise RefusedError(EXPIRED)
    form = forms.Form(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_in_form(form):
            link_teacher(ticket.platform, ticket.subject, account_of(request))
            return _as_teacher(request, ticket, account_of(request))
    context = {"form": form, "platform": ticket.platform, "name": ticket.name}
    return render(request, "lti/link_account.html", context)


class NewAccountForm(forms.Form):
    name = own_name_field()
    email = AddressField()


def _as_student(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    if not (link := Link.objects.filter(pk=ticket.link_id or 0).first()):
        raise RefusedError(EXPIRED)
    ticket.use()
    seat, is_own = seat_for(link, Person(subject=ticket.subject, name=ticket.name))
    is_staff = request.user.is_authenticated and not request.session.get(IS_PUPILS)
    if is_staff and request.user != teacher_known_as(ticket.platform, ticket.subject):
        logout(request)  # Signing out of the platform did not end the teacher's session here.
    before = next((each for each in identities(request) if each.label == seat.label), None)
    page, arrival = "", None
    if held_form(seat.label):
        page = reverse("resend")
    elif _is_for_exam(link):
        page = reverse("exam:home", args=[seat.game.slug])
    elif is_own and before and before.is_paused:
        page, arrival = reverse("return"), ""  # They have no PIN: offer to keep them signed in.
    response = entering.enter(
        request,
        seat,
        page,
        is_personal=bool(before and before.is_personal),
        new_code=arrival,
        is_same_person=bool(before),
        is_confined=not is_own,
    )
    drop_cookie(response, COOKIE)
    return response


def _as_teacher(request: HttpRequest, ticket: Ticket, teacher: User) -> HttpResponse:
    ticket.use()
    page = _page_for(request, ticket, teacher)
    # Through allauth, which asks for the second factor of an account that has one.
    is_in = request.user == teacher
    response = redirect(page) if is_in else perform_login(request, teacher, redirect_url=page)
    drop_cookie(response, COOKIE)
    return response


def _page_for(request: HttpRequest, ticket: Ticket, teacher: User) -> str:
    if link := Link.objects.filter(pk=ticket.link_id or 0).first():
        theirs = taught_games(teacher).filter(pk__in=[each.pk for each in markets_of(link.game)])
        if game := theirs.order_by("market_number").first():
            if _is_for_exam(link):
                return reverse("exam:teacher", args=[game.slug])
            if game.seminar:
                return reverse("seminars:live", args=[game.seminar.slug])
            return reverse("teacher:game", args=[game.slug])
        note = _(
            "«\u00a0%(game)s\u00a0» est à %(owner)s, qui peut vous y inviter depuis les "
            "réglages de la partie."
        ) % {"game": link.title, "owner": link.game.teacher}
    elif ticket.page:
        note = _("Une fois la création faite, revenez à l’onglet de votre cours pour la choisir.")
    else:
        note = _("Votre compte est prêt. Revenez à l’onglet de votre cours pour choisir la partie.")
    messages.info(request, note)
    return ticket.page or reverse("teacher:games")


def _is_for_exam(link: Link) -> bool:
    return link.opens_exam and has_exam(link.game)
