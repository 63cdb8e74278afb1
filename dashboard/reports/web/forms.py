from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.numbers import parse_number
from common.web.forms import NumberText, set_choices
from dashboard.reports.mark_parts import COMPANY, SITUATIONS
from dashboard.reports.marks import TOP, MarkBook, written
from dashboard.reports.models import COMMENT_LENGTH, Scheme


class BoundedNumberField(forms.Field):
    widget = NumberText({"autocomplete": "off", "maxlength": 12})

    def __init__(self, low: Decimal, high: Decimal, step: str, **options: Any) -> None:
        super().__init__(**options)
        self.low, self.high, self.step = low, high, Decimal(step)

    def prepare_value(self, value: Any) -> Any:
        return written(value) if isinstance(value, Decimal) else value

    def to_python(self, value: Any) -> Decimal | None:
        if not (typed := (value or "").strip()):
            return None
        amount = parse_number(typed.replace(" / ", "/").removesuffix(f"/{self.high}"))
        if not self.low <= amount <= self.high:
            raise ValidationError(
                _("Saisissez un nombre entre %(low)s et %(high)s.")
                % {"low": self.low, "high": self.high}
            )
        if amount % self.step:
            raise ValidationError(
                _("Saisissez un nombre entier.")
                if self.step == 1
                else _("Saisissez deux décimales au plus.")
            )
        return amount.quantize(self.step)


class SchemeForm(forms.Form):
    situations_share = BoundedNumberField(
        Decimal(0),
        Decimal(100),
        "1",
        label=gettext_lazy("Part des situations, en %"),
        help_text=gettext_lazy(
            "Le reste va à l’IPG de l’équipe, hors classement et hors Maîtrise."
        ),
    )
    marked = forms.MultipleChoiceField(
        label=gettext_lazy("Situations notées"), widget=forms.CheckboxSelectMultiple, required=False
    )
    # Those on screen: one that a closing round adds meanwhile is not thereby unmarked.
    offered = forms.MultipleChoiceField(widget=forms.MultipleHiddenInput, required=False)

    def __init__(self, data: Any, book: MarkBook, situations: Mapping[str, str]) -> None:
        scheme = book.scheme
        initial = {
            "situations_share": scheme.situations_share,
            "marked": [key for key in situations if key not in scheme.unmarked],
            "offered": list(situations),
        }
        super().__init__(data, initial=initial)
        self.scheme = scheme
        for name in ("marked", "offered"):
            set_choices(self, name, situations.items())
        if not situations:
            del self.fields["marked"]
        self.added = {f"share_{p.key}": p for p in book.parts if p.key not in (SITUATIONS, COMPANY)}
        for name, part in self.added.items():
            self.fields[name] = BoundedNumberField(
                Decimal(0),
                Decimal(100),
                "1",
                label=_("Part «\u00a0%(part)s\u00a0», en %%") % {"part": part.label},
                initial=part.share,
                required=False,
            )
        self.order_fields([*self.added, "situations_share"])

    def clean(self) -> None:
        total = sum(self.cleaned_data.get(name) or 0 for name in ("situations_share", *self.added))
        if total > 100:
            raise ValidationError(
                _("Ces parts font %(total)s\u00a0%%\u00a0: leur total ne peut pas dépasser 100.")
                % {"total": total}
            )

    def chosen(self) -> Scheme:
        given = self.cleaned_data
        unmarked = {*self.scheme.unmarked, *given["offered"]} - set(given.get("marked", ()))
        return Scheme(
            situations_share=int(given["situations_share"]),
            shares={part.key: int(given[name]) for name, part in self.added.items() if given[name]},
            unmarked=sorted(unmarked),
        )


class AdjustmentForm(forms.Form):
    points = BoundedNumberField(
        -TOP,
        TOP,
        "0.01",
        label=gettext_lazy("Points en plus"),
        required=False,
        help_text=gettext_lazy(
            "Pour une justification bien argumentée, par exemple. La note reste sur 20."
        ),
    )
    override = BoundedNumberField(
        Decimal(0),
        TOP,
        "0.01",
        label=gettext_lazy("Note imposée, sur 20"),
        required=False,
        help_text=gettext_lazy(
            "Elle remplace le calcul et les points. Videz ce champ pour y revenir."
        ),
    )
    comment = forms.CharField(
        label=gettext_lazy("Commentaire"),
        required=False,
        max_length=COMMENT_LENGTH,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text=gettext_lazy(
            "Il est exporté et publié avec la note. L’élève peut le lire dans ses données."
        ),
    )
