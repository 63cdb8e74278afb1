"""The names of an exercise's lines. A line of a statement keeps the statement's name."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from arena.engine.accounting.statements import FIGURES
from arena.words.statements import caption
from common.languages import Text

_LABELS: Mapping[str, Text] = {
    # What is given.
    "sales": _("Ventes"),
    "purchases": _("Achats consommés"),
    "services": _("Loyer, publicité, services"),
    "staff": _("Salaires et cotisations"),
    "wear": _("Amortissements"),
    "interest": _("Intérêts"),
    "levies": _("Impôts"),
    "loans_repaid": _("Emprunt remboursé"),
    "variable_costs": _("Charges variables"),
    "fixed_costs": _("Charges fixes"),
    "units_sold": _("Quantité vendue"),
    "fixed_assets": _("Immobilisations nettes"),
    "taxable_purchases": _("Achats et services taxables"),
    "vat_on_sales": _("TVA exigible sur les ventes"),
    "vat_on_purchases": _("TVA sur les achats et services"),
    "vat_on_assets": _("TVA sur les immobilisations"),
    "sales_vat_rate": _("Taux de TVA sur vos ventes"),
    "purchase_vat_rate": _("Taux normal, sur vos achats"),
    # What is sorted. A star marks a charge that is only supposed.
    "raw_materials": _("Matières premières"),
    "subcontracting": _("Sous-traitance"),
    "supplies": _("Fournitures consommées"),
    "rent": _("Loyer"),
    "maintenance": _("Budget d’entretien"),
    "insurance": _("Assurance"),
    "training": _("Budget de formation"),
    "advertising": _("Budget de publicité"),
    "packaging": _("Emballages*"),
    "deliveries": _("Transport sur ventes*"),
    "card_fees": _("Commissions de paiement*"),
    "royalties": _("Redevance sur ventes*"),
    "software": _("Abonnement logiciel*"),
    "security": _("Gardiennage*"),
    "accountant": _("Forfait comptable*"),
    "van_lease": _("Location d’un véhicule*"),
    "fixed": _("Fixe"),
    "variable": _("Variable"),
    "assets": _("Actif"),
    "liabilities": _("Passif"),
    # What is asked.
    "fixed_total": _("Total fixe"),
    "variable_total": _("Total variable"),
    "total_income": _("Total des produits"),
    "total_charges": _("Total des charges"),
    "sales_and_output": _("Produits de l’activité"),
    "intermediate_consumption": _("Consommations intermédiaires"),
    "staff_share": _("Part du personnel"),
    "lenders_share": _("Part des prêteurs"),
    "state_share": _("Part de l’État"),
    "kept": _("Reste à l’entreprise et à ses associés"),
    "kept_share": _("Part de l’entreprise et de ses associés"),
    "margin_rate": _("Taux de marge sur coût variable"),
    "break_even": _("Seuil de rentabilité, en euros"),
    "break_even_units": _("Seuil de rentabilité, en quantité"),
    "safety_margin": _("Marge de sécurité"),
    "full_cost": _("Coût complet des ventes"),
    "unit_full_cost": _("Coût complet unitaire"),
    "unit_result": _("Résultat unitaire"),
    "revenue_variance": _("Écart total"),
    "volume_variance": _("Écart sur volume"),
    "price_variance": _("Écart sur prix"),
    "result_before_tax": _("Résultat avant impôt"),
    "total_costs": _("Charges totales"),
    "net_value_before": _("Valeur nette des immobilisations, sans ce matériel"),
    "yearly_depreciation": _("Annuité de ce matériel, pour une année entière"),
    "all_depreciation": _("Amortissements cumulés, ce matériel compris"),
    "net_value": _("Valeur nette des immobilisations, ce matériel compris"),
    "value_after_three_years": _("Valeur nette de ce matériel après trois ans de service"),
    "vat_collected": _("TVA collectée"),
    "vat_deductible": _("TVA déductible"),
    "vat_due": _("TVA à décaisser (négative si c’est un crédit)"),
    "first_error": _("Première ligne fausse"),
    "right_amount": _("Bon montant de cette ligne"),
}


def label(key: str) -> str:
    return str(_LABELS[key]) if key in _LABELS else caption(FIGURES[key])
