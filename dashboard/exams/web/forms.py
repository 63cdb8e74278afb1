from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.models import Game
from common.web.forms import MomentField
from dashboard.exams.models import Exam
from dashboard.exams.questions import possible_questions
from pedagogy.exercises.words.titles import TITLES

MOST_DAYS_AWAY = 400


class SettingsForm(forms.Form):
    minutes = forms.IntegerField(
        label=gettext_lazy("Durée, en minutes"),
        min_value=10,
        max_value=480,
        help_text=gettext_lazy("Le temps majoré d’un élève s’y ajoute."),
    )
    decisions_share = forms.IntegerField(
        label=gettext_lazy("Part des décisions dans la note, sur 100"),
        min_value=0,
        max_value=100,
        help_text=gettext_lazy("Le reste va aux quatre questions."),
    )
    opens_at = MomentField(
        MOST_DAYS_AWAY,
        label=gettext_lazy("Ouverture"),
        help_text=gettext_lazy("Laissez vide pour l’ouvrir vous-même."),
    )
    closes_at = MomentField(
        MOST_DAYS_AWAY,
        label=gettext_lazy("Dernier départ"),
        help_text=gettext_lazy("Qui a commencé garde tout son temps."),
    )

    def __init__(self, data: Any, game: Game, exam: Exam) -> None:
        self.exam, self.zone = exam, ZoneInfo(game.time_zone)
        initial = {"minutes": exam.minutes, "decisions_share": exam.decisions_share}
        moments = {
            name: moment.astimezone(self.zone).replace(tzinfo=None)
            for name in ("opens_at", "closes_at")
            if (moment := getattr(exam, name))
        }
        super().__init__(data, initial=initial | moments)
        self.has_begun = self.fields["minutes"].disabled = exam.sittings.exists()
        self.question_names = [f"question_{n}" for n in range(1, len(exam.questions) + 1)]
        for number, name in enumerate(self.question_names, 1):
            self.fields[name] = forms.ChoiceField(
                label=_("Question après le tour %(number)s") % {"number": number},
                choices=[(key, TITLES[key]) for key in possible_questions(game)],
                initial=exam.questions[number - 1],
                disabled=self.has_begun,
            )

    def full_clean(self) -> None:
        with timezone.override(self.zone):
            super().full_clean()

    @property
    def settings(self) -> dict[str, Any]:
        chosen = dict(self.cleaned_data)
        for name in ("opens_at", "closes_at"):  # The form shows no seconds, and must drop none.
            stored = getattr(self.exam, name)
            if stored and stored.replace(second=0, microsecond=0) == chosen[name]:
                chosen[name] = stored
        questions = [chosen.pop(name) for name in self.question_names]
        return chosen | {"questions": questions}


class TimeForm(forms.Form):
    minutes = forms.IntegerField(
        label=gettext_lazy("Minutes à ajouter"), min_value=1, max_value=240, initial=10
    )
