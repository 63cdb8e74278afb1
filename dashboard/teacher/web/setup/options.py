"""The forms that set a game up."""

from typing import Any

from django import forms
from django.conf import settings
from django.db.models import QuerySet
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.opening import MAX_BOTS, MAX_TEAMS
from arena.games.seminars import markets_of
from arena.models import Game, SchoolClass, Seat, Team
from arena.models.games import SEMINAR_TITLE_LENGTH
from arena.scenarios.contract import Capability
from arena.web.fields import GameOptionsForm
from common.web.forms import NameField, require_consent
from common.wording import all_of
from competition.ipg import DIMENSIONS, WEIGHTS
from competition.options import RankingShown, ranking_options
from dashboard.reports.models import Adjustment
from dashboard.teacher.web.setup.world import games_with_a_world, world_field
from licensing.models import User
from pedagogy.grades.scoring import HINT_LABELS


class LanguageSelect(forms.Select):
    """Each language is named in its own words."""

    def create_option(self, name: str, value: Any, *others: Any, **more: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *others, **more)
        option["attrs"] |= {"lang": value} if value else {}
        return option


def seminar_title_field() -> NameField:
    return NameField(label=gettext_lazy("Nom du séminaire"), max_length=SEMINAR_TITLE_LENGTH)


class TeachingForm(forms.Form):
    """What can still be changed once the game exists."""

    title = NameField(
        label=gettext_lazy("Nom de la partie"),
        max_length=80,
        help_text=gettext_lazy("Par exemple «\u00a0BTS CG 1, janvier\u00a0»."),
    )
    school_class = forms.ModelChoiceField(
        SchoolClass.objects.none(),
        label=gettext_lazy("Liste de classe"),
        required=False,
        empty_label=gettext_lazy("Aucune\u00a0: chaque élève saisit son nom"),
    )
    ranking_shown = forms.ChoiceField(
        label=gettext_lazy("Les élèves voient le classement"),
        choices=RankingShown.choices,
        required=False,
    )
    hint_cap = forms.TypedChoiceField(
        label=gettext_lazy("Indices par situation"),
        choices=[
            ("", gettext_lazy("Autant que le niveau le permet")),
            *(
                (cap, format_lazy(gettext_lazy("{cap} au plus"), cap=cap))
                for cap in range(len(HINT_LABELS) - 1, 0, -1)
            ),
            (0, gettext_lazy("Aucun")),
        ],
        coerce=int,
        empty_value=None,
        required=False,
    )
    language = forms.ChoiceField(
        label=gettext_lazy("Langue des élèves et de la projection"),
        choices=[("", gettext_lazy("Chacun la sienne")), *settings.LANGUAGES],
        widget=LanguageSelect,
        required=False,
    )
    answers_by_team = forms.BooleanField(
        label=gettext_lazy("Une seule réponse par équipe aux situations"),
        required=False,
        help_text=gettext_lazy("Pour une salle qui n’a qu’un ordinateur par équipe."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for each in DIMENSIONS:
            self.fields[f"weight_{each.key}"] = forms.IntegerField(
                label=each.label, min_value=0, max_value=100, initial=each.weight, required=False
            )

    def offer_classes(self, classes: QuerySet[SchoolClass]) -> None:
        field = self.fields["school_class"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = classes.order_by("name")

    @property
    def weight_fields(self) -> list[forms.BoundField]:
        return [self[f"weight_{key}"] for key in WEIGHTS]

    def clean_ranking_shown(self) -> str:
        return str(self.cleaned_data["ranking_shown"] or RankingShown.EACH_ROUND)

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean() or {}
        typed = {key: cleaned.pop(f"weight_{key}", None) for key in WEIGHTS}
        weights = {key: weight or 0 for key, weight in typed.items()}
        if weights == WEIGHTS or set(typed.values()) == {None}:
            return cleaned | {"ipg_weights": None}
        if (total := sum(weights.values())) != 100:
            raise forms.ValidationError(
                _("Les poids de l’IPG font %(total)s\u00a0%%, et non 100\u00a0%%.")
                % {"total": total}
            )
        return cleaned | {"ipg_weights": weights}


class GameForm(TeachingForm, GameOptionsForm):
    teams = forms.TypedChoiceField(
        label=gettext_lazy("Équipes d’élèves"),
        choices=[(count, count) for count in range(1, MAX_TEAMS + 1)],
        coerce=int,
        initial=8,
        help_text=gettext_lazy(
            "Comptez 3 ou 4 élèves par équipe. Vous pourrez ajuster au premier tour."
        ),
    )
    bots = forms.TypedChoiceField(
        label=gettext_lazy("Concurrents robots"),
        choices=[(count, count) for count in range(MAX_BOTS + 1)],
        coerce=int,
        initial=2,
        help_text=gettext_lazy("Chacun a sa stratégie, et n’en sait pas plus qu’une équipe."),
    )
    practice = forms.BooleanField(
        label=gettext_lazy("Commencer par un tour d’essai de dix minutes"),
        required=False,
        initial=True,
        help_text=gettext_lazy("Il n’est pas noté, et tout repart ensuite de zéro."),
    )
    mode = forms.ChoiceField(
        label=gettext_lazy("Mode"),
        choices=Game.Mode.choices,
        required=False,
        help_text=gettext_lazy(
            "En compétition, seule une décision validée compte et elle est définitive\u00a0; il "
            "n’y a ni carte événement ni réouverture."
        ),
    )

    def __init__(self, *args: Any, teacher: User, **kwargs: Any) -> None:
        super().__init__(*args, teacher=teacher, **kwargs)
        self.offer_classes(teacher.classes.all())
        self.has_classes = teacher.classes.exists()
        if Capability.REOPEN not in self.offer.manifest.capabilities:
            self._impose("practice", False)
        elif self.left and Capability.REOPEN not in self.left.manifest.capabilities:
            del self.initial["practice"]  # It was not asked.
        self._earlier = games_with_a_world(teacher, self.offer)
        if self.offer.parameters().get("worlds"):
            self.fields["world"] = world_field(self._earlier)

    def clean_mode(self) -> str:
        return str(self.cleaned_data["mode"] or Game.Mode.LEARNING)

    def clean(self) -> dict[str, Any]:
        """Leaves the fields of a `GameDesign`."""
        cleaned = super().clean()
        school_class = cleaned.pop("school_class", None)
        cleaned["world"] = cleaned.get("world") or "new"
        if model := self._earlier.get(cleaned["world"]):
            # A world multiplies its game's figures, and the scenario may have changed since.
            chosen = {key: value for key, value in cleaned["parameters"].items() if key == "chosen"}
            cleaned |= {
                "world": model.drawn_world,
                "parameters": model.snapshot.parameters | chosen,
            }
        options = ("ipg_weights", "ranking_shown", "hint_cap", "answers_by_team")
        cleaned["teacher_options"] = {name: cleaned.pop(name, None) for name in options}
        return cleaned | {"class_name": school_class.name if school_class else ""}


class SettingsForm(TeachingForm):
    def __init__(self, data: Any, game: Game, teacher: User) -> None:
        initial = {"school_class": game.school_class, **game.teacher_options}
        initial["title"] = (game.seminar or game).title
        initial["language"] = game.language
        initial |= {
            f"weight_{key}": (ranking_options(game).ipg_weights or WEIGHTS).get(key, 0)
            for key in WEIGHTS
        }
        super().__init__(data, initial=initial)
        self.game = game
        if game.seminar:
            self.fields["title"] = seminar_title_field()
        self.offer_classes(teacher.classes.all())
        if teacher != game.teacher:  # The owner's other classes are not a co-teacher's to see.
            self.offer_classes(SchoolClass.objects.filter(games=game))
            self.fields["school_class"].disabled = True
        for weight in self.weight_fields:
            weight.field.disabled = game.closed_rounds > 0

    def clean(self) -> dict[str, Any]:
        left = self.game.school_class
        is_leaving = left and self.cleaned_data.get("school_class", left) != left
        if is_leaving and (ties := _ties_to_list(self.game)):
            require_consent(
                self,
                _("En quittant la liste «\u00a0%(left)s\u00a0», la partie perd %(lost)s.")
                % {"left": left, "lost": all_of(ties)},
                _("Changer de liste quand même"),
            )
        return super().clean()


def _ties_to_list(game: Game) -> list[str]:
    markets = markets_of(game)
    ties = {
        _("les noms confirmés"): Seat.objects.filter(game__in=markets, is_confirmed=True),
        _("les équipes prévues"): Team.objects.filter(game__in=markets, expected__isnull=False),
        _("les notes des élèves qui ne sont pas venus"): Adjustment.objects.filter(
            game__in=markets, seat=None
        ),
    }
    return [name for name, rows in ties.items() if rows.exists()]
