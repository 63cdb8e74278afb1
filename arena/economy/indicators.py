"""Key figures as cards: the value, its change since the round before, and its trend."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arena.engine.inputs.setup import Setup

SPARK_WIDTH, SPARK_HEIGHT = 100, 24


class Indicator(NamedTuple):
    label: str
    unit: str
    better: int  # 1 if more is better, −1 if less is, 0 if it depends.
    meaning: str


INDICATORS = {
    "revenue": Indicator("Chiffre d’affaires", "euros", 1, "Tout ce que vous avez facturé."),
    "net_income": Indicator("Résultat net", "euros", 1, "Ce qui reste, toutes charges déduites."),
    "net_cash": Indicator("Trésorerie nette", "euros", 1, "L’argent disponible, découvert déduit."),
    "stock_units": Indicator("Stock", "count", 0, "Ce qui attend un acheteur."),
    "contribution": Indicator(
        "Marge sur coût variable", "euros", 1, "Ce que les ventes laissent pour les charges fixes."
    ),
    "margin_rate": Indicator(
        "Taux de marge sur coût variable", "percent", 1, "Cette marge, rapportée aux ventes."
    ),
    "market_share": Indicator("Part de marché", "percent", 1, "Votre part des quantités vendues."),
    "break_even": Indicator(
        "Seuil de rentabilité", "euros", -1, "Les ventes qui couvrent les charges d’exploitation."
    ),
    "frng": Indicator("FRNG", "euros", 1, "Les ressources stables laissées au cycle d’activité."),
    "bfr": Indicator("BFR", "euros", -1, "L’argent que l’activité oblige à avancer."),
    "solvency": Indicator("Solvabilité", "percent", 1, "La part des capitaux propres au bilan."),
    "return_on_equity": Indicator(
        "Rentabilité financière", "percent", 1, "Le résultat sur les capitaux propres, par an."
    ),
    "sales_variance": Indicator(
        "Écart de prévision", "count", 0, "La demande réelle, moins votre prévision."
    ),
    "utilisation": Indicator("Taux d’utilisation", "percent", 0, "La part de capacité employée."),
    "scrap_rate": Indicator("Taux de rebut", "percent", -1, "La part de la production jetée."),
    "morale": Indicator("Moral", "index", 1, "100 est un climat social ordinaire."),
    "caf": Indicator("CAF", "euros", 1, "Ce que l’activité dégage pour investir et rembourser."),
    "profitability": Indicator("Profitabilité", "percent", 1, "Le résultat, rapporté aux ventes."),
    "quality": Indicator("Qualité perçue", "index", 1, "100 est une qualité ordinaire."),
    "rse": Indicator("Image RSE", "percent", 1, "Elle se construit lentement."),
    "trade_margin": Indicator(
        "Marge commerciale", "euros", 1, "Les ventes, moins leur coût d’achat."
    ),
    "markup_rate": Indicator(
        "Taux de marque", "percent", 1, "La marge commerciale, sur les ventes."
    ),
    "stock_turn": Indicator("Rotation du stock", "number", 1, "Ses renouvellements par an."),
    "occupancy": Indicator("Taux d’occupation", "percent", 1, "La part vendue de votre capacité."),
    "average_price": Indicator(
        "Prix moyen", "price", 0, "Ce que vos clients ont payé, en moyenne."
    ),
    "revpar": Indicator("RevPAR", "price", 1, "La recette d’une nuit, par chambre disponible."),
    "commissions": Indicator("Commissions", "euros", 0, "Ce que gardent les intermédiaires."),
    "billable_rate": Indicator(
        "Taux d’activité", "percent", 0, "La part du temps qui est facturée."
    ),
    "receivable_days": Indicator(
        "Délai clients, en jours", "count", -1, "Les créances, en jours de ventes."
    ),
    "headcount": Indicator("Effectif", "count", 0, "L’équipe du prochain tour."),
}
# A smaller change is printed as zero, which must not come with an arrow.
_LEAST_SHOWN = {
    "euros": 50,
    "price": 0.5,
    "count": 0.5,
    "number": 0.05,
    "index": 0.005,
    "percent": 0.0005,
}


class KeyFigure(NamedTuple):
    label: str
    unit: str
    value: float | None
    change: float | None = None
    tone: str = ""
    meaning: str = ""
    spark: str = ""  # An SVG polyline's points.


def indicator_cards(
    setup: Setup, history: Sequence[Mapping[str, float]], *, up_to_level: int
) -> list[KeyFigure]:
    """The last round of `history`, against those before it."""
    cards = []
    for level in setup.economy.levels[:up_to_level]:
        for key in level.indicators:
            label, unit, better, meaning = INDICATORS[key]
            *earlier, value = [facts.get(key) for facts in history]
            before = earlier[-1] if earlier else None
            change = None if value is None or before is None else value - before
            if change and abs(change) < _LEAST_SHOWN[unit]:
                change = 0
            gain = (change or 0) * better
            tone = "good" if gain > 0 else "bad" if gain < 0 else ""
            meaning = meaning if setup.difficulty.commented else ""
            known = [each for each in (*earlier, value) if each is not None]
            cards.append(KeyFigure(label, unit, value, change, tone, meaning, _spark(known)))
    return cards


def _spark(values: Sequence[float]) -> str:
    if len(values) < 3:
        return ""
    low, span = min(values), (max(values) - min(values)) or 1
    return " ".join(
        f"{index * SPARK_WIDTH // (len(values) - 1)},{round(SPARK_HEIGHT * (1 - (v - low) / span))}"
        for index, v in enumerate(values)
    )
