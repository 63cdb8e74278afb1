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
from pedagogy.exercises.marking import blank_name, pick_name
from pedagogy.exercises.records import Exercise, Reply
from pedagogy.exercises.words.wording import WordedBlank, WordedPick, statement_of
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


class FigureField(forms.CharField):
    def __init__(self, unit: str = "") -> None:
        super().__init__(required=False)
        self.unit = unit

    def clean(self, value: Any) -> Decimal | None:
        if not (typed := super().clean(value)):
            return None
        figure = parse_number(_without_unit(typed, self.unit))
        if abs(figure) >= LARGEST_FIGURE:
            raise forms.ValidationError(_("Ce nombre est trop grand."))
        return figure


class ExerciseForm(forms.Form):
    def __init__(self, *args: Any, exercise: Exercise | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.statement = statement_of(exercise) if exercise else None
        self.figure_fields = self._exercise_fields()
        self.fields |= self.figure_fields

    def _exercise_fields(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {}
        for place, pick in enumerate(self.statement.picks if self.statement else ()):
            fields[pick_name(place)] = forms.TypedChoiceField(
                label=pick.subject,
                choices=list(enumerate(pick.options)),
                coerce=int,
                empty_value=None,
                required=False,
                widget=forms.RadioSelect,
            )
        for place in range(len(self.statement.blanks) if self.statement else 0):
            fields[blank_name(place)] = FigureField()
        return fields

    @property
    def picks(self) -> list[tuple[WordedPick, forms.BoundField]]:
        assert self.statement
        return [(pick, self[pick_name(n)]) for n, pick in enumerate(self.statement.picks)]

    @property
    def blanks(self) -> list[tuple[WordedBlank, forms.BoundField]]:
        assert self.statement
        return [(blank, self[blank_name(n)]) for n, blank in enumerate(self.statement.blanks)]

    @property
    def reply(self) -> Reply:
        """Without what could not be read."""
        sent = self.cleaned_data
        return {
            name: float(sent[name]) for name in self.figure_fields if sent.get(name) is not None
        }


class AnswerForm(ExerciseForm):
    causes = forms.TypedMultipleChoiceField(
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        help_text=gettext_lazy("Plusieurs choix possibles. Chaque erreur coûte."),
        error_messages={"required": gettext_lazy("Cochez au moins une affirmation.")},
    )
    model = forms.ChoiceField(
        widget=forms.RadioSelect, error_messages={"required": gettext_lazy("Choisissez un modèle.")}
    )
    justification = JustificationField(
        label=gettext_lazy("Que comptez-vous décider, et pourquoi\u00a0?"),
        required=False,
        max_length=JUSTIFICATION_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text=gettext_lazy("Une ou deux phrases. Vous les relirez à côté du résultat."),
    )

    def __init__(
        self,
        question: Question,
        *args: Any,
        exercise: Exercise | None = None,
        only: str = "",
        **kwargs: Any,
    ) -> None:
        """Practice asks `only` one part of the score."""
        super().__init__(*args, exercise=exercise, **kwargs)
        causes, model = self.fields["causes"], self.fields["model"]
        assert isinstance(causes, forms.ChoiceField) and isinstance(model, forms.ChoiceField)
        told = partial(told_in, code=question.language)
        causes.label, model.label = told(question.cause_question), told(question.model_question)
        causes.choices = list(enumerate(map(told, question.causes)))
        model.choices = [(option.key, told(option.name)) for option in question.models]
        self.figure_fields = self.figure_fields or {"figure": FigureField(question.figure_unit)}
        self.fields |= self.figure_fields
        self.order_fields(["causes", "model", *self.figure_fields])
        if only:
            asked = {"diagnosis": ["causes"], "model": ["model"]}.get(
                only, list(self.figure_fields)
            )
            self.fields = {name: self.fields[name] for name in asked}

    def screen_of(self, name: str) -> str:
        return "figure" if name in self.figure_fields else name

    @property
    def answer(self) -> Answer:
        sent = self.cleaned_data
        figure = self.reply if self.statement else sent.get("figure")
        return Answer(sent.get("causes", []), sent.get("model"), figure)


def form_for(attempt: Attempt, *args: Any, **kwargs: Any) -> AnswerForm:
    posed = attempt.posed
    return AnswerForm(posed.question, *args, exercise=posed.solution.exercise, **kwargs)


def _without_unit(typed: str, unit: str) -> str:
    """A pupil may repeat the unit, or nearly: in the singular, or with a letter missing."""
    if parts := re.fullmatch(r"(.*\d)(\D+)", typed):
        word = parts[2].strip().lower()
        if len(word) <= len(unit) and SequenceMatcher(None, word, unit.lower()).ratio() >= 0.8:
            return parts[1]
    return typed
