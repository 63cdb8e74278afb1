"""/join, which takes every kind of code."""

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.extensions import CODE_KINDS
from arena.games.identity import codes
from arena.games.seats.seating import MOST_OF_A_BROWSER, join_game, why_closed
from arena.games.seminars import markets_of
from arena.models import Game, Seat
from arena.scenarios.registry import enabled_scenarios
from arena.web.joining import lost_code
from arena.web.joining.addresses import CARD, team_pass
from arena.web.joining.newcomer_form import ClassArrivalForm
from arena.web.joining.wrong_codes import check_guessing, count_guess, remember_scan
from arena.web.reader_language import follow_game
from arena.web.sign_in.browser_limits import browser_in, counted_for_browser, creations
from arena.web.sign_in.secret_forms import render_secret_form
from arena.web.visits import ask_for_code
from common.refusals import RefusedError
from common.web.refusals import refusal_in_form

# `join_game` limits the seats that a browser holds. This also counts those since deleted.
SEATS_OF_A_BROWSER = creations(2 * MOST_OF_A_BROWSER)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Votre code"),
        max_length=40,
        help_text=gettext_lazy(
            "Celui de la partie, affiché par votre professeur, ou votre code personnel."
        ),
        widget=forms.TextInput(
            {
                "class": "code-input",
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
            }
        ),
    )

    def clean_code(self) -> str:
        code = codes.normalise(self.cleaned_data["code"])
        if strangers := sorted(set(code) - set(codes.ALPHABET)):
            raise forms.ValidationError(
                _("Aucun code ne contient « %(strangers)s ». Relisez-le caractère par caractère.")
                % {"strangers": strangers[0]}
            )
        if not code or len(code) % codes.GROUP:
            raise forms.ValidationError(
                _(
                    "Un code de partie compte %(GAME_CODE_LENGTH)s caractères, un code personnel "
                    "%(RECOVERY_CODE_LENGTH)s. Vous en avez saisi %(count)s."
                )
                % {
                    "GAME_CODE_LENGTH": codes.GAME_CODE_LENGTH,
                    "RECOVERY_CODE_LENGTH": codes.RECOVERY_CODE_LENGTH,
                    "count": len(code),
                }
            )
        return code


@login_not_required
def join(request: HttpRequest) -> HttpResponse:
    sent = request.POST or request.GET
    length = len(codes.normalise(sent.get("code", "")))
    if request.method != "POST" and length == codes.RECOVERY_CODE_LENGTH:
        return ask_for_code(request)  # An address stays in the history, so it opens no seat.
    form = CodeForm(sent if "code" in sent else None)
    if form.is_valid():
        with refusal_in_form(form, "code"):
            return _follow(request, form.cleaned_data["code"])
    if form.is_bound and length <= codes.GAME_CODE_LENGTH:  # A game's code is no secret.
        return render(request, "join/code.html", {"form": form})
    return render_secret_form(request, "join/code.html", {"form": form}, reverse("join"))


def _follow(request: HttpRequest, code: str) -> HttpResponse:
    check_guessing(request, code)
    for kind in CODE_KINDS:
        if response := kind(request, code):
            remember_scan(request, response)
            return response
    count_guess(request)
    raise RefusedError(_("Ce code ne correspond à aucune partie. Vérifiez-le, puis réessayez."))


def by_game_code(request: HttpRequest, code: str) -> HttpResponse | None:
    games = Game.objects.filter(code=code, scenario__in=enabled_scenarios())
    if not (game := games.select_related("teacher").first()):
        return None
    follow_game(request, game)
    sent = request.POST or request.GET
    if "perdu" in sent:
        return lost_code.ask(request, game, code)
    card = sent.get(CARD, "")
    teams = game.teams.human() if card else []
    team = next((t for t in teams if constant_time_compare(card, team_pass(game, t.number))), None)
    form = ClassArrivalForm(game, request, request.POST if "token" in request.POST else None)
    if form.is_valid():
        door = game.seminar.slug if game.seminar else game.slug
        seats = form.identity.playable_seats() if form.identity else Seat.objects.none()
        held = seats.filter(game__in=markets_of(game)).first()
        with (
            refusal_in_form(form, "entry" if form.entry_id else "name"),
            counted_for_browser(request, door, SEATS_OF_A_BROWSER),
        ):
            recovery_code = form.recovery_code(f"{door}:{form.entry_id}")
            seat = join_game(
                game.pk,
                form.cleaned_data["name"],
                recovery_code,
                form.learner,
                entry_id=form.entry_id,
                team_number=team.number if team else None,
                browser=browser_in(request, door),
                held_seat_id=held.pk if held else None,
            )
            return form.sign_in(seat, recovery_code, reverse("play:access", args=[seat.game.slug]))
    context = {"form": form, "game": game, "code": code, "team": team, "card": card}
    return render(request, "join/name.html", context | {"why_closed": why_closed(game)})
