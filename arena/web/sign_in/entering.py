"""The one way in. Whatever has proved who is there, a code, a PIN or an account, ends here."""

from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.models.holders import CodeHolder
from arena.web.large_type import carry_type
from arena.web.reader_language import carry_language
from arena.web.sign_in import identity
from arena.web.sign_in.browser_limits import remember_browser
from arena.web.sign_in.login import IS_PUPILS
from arena.web.visits import OBSERVED_TEAM
from common.web.cookies import drop_cookie


def enter(
    request: HttpRequest,
    holder: CodeHolder,
    page: str = "",
    *,
    is_personal: bool,
    new_code: str | None = None,
    is_same_person: bool = False,
    is_confined: bool = False,
    is_proved: bool = True,
    keeps_account: bool = False,
) -> HttpResponse:
    """Sign this browser in, and send it to `page` or to the holder's own.

    With a `new_code`, even an empty one, that page is an arrival: see `identity.mark_arrival`.
    """
    request.session.pop(OBSERVED_TEAM, None)
    if request.session.get(IS_PUPILS) and not (is_same_person or keeps_account):
        logout(request)  # Or the last pupil's account would stay open behind this one.
    response = redirect(page or holder.get_absolute_url())
    identity.sign_in(
        request,
        response,
        holder,
        is_personal=is_personal,
        is_same_person=is_same_person,
        is_confined=is_confined,
        is_proved=is_proved,
    )
    for carry in (carry_type, carry_language):
        carry(request, response, holder, is_personal=is_personal, is_same_person=is_same_person)
    if new_code is None:
        drop_cookie(response, identity.CODE_COOKIE)
    else:
        identity.mark_arrival(response, new_code)
    if new_code:
        remember_browser(request, response)
    return response
