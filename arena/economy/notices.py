"""What the engine had to do differently from a decision, in words."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from common.numbers import quantity


class Wording(NamedTuple):
    tone: str
    unit: str
    happened: str
    foreseen: str = ""  # Empty if a forecast does not mention it.


class Remark(NamedTuple):
    tone: str
    text: str


WORDINGS = {
    "order_short": Wording(
        "warning",
        "count",
        "Commande spéciale incomplète (il en a manqué {}) : vous avez payé une pénalité.",
        "Commande spéciale incomplète (il en manquerait {}) : vous paieriez une pénalité.",
    ),
    "capacity_reached": Wording(
        "warning",
        "count",
        "L’atelier n’a pu lancer que {} unités : votre plan dépassait sa capacité.",
        "L’atelier ne pourra lancer que {} unités : votre plan dépasse sa capacité.",
    ),
    "shelves_full": Wording(
        "warning",
        "count",
        "Une commande a été ramenée à {} articles : vous ne pouviez pas tout réceptionner.",
        "Une commande sera ramenée à {} articles : vous ne pouvez pas tout réceptionner.",
    ),
    "order_raised": Wording(
        "warning",
        "count",
        "Une commande a été portée à {} articles, pour le minimum de votre fournisseur.",
        "Une commande sera portée à {} articles, pour le minimum de votre fournisseur.",
    ),
    "dismissals_reduced": Wording(
        "warning",
        "count",
        "Les licenciements ont été ramenés à {}, soit tout votre effectif.",
        "Les licenciements seront ramenés à {}, soit tout votre effectif.",
    ),
    "spending_cut": Wording(
        "error",
        "euros",
        "Votre plan dépassait de {} ce que la banque finance : elle a réduit vos dépenses.",
    ),
    "insurance_paid": Wording("success", "euros", "Votre assurance vous a versé {}."),
    "investment_refused": Wording(
        "warning",
        "count",
        "L’achat de machines a été refusé : le crédit de sauvetage restait à rembourser.",
        "L’achat de machines sera refusé : le crédit de sauvetage reste à rembourser.",
    ),
    "dividend_reduced": Wording(
        "warning",
        "euros",
        "Les dividendes ont été ramenés à {}, ce que vous pouviez distribuer.",
        "Les dividendes seront ramenés à {}, ce que vous pouvez distribuer.",
    ),
    "loan_reduced": Wording(
        "warning", "euros", "La banque n’a prêté que {}.", "La banque ne prêtera que {}."
    ),
    "placement_reduced": Wording(
        "warning",
        "euros",
        "Vous n’avez pu placer que {}, faute de trésorerie.",
        "Vous ne pourrez placer que {}, faute de trésorerie.",
    ),
    "factoring_reduced": Wording(
        "info",
        "euros",
        "Vous n’aviez que {} de factures à céder à l’affacturage.",
        "Vous n’auriez que {} de factures à céder à l’affacturage.",
    ),
    "discounting_reduced": Wording(
        "info",
        "euros",
        "Vous n’aviez que {} de factures à escompter.",
        "Vous n’auriez que {} de factures à escompter.",
    ),
    "placement_called": Wording(
        "warning",
        "euros",
        "La banque a repris {} sur votre placement pour combler le découvert.",
        "La banque reprendrait {} sur votre placement pour combler le découvert.",
    ),
    "forced_factoring": Wording(
        "error",
        "euros",
        "Découvert dépassé : la banque a cédé d’office {} de vos factures, à prix fort.",
        "Découvert dépassé : la banque céderait d’office {} de vos factures, à prix fort.",
    ),
    "rescue_credit": Wording(
        "error",
        "euros",
        "Découvert dépassé : la banque vous impose un crédit de sauvetage coûteux de {}. "
        "Ni investissement ni dividende avant de l’avoir remboursé. La partie continue.",
        "Découvert dépassé : la banque vous imposerait un crédit de sauvetage coûteux de {}.",
    ),
    "rescue_repaid": Wording("success", "euros", "Vous avez remboursé {} du crédit de sauvetage."),
    "resignations": Wording(
        "warning",
        "count",
        "Le moral est bas. Démissions : {}.",
        "Le moral serait bas. Démissions à prévoir : {}.",
    ),
}


def remarks(notices: Iterable[Sequence[Any]], *, foreseen: bool = False) -> list[Remark]:
    return [
        Remark(wording.tone, sentence.format(quantity(value, wording.unit)))
        for key, value in notices
        for wording in [WORDINGS[key]]
        if (sentence := wording.foreseen if foreseen else wording.happened)
    ]
