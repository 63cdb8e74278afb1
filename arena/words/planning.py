"""The captions of a cash budget and of a financing plan."""

from django.utils.translation import gettext_lazy as _

CASH_LINES = {
    "receivables_collected": _("Créances clients du bilan"),
    "sales_collected": _("Ventes du tour"),
    "funds_raised": _("Emprunts et capital"),
    "other_receipts": _("Autres encaissements"),
    "receipts": _("Total des encaissements"),
    "payables_paid": _("Dettes fournisseurs du bilan"),
    "purchases_paid": _("Achats du tour"),
    "expenses_paid": _("Charges externes"),
    "staff_paid": _("Charges de personnel"),
    "vat_paid": _("TVA décaissée"),
    "tax_paid": _("Impôt sur les bénéfices"),
    "investments_paid": _("Investissements"),
    "instalments_paid": _("Échéances des emprunts"),
    "dividends_paid": _("Dividendes versés"),
    "other_payments": _("Autres décaissements"),
    "payments": _("Total des décaissements"),
    "opening_bank": _("Solde initial"),
    "closing_bank": _("Solde final"),
    "bank_steps_in": _("Agios et intervention de la banque"),
    "final_bank": _("Solde en banque à la clôture"),
}
PLAN_LINES = {
    "caf": _("Capacité d’autofinancement"),
    "new_capital": _("Augmentation de capital"),
    "new_loans": _("Nouveaux emprunts"),
    "bfr_fall": _("Diminution du BFR"),
    "investments": _("Investissements"),
    "bfr_rise": _("Augmentation du BFR"),
    "repayments": _("Remboursements d’emprunts"),
    "dividends": _("Dividendes versés"),
}
