"""Unmarked practice on a closed round's situation. All of its state is in its address."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from arena.web.visits import Visit, render_tab, team_view
from common.marking import told_in
from pedagogy.debrief.background import replays_are_open
from pedagogy.situations.extra_time import corrections_of
from pedagogy.situations.practice import must_wait, practice_on
from pedagogy.situations.second_try import PARTS
from pedagogy.web.answer_form import fingerprint, form_for
from pedagogy.web.debrief import correction_of
from pedagogy.web.path import debrief_tab


class PracticeAddressForm(forms.Form):
    tour = forms.IntegerField(min_value=1, max_value=999)
    cas = forms.CharField()
    partie = forms.ChoiceField(choices=[(part, part) for part in PARTS])
    essai = forms.IntegerField(min_value=1, max_value=10**6, required=False)


@team_view
def practice(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, _team, seat = visit
    address = PracticeAddressForm(request.GET)
    if not seat or not address.is_valid() or not replays_are_open(game):
        return redirect("debrief", game.slug)
    number, key, part, turn = (address.cleaned_data[name] for name in address.fields)
    own = next((each for each in corrections_of(game, seat, number) if each.key == key), None)
    if not own:
        return redirect("debrief", game.slug)
    context = {
        "number": number,
        "key": key,
        "part": part,
        "turn": turn or 1,
        "title": told_in(own.posed.question.title, own.posed.question.language),
        "back": reverse("debrief", args=[game.slug], query={"tour": number}),
        "must_wait": must_wait(game, number),
    }
    if not context["must_wait"]:
        drawn_at, attempt = practice_on(game, own, part, turn or 1)
        version = fingerprint(attempt)
        is_answered = request.GET.get("version") == version
        form = form_for(attempt, request.GET if is_answered else None, only=part)
        if form.is_valid():
            attempt.take(form.answer)
        context |= {
            "next_turn": drawn_at + 1,
            "question": attempt.posed.question,
            "version": version,
            "form": form,
            "correction": correction_of(attempt) if form.is_valid() else None,
        }
    return render_tab(request, visit, "learning/debrief/practice.html", debrief_tab(game), context)
