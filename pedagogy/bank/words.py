"""Covenants and the robot's reasons, in words."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from common.numbers import euros, number, percent
from pedagogy.bank.banker import CONCESSION, FAIR_YEARS, GOOD_GEARING, GOOD_YEARS
from pedagogy.bank.terms import BREACH_FEE, BREACH_MARGIN

PLEDGES = {
    "gearing": gettext_lazy("Endettement maximal, en pourcentage des capitaux propres"),
    "equity": gettext_lazy("Capitaux propres minimaux, en euros"),
    "cash": gettext_lazy("Trésorerie nette minimale, en euros"),
}
GRADES = {
    "good": pgettext_lazy("a ratio", "Solide"),
    "fair": pgettext_lazy("a ratio", "Passable"),
    "poor": pgettext_lazy("a ratio", "Fragile"),
    "": "",
}
FORESEEN = ("capacity", "cash")


class WordedReason(NamedTuple):
    key: str
    text: str
    figure: str
    grade: str
    verdict: str


def covenant_words(pledge: str | None, limit: int) -> str:
    if pledge == "gearing":
        text = _("Dettes financières d’au plus %(limit)s des capitaux propres")
        return text % {"limit": percent(limit / 100, 0)}
    if pledge == "equity":
        return _("Capitaux propres d’au moins %(limit)s") % {"limit": euros(limit)}
    if pledge == "cash":
        return _("Trésorerie nette d’au moins %(limit)s") % {"limit": euros(limit)}
    return _("Aucun engagement")


def breach_words() -> str:
    return _(
        "L’engagement est vérifié à chaque clôture. S’il n’est pas tenu, la banque facture "
        "%(fee)s du capital dû et ajoute %(margin)s points au taux. Deux fois de suite, elle exige "
        "tout le prêt."
    ) % {"fee": percent(BREACH_FEE, 0), "margin": number(100 * BREACH_MARGIN)}


def reason_words(reasons: Iterable[Sequence[Any]], hides_forecast: bool) -> list[WordedReason]:
    worded = []
    for key, value, grade in reasons:
        text, figure = _reason(key, value)
        figure = "" if hides_forecast and key in FORESEEN else figure
        worded.append(WordedReason(key, text, figure, grade, str(GRADES[grade])))
    return worded


def _reason(key: str, value: Any) -> tuple[str, str]:
    match key:
        case "gearing":
            text = _(
                "Dettes financières sur capitaux propres, prêt compris. Solide jusqu’à %(good)s."
            )
            return text % {"good": percent(GOOD_GEARING, 0)}, percent(value, 0)
        case "capacity":
            text = _(
                "Années de CAF pour rembourser toutes vos dettes. Solide jusqu’à %(good)s, fragile "
                "au-delà de %(fair)s."
            ) % {"good": GOOD_YEARS, "fair": FAIR_YEARS}
            return text, _("Pas de CAF") if value is None else number(value, 1)
        case "cash":
            return _(
                "Plus basse trésorerie de fin d’année. Fragile au-delà du découvert autorisé."
            ), euros(value)
    return _remark(key, value), ""


def _remark(key: str, value: Any) -> str:
    match key:
        case "recovery":
            return _("Remboursez d’abord votre crédit de sauvetage.")
        case "no_room" | "amount_cut":
            text = _("Je limite vos emprunts à %(ceiling)s de vos capitaux propres.")
            return text % {"ceiling": percent(value, 0)}
        case "in_breach":
            return _("Vous n’avez pas tenu votre engagement sur un autre prêt.")
        case "sales_doubted":
            return _(
                "Vos ventes prévues me semblent optimistes\u00a0: j’ai refait le plan à "
                "%(margin)s au-dessus de mon estimation."
            ) % {"margin": percent(value, 0)}
        case "cannot_repay":
            return _("Ce plan ne permet pas de rembourser. Revoyez votre décision, puis revenez.")
        case "term_cut":
            return _("Je ne prête pas sur plus de %(months)s\u00a0mois.") % {"months": value}
        case "counter_taken":
            return _("J’accepte votre contre-proposition\u00a0: il reste à signer.")
        case "counter_met":
            return _("Je ne peux pas vous suivre en tout\u00a0: voici mes meilleures conditions.")
    return _(
        "Je baisserais mon taux, de %(points)s point au plus, contre ceci\u00a0: %(covenant)s."
    ) % {
        "points": number(100 * CONCESSION, 1),
        "covenant": covenant_words(key.removeprefix("strict_"), value),
    }
