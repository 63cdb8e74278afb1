"""The labels of journal entries."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from arena.engine.accounting.ledger import Label
from arena.engine.inputs.parameters import Economy
from common.languages import Text

LABELS: dict[str, Text] = {
    "opening_balances": _("Bilan d’ouverture"),
    "brought_forward": _("À-nouveaux"),
    "materials": _("Matières premières"),
    "subcontracted_making": _("Fabrication sous-traitée"),
    "goods": _("Marchandises"),
    "stopgap_goods": _("Marchandises de dépannage"),
    "service_purchases": _("Achats consommés par les prestations"),
    "subcontracted_services": _("Prestations sous-traitées"),
    "supplies": _("Énergie et fournitures"),
    "markdowns": _("Soldes"),
    "stock_change": _("Variation du stock, au coût moyen pondéré"),
    "delivery_penalty": _("Pénalité de livraison incomplète"),
    "wages": _("Salaires et cotisations sociales"),
    "recruitment": _("Recrutement"),
    "severance": _("Indemnités de licenciement"),
    "overheads": _("Loyer et frais de structure"),
    "storage": _("Stockage des invendus"),
    "marketing": _("Marketing"),
    "maintenance": _("Maintenance"),
    "quality": _("Qualité"),
    "rse": _("Actions RSE"),
    "training": _("Formation"),
    "research": _("Recherche et développement"),
    "studies": _("Études"),
    "insurance_premium": _("Prime d’assurance"),
    "machines": _("Achat de machines"),
    "depreciation": _("Amortissement du matériel"),
    "new_capital": _("Augmentation de capital"),
    "capital_fees": _("Frais d’augmentation de capital"),
    "dividend_voted": _("Distribution de dividendes"),
    "dividend_paid": _("Paiement des dividendes"),
    "new_loan": _("Nouvel emprunt"),
    "covenant_fee": _("Commission pour engagement non tenu"),
    "loan_called": _("Remboursement anticipé exigé par la banque"),
    "instalments": _("Échéances des emprunts"),
    "placement": _("Placement de trésorerie"),
    "placement_withdrawn": _("Retrait du placement"),
    "placement_called": _("Retrait forcé du placement"),
    "placement_income": _("Revenus du placement"),
    "discounting": _("Remise d’effets à l’escompte"),
    "factoring": _("Affacturage"),
    "forced_factoring": _("Affacturage forcé"),
    "overdraft_interest": _("Agios sur le découvert"),
    "rescue_credit": _("Crédit de sauvetage"),
    "rescue_interest": _("Intérêts du crédit de sauvetage"),
    "rescue_repaid": _("Remboursement du crédit de sauvetage"),
    "vat": _("TVA"),
    "vat_return": _("Déclaration de TVA"),
    "corporate_tax": _("Impôt sur les sociétés"),
    "year_closing": _("Clôture de l’exercice"),
    "allocation": _("Affectation du résultat"),
    "materials.food": _("Matières premières (denrées alimentaires)"),
    "goods.food": _("Marchandises (denrées alimentaires)"),
    "service_purchases.food": _("Achats consommés par les prestations (denrées alimentaires)"),
    "materials_change": _("Variation du stock de matières, au coût moyen pondéré"),
    "materials_storage": _("Stockage des matières"),
    "sales": _("Ventes\u00a0: %(subject)s"),
    "collection": _("Encaissement\u00a0: %(subject)s"),
    "payment": _("Règlement\u00a0: %(subject)s"),
    "bills_due": _("Échéance des effets escomptés\u00a0: %(subject)s"),
    "vat_due": _("TVA devenue exigible\u00a0: %(subject)s"),
    "vat_deductible": _("TVA devenue déductible\u00a0: %(subject)s"),
    "indemnity": _("Indemnité\u00a0: %(subject)s"),
}
# A key of one of these kinds is followed by those of its product, market, channel or workshop.
_OF_A_PRODUCT = {
    "supplies": _("Énergie et fournitures\u00a0: %(subject)s"),
    "subcontracting": _("Fabrication sous-traitée\u00a0: %(subject)s"),
    "stock_change": _("Variation du stock, part variable\u00a0: %(subject)s"),
    "absorption": _("Variation du stock, part fixe\u00a0: %(subject)s"),
    "write_down": _("Dépréciation du stock\u00a0: %(subject)s"),
    "reversal": _("Reprise de la dépréciation\u00a0: %(subject)s"),
    "clearance": _("%(subject)s, ancienne version soldée"),
    "cleared_stock": _("Sortie du stock soldé\u00a0: %(subject)s"),
    "project": _("Projet de développement\u00a0: %(subject)s"),
    "upkeep": _("Suivi technique\u00a0: %(subject)s"),
}
_OF_A_MARKET = {
    "marketing": _("Marketing\u00a0: %(subject)s"),
    "office": _("Bureau commercial\u00a0: %(subject)s"),
    "entry": _("Implantation\u00a0: %(subject)s"),
    "exchange": _("Écart de change sur les créances\u00a0: %(subject)s"),
    "hedge": _("Dénouement de la vente à terme\u00a0: %(subject)s"),
}
_OF_A_CHANNEL = {"distribution": _("Animation du canal\u00a0: %(subject)s")}
_OF_A_WORKSHOP = {
    "operators": _("Opérateurs intérimaires\u00a0: %(subject)s"),
    "depreciation": _("Amortissement du matériel ajouté\u00a0: %(subject)s"),
    "lease": _("Redevances de crédit-bail\u00a0: %(subject)s"),
    "automation_upkeep": _("Entretien des automates\u00a0: %(subject)s"),
    "equipment": _("Achat de matériel\u00a0: %(subject)s"),
}
_TRANSPORT = _("Transport\u00a0: %(subject)s")


def part_names(economy: Economy) -> dict[str, str]:
    """Of its markets, its channels and its workshops."""
    return {
        key: each.name
        for parts in (economy.markets, economy.channels, economy.workshops)
        for key, each in parts.items()
    }


def _itemised_labels(economy: Economy) -> dict[str, str]:
    labels = {
        f"{kind}.{key}": words % {"subject": each.name}
        for kinds, parts in (
            (_OF_A_PRODUCT, economy.products),
            (_OF_A_MARKET, economy.markets),
            (_OF_A_CHANNEL, economy.channels),
            (_OF_A_WORKSHOP, economy.workshops),
        )
        for kind, words in kinds.items()
        for key, each in parts.items()
    }
    for place, market in economy.markets.items():
        for way, channel in economy.channels.items():
            outlet = f"{market.name}, {channel.name}"
            labels[f"transport.{place}.{way}"] = _TRANSPORT % {"subject": outlet}
            for key, product in economy.products.items():
                labels[f"sale.{key}.{place}.{way}"] = f"{product.name}, {outlet}"
    return labels


def economy_labels(economy: Economy) -> dict[str, str]:
    """The words for the keys that name a part of the scenario."""
    labels = {f"event.{key}": event.title for key, event in economy.events.items()}
    labels |= {f"customer.{n}": order.customer for n, order in enumerate(economy.special_orders)}
    for key, dilemma in economy.dilemmas.items():
        labels |= {f"offer.{key}": dilemma.title, f"sequel.{key}": dilemma.sequel.title}
    for key, segment in economy.segments.items():
        labels[f"segment.{key}"] = segment.name
        labels[f"commissions.{key}"] = _("Commissions\u00a0: %(subject)s") % {
            "subject": segment.name
        }
    return labels | (_itemised_labels(economy) if economy.markets else {})


def labels_of(rules: object) -> dict[str, Text]:
    return LABELS | getattr(rules, "labels", {})


def entry_label(label: Label, labels: Mapping[str, Text]) -> str:
    """What is no key is already words: a name, or a label that was posted in one language."""
    if isinstance(label, str):
        return str(labels.get(label, label))
    key, subject = label
    return labels[key] % {"subject": labels.get(subject, subject)}
