import json
import re
from decimal import Decimal
from difflib import SequenceMatcher
from functools import partial
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.marking import told_in
from common.numbers import parse_number
from pedagogy.grades.scoring import Answer
from pedagogy.models import JUSTIFICATION_LENGTH, Attempt
from pedagogy.situations.questions import Question

LARGEST_FIGURE = 10**12


def fingerprint(attempt: Attempt) -> str:
    """Sent back with an answer, which must not land on another version of the question. It is the
    same in every language, and the secret seed keeps it from telling the solution."""
    return sha256(json.dumps([attempt.secret_seed, attempt.content]).encode()).hexdigest()[:16]


class JustificationField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, and sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class AnswerForm(forms.Form):
    causes = forms.TypedMultipleChoiceField(
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        help_text=gettext_lazy("Plusieurs choix possibles. Chaque erreur coûte."),
        error_messages={"required": gettext_lazy("Cochez au moins une affirmation.")},
    )
    model = forms.ChoiceField(
        widget=forms.RadioSelect, error_messages={"required": gettext_lazy("Choisissez un modèle.")}
    )
    figure = forms.CharField(required=False)
    justification = JustificationField(
        label=gettext_lazy("Que comptez-vous décider, et pourquoi\u00a0?"),
        required=False,
        max_length=JUSTIFICATION_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text=gettext_lazy("Une ou deux phrases. Vous les relirez à côté du résultat."),
    )

    def __init__(self, question: Question, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.question = question
        causes, model = self.fields["causes"], self.fields["model"]
        assert isinstance(causes, forms.ChoiceField) and isinstance(model, forms.ChoiceField)
        told = partial(told_in, code=question.language)
        causes.label, model.label = told(question.cause_question), told(question.model_question)
        causes.choices = list(enumerate(map(told, question.causes)))
        model.choices = [(option.key, told(option.name)) for option in question.models]

    def clean_figure(self) -> Decimal | None:
        if not (typed := self.cleaned_data["figure"]):
            return None
        figure = parse_number(_without_unit(typed, self.question.figure_unit))
        if abs(figure) >= LARGEST_FIGURE:
            raise forms.ValidationError(_("Ce nombre est trop grand."))
        return figure

    @property
    def answer(self) -> Answer:
        return Answer(*(self.cleaned_data[name] for name in Answer._fields))


def _without_unit(typed: str, unit: str) -> str:
    """A pupil may repeat the unit, or nearly: in the singular, or with a letter missing."""
    if parts := re.fullmatch(r"(.*\d)(\D+)", typed):
        word = parts[2].strip().lower()
        if len(word) <= len(unit) and SequenceMatcher(None, word, unit.lower()).ratio() >= 0.8:
            return parts[1]
    return typed
