"""The terms of a loan, as a team or a teacher types them."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.inputs.setup import Setup
from common.numbers import NumberError, number, parse_number, without_idle_zeros
from common.web.forms import NumberText
from pedagogy.bank.models import TEXT_LENGTH
from pedagogy.bank.options import LEVER
from pedagogy.bank.terms import LEAST_AMOUNT, LEAST_MONTHS, MOST_MONTHS, MOST_RATE, Terms
from pedagogy.bank.words import PLEDGES

MOST_LIMIT, MOST_GEARING = 10**9, 1000


class FigureField(forms.CharField):
    widget = NumberText

    def __init__(self, low: float, high: float, decimals: int = 0, **options: Any) -> None:
        super().__init__(**options)
        self.low, self.high, self.decimals = low, high, decimals

    def clean(self, value: Any) -> Decimal | None:
        if not (text := super().clean(value)):
            return None
        typed = parse_number(text)
        if not self.low <= typed <= self.high:
            raise NumberError(
                _("Saisissez une valeur entre %(low)s et %(high)s.")
                % {"low": number(self.low), "high": number(self.high)}
            )
        if typed != round(typed, self.decimals):
            raise NumberError(
                _("Deux décimales au plus.") if self.decimals else _("Il faut un nombre entier.")
            )
        return typed


class RequestForm(forms.Form):
    amount = FigureField(LEAST_AMOUNT // 100, 0, label=gettext_lazy("Montant, en euros"))
    months = FigureField(LEAST_MONTHS, MOST_MONTHS, label=gettext_lazy("Durée, en mois"))
    text = forms.CharField(
        label=gettext_lazy("À quoi servira ce prêt, et comment le rembourserez-vous\u00a0?"),
        max_length=TEXT_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, data: Any, setup: Setup, terms: Terms | None = None) -> None:
        super().__init__(data, initial={"months": setup.economy.finance.loan_months})
        amount = self.fields["amount"]
        assert isinstance(amount, FigureField)
        amount.high = next(x.maximum for x in setup.controls if x.name == LEVER) // 100
        if terms:
            limit = terms.limit if terms.pledge == "gearing" else terms.limit / 100
            self.initial = {
                "amount": number(terms.amount / 100),
                "months": terms.months,
                "rate": without_idle_zeros(number(100 * terms.rate, 2)) if terms.rate else "",
                "pledge": terms.pledge or "",
                "limit": number(limit) if terms.pledge else "",
            }

    def terms(self) -> Terms:
        return Terms(100 * int(self.cleaned_data["amount"]), int(self.cleaned_data["months"]))


class TermsForm(RequestForm):
    rate = FigureField(0, 100 * MOST_RATE, 2, label=gettext_lazy("Taux annuel, en pourcentage"))
    pledge = forms.ChoiceField(
        label=gettext_lazy("Engagement de l’équipe"),
        choices=[("", gettext_lazy("Aucun engagement")), *PLEDGES.items()],
        required=False,
    )
    limit = FigureField(
        -MOST_LIMIT, MOST_LIMIT, label=gettext_lazy("Seuil de l’engagement"), required=False
    )
    text = forms.CharField(
        label=gettext_lazy("Vos arguments"),
        max_length=TEXT_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )

    def clean(self) -> None:
        pledge, limit = self.cleaned_data.get("pledge"), self.cleaned_data.get("limit")
        if not pledge or "limit" in self.errors:
            return
        if limit is None:
            self.add_error("limit", _("Saisissez un nombre."))
        elif pledge == "gearing" and not 0 < limit <= MOST_GEARING:
            text = _("Saisissez une valeur entre %(low)s et %(high)s.")
            self.add_error("limit", text % {"low": 1, "high": number(MOST_GEARING)})

    def terms(self) -> Terms:
        pledge = self.cleaned_data["pledge"] or None
        limit = (
            int(self.cleaned_data["limit"]) * (1 if pledge == "gearing" else 100) if pledge else 0
        )
        rate = float(self.cleaned_data["rate"] / 100)
        return super().terms()._replace(rate=rate, pledge=pledge, limit=limit)


class RefusalForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Vos raisons"),
        max_length=TEXT_LENGTH,
        widget=forms.Textarea({"rows": 2}),
    )
