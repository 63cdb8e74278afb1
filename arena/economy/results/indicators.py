"""Key figures as cards: the value, its change since the round before, and its trend."""

from collections.abc import Mapping, Sequence
from math import copysign, floor
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from arena.engine.inputs.setup import Setup
from common.charts.svg import spark

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

History = Sequence[Mapping[str, float]]


class Indicator(NamedTuple):
    label: "StrOrPromise"
    unit: str
    better: int  # 1 if more is better, −1 if less is, 0 if it depends.
    meaning: "StrOrPromise" = ""


INDICATORS = {
    "revenue": Indicator(_("Chiffre d’affaires"), "euros", 1, _("Tout ce que vous avez facturé.")),
    "net_income": Indicator(
        _("Résultat net"), "euros", 1, _("Ce qui reste, toutes charges déduites.")
    ),
    "net_cash": Indicator(
        _("Trésorerie nette"), "euros", 1, _("L’argent disponible, découvert déduit.")
    ),
    "stock_units": Indicator(_("Stock"), "count", 0, _("Ce qui attend un acheteur.")),
    "contribution": Indicator(
        _("Marge sur coût variable"),
        "euros",
        1,
        _("Ce que les ventes laissent pour les charges fixes."),
    ),
    "margin_rate": Indicator(
        _("Taux de marge sur coût variable"), "percent", 1, _("Cette marge, rapportée aux ventes.")
    ),
    "market_share": Indicator(
        _("Part de marché"), "percent", 1, _("Votre part des quantités vendues.")
    ),
    "break_even": Indicator(
        _("Seuil de rentabilité"),
        "euros",
        -1,
        _("Les ventes qui couvrent les charges d’exploitation."),
    ),
    "frng": Indicator(
        _("FRNG"), "euros", 1, _("Les ressources stables laissées au cycle d’activité.")
    ),
    "bfr": Indicator(_("BFR"), "euros", -1, _("L’argent que l’activité oblige à avancer.")),
    "solvency": Indicator(
        _("Solvabilité"), "percent", 1, _("La part des capitaux propres au bilan.")
    ),
    "return_on_equity": Indicator(
        _("Rentabilité financière"),
        "percent",
        1,
        _("Le résultat sur les capitaux propres, par an."),
    ),
    "sales_variance": Indicator(
        _("Écart de prévision"), "count", 0, _("La demande réelle, moins votre prévision.")
    ),
    "utilisation": Indicator(
        _("Taux d’utilisation"), "percent", 0, _("La part de capacité employée.")
    ),
    "scrap_rate": Indicator(
        _("Taux de rebut"), "percent", -1, _("La part de la production jetée.")
    ),
    "morale": Indicator(_("Moral"), "index", 1, _("100 est un climat social ordinaire.")),
    "caf": Indicator(
        _("CAF"), "euros", 1, _("Ce que l’activité dégage pour investir et rembourser.")
    ),
    "profitability": Indicator(
        _("Profitabilité"), "percent", 1, _("Le résultat, rapporté aux ventes.")
    ),
    "quality": Indicator(_("Qualité perçue"), "index", 1, _("100 est une qualité ordinaire.")),
    "rse": Indicator(_("Image RSE"), "percent", 1, _("Elle se construit lentement.")),
    "trade_margin": Indicator(
        _("Marge commerciale"), "euros", 1, _("Les ventes, moins leur coût d’achat.")
    ),
    "markup_rate": Indicator(
        _("Taux de marque"), "percent", 1, _("La marge commerciale, sur les ventes.")
    ),
    "stock_turn": Indicator(_("Rotation du stock"), "number", 1, _("Ses renouvellements par an.")),
    "occupancy": Indicator(
        _("Taux d’occupation"), "percent", 1, _("La part vendue de votre capacité.")
    ),
    "average_price": Indicator(
        _("Prix moyen"), "price", 0, _("Ce que vos clients ont payé, en moyenne.")
    ),
    "revpar": Indicator(
        _("RevPAR"), "price", 1, _("La recette d’une nuit, par chambre disponible.")
    ),
    "commissions": Indicator(_("Commissions"), "euros", 0, _("Ce que gardent les intermédiaires.")),
    "billable_rate": Indicator(
        _("Taux d’activité"), "percent", 0, _("La part du temps qui est facturée.")
    ),
    "receivable_days": Indicator(
        _("Délai clients, en jours"), "count", -1, _("Les créances, en jours de ventes.")
    ),
    "headcount": Indicator(_("Effectif"), "count", 0, _("L’équipe du prochain tour.")),
}
# The last digit that each unit prints.
_STEPS = {"euros": 100, "price": 1, "count": 1, "number": 0.1, "index": 0.01, "percent": 0.001}


class KeyFigure(NamedTuple):
    label: str
    unit: str
    value: float | None
    change: float | None = None
    tone: str = ""
    meaning: str = ""
    spark: str = ""  # An SVG polyline's points.


def shown_change(value: float, before: float, unit: str) -> float:
    """Between the two figures as they are printed, so that a reader who subtracts them agrees."""
    step = _STEPS[unit]
    now, then = (int(copysign(floor(abs(v) / step + 0.5 + 1e-9), v)) for v in (value, before))
    return (now - then) * step


def key_figure(key: str, value: float | None, before: float | None) -> KeyFigure:
    label, unit, better, _meaning = INDICATORS[key]
    change = None if value is None or before is None else shown_change(value, before, unit)
    gain = (change or 0) * better
    tone = "good" if gain > 0 else "bad" if gain < 0 else ""
    return KeyFigure(str(label), unit, value, change, tone)


def indicator_cards(setup: Setup, history: History, *, up_to_level: int) -> list[KeyFigure]:
    """The last round of `history`, against those before it."""
    cards = []
    for level in setup.economy.levels[:up_to_level]:
        for key in level.indicators:
            *earlier, value = [facts.get(key) for facts in history]
            card = key_figure(key, value, earlier[-1] if earlier else None)
            meaning = str(INDICATORS[key].meaning) if setup.difficulty.commented else ""
            known = [each for each in (*earlier, value) if each is not None]
            cards.append(card._replace(meaning=meaning, spark=spark(known)))
    return cards
