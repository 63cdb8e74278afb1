"""The natures under which cost accounting files entries, and what they are booked for."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.costing.filing import OFF_MARKET
from arena.engine.inputs.parameters import Economy
from arena.words.entries import part_names

NATURES = {
    "sales": gettext_lazy("Chiffre d’affaires"),
    "components": gettext_lazy("Composants consommés"),
    "supplies": gettext_lazy("Énergie et fournitures"),
    "subcontracting": gettext_lazy("Sous-traitance"),
    "operators": gettext_lazy("Personnel intérimaire"),
    "variable_change": gettext_lazy("Variation du stock, part variable"),
    "fixed_change": gettext_lazy("Variation du stock, part fixe"),
    "transport": gettext_lazy("Transports sur ventes"),
    "pay": gettext_lazy("Salaires et cotisations sociales"),
    "overheads": gettext_lazy("Loyer et frais de structure"),
    "depreciation": gettext_lazy("Dotations aux amortissements"),
    "lease": gettext_lazy("Redevances de crédit-bail"),
    "automation": gettext_lazy("Entretien des automates"),
    "maintenance": gettext_lazy("Maintenance"),
    "marketing": gettext_lazy("Marketing"),
    "offices": gettext_lazy("Bureaux commerciaux et implantation"),
    "channels": gettext_lazy("Animation des canaux"),
    "storage": gettext_lazy("Stockage des invendus"),
    "development": gettext_lazy("Développement et suivi technique"),
    "general": gettext_lazy("Qualité, RSE et autres frais généraux"),
    "write_down": gettext_lazy("Dotations aux dépréciations des stocks"),
    "reversal": gettext_lazy("Reprises sur dépréciations"),
    "exchange": gettext_lazy("Pertes et gains de change"),
    "incidents": gettext_lazy("Sinistres, pénalités et frais non récurrents"),
    "other_income": gettext_lazy("Autres produits"),
    "disposals": gettext_lazy("Cessions d’immobilisations"),
    "dividends": gettext_lazy("Distributions mises en paiement"),
    "acquisitions": gettext_lazy("Acquisitions d’immobilisations"),
    "capital_reduced": gettext_lazy("Réduction des capitaux propres"),
    "repaid": gettext_lazy("Remboursements de dettes financières"),
    "capital_raised": gettext_lazy("Augmentation des capitaux propres"),
    "borrowed": gettext_lazy("Augmentation des dettes financières"),
    "components_stock": gettext_lazy("Variation du stock de composants"),
    "goods_stock": gettext_lazy("Variation du stock à vendre"),
    "receivables": gettext_lazy("Créances clients"),
    "other_receivables": gettext_lazy("Autres créances d’exploitation"),
    "payables": gettext_lazy("Dettes fournisseurs"),
    "other_payables": gettext_lazy("Autres dettes d’exploitation"),
    "other_creditors": gettext_lazy("Autres créditeurs (impôt sur les bénéfices)"),
}


def subject_names(economy: Economy) -> dict[str, str]:
    products = {key: product.name for key, product in economy.products.items()}
    return products | part_names(economy) | {OFF_MARKET: _("Ventes hors marché")}
