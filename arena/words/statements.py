"""The captions of the statements, and the notes that help to read them."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from arena.engine.accounting.accounts import FINISHED_GOODS, SALES, TEMPORARY_STAFF
from arena.engine.accounting.statements import Accounts, Figure, Section, Statement

_STATEMENTS = {
    "resultat": _("Compte de résultat"),
    "bilan": _("Bilan"),
    "tresorerie": _("Flux de trésorerie"),
    "differentiel": _("Résultat différentiel"),
    "sig": _("SIG et CAF"),
    "fonctionnel": _("Bilan fonctionnel"),
}
_SECTIONS = {
    "income": _("Produits d’exploitation"),
    "charges": _("Charges d’exploitation"),
    "results": _("Résultats"),
    "assets": _("Actif"),
    "liabilities": _("Passif"),
    "activity": _("Activité"),
    "investment_and_financing": _("Investissement et financement"),
    "intermediate_balances": _("Soldes intermédiaires de gestion"),
    "caf_from_ebe": _("CAF à partir de l’EBE"),
    "caf_from_result": _("CAF à partir du résultat net"),
    "frng": _("Fonds de roulement"),
    "bfr": _("Besoin en fonds de roulement"),
    "cash": _("Trésorerie"),
}
_FIGURES = {
    "revenue": _("Chiffre d’affaires"),
    "stored_output": _("Production stockée"),
    "goods_sold": _("Ventes de marchandises"),
    "goods_cost": _("Coût d’achat des marchandises vendues"),
    "trade_margin": _("Marge commerciale"),
    "commissions": _("Commissions sur ventes"),
    "staff_costs": _("Charges de personnel"),
    "depreciation": _("Dotations aux amortissements"),
    "write_downs": _("Dotations aux dépréciations des stocks"),
    "reversals": _("Reprises sur dépréciations"),
    "write_down_funds": _("Dépréciations des stocks"),
    "materials_change": _("Variation des stocks de matières premières"),
    "temporary_staff": _("Personnel intérimaire"),
    "transport_costs": _("Transports sur ventes"),
    "operating_result": _("Résultat d’exploitation"),
    "financial_result": _("Résultat financier"),
    "current_result": _("Résultat courant avant impôts"),
    "exceptional_result": _("Résultat exceptionnel"),
    "income_tax": _("Impôt sur les bénéfices"),
    "net_income": _("Résultat net"),
    "ebe": _("Excédent brut d’exploitation (EBE)"),
    "caf": _("Capacité d’autofinancement (CAF)"),
    "variable_costs": _("Charges variables des ventes"),
    "contribution": _("Marge sur coût variable"),
    "fixed_costs": _("Charges fixes d’exploitation"),
    "stock_value": _("Stocks"),
    "receivables": _("Créances clients"),
    "total_assets": _("Total de l’actif"),
    "equity": _("Capitaux propres"),
    "debt": _("Emprunts"),
    "payables": _("Dettes fournisseurs"),
    "frng": _("Fonds de roulement net global (FRNG)"),
    "bfr": _("Besoin en fonds de roulement (BFR)"),
    "net_cash": _("Trésorerie nette"),
    "cash_change": _("Variation de la trésorerie nette"),
    "other_operating": _("Autres produits, nets des autres charges"),
    "disposal_proceeds": _("Produits des cessions d’immobilisations"),
    "disposed_assets": _("Valeur comptable des immobilisations cédées"),
    "taxes": _("Impôts, taxes et versements assimilés"),
    "financial_income": _("Produits financiers"),
    "financial_charges": _("Charges financières"),
    "other_income": _("Autres produits"),
    "operating_income": _("Total des produits d’exploitation"),
    "artists_fees": _("Cachets des artistes"),
    "goods_bought": _("Achats de marchandises"),
    "goods_change": _("Variation des stocks de marchandises"),
    "materials": _("Achats de matières premières"),
    "other_purchases": _("Énergie, fournitures et sous-traitance"),
    "marketing_costs": _("Publicité (marketing)"),
    "external_costs": _("Autres charges externes"),
    "wages": _("Salaires"),
    "social_charges": _("Cotisations sociales"),
    "other_costs": _("Autres charges"),
    "operating_charges": _("Total des charges d’exploitation"),
    "sold_output": _("Production vendue"),
    "output": _("Production de l’exercice"),
    "consumption": _("Consommations en provenance de tiers"),
    "value_added": _("Valeur ajoutée"),
    "subsidies": _("Subventions d’exploitation"),
    "gross_assets": _("Immobilisations brutes"),
    "accumulated_depreciation": _("Amortissements cumulés"),
    "fixed_assets": _("Actif immobilisé net"),
    "vat_credit": _("Autres créances (crédit de TVA)"),
    "placements": _("Valeurs mobilières de placement"),
    "cash": _("Disponibilités"),
    "current_assets": _("Actif circulant"),
    "capital": _("Capital"),
    "share_premium": _("Primes d’émission"),
    "reserves": _("Réserve légale"),
    "retained_earnings": _("Report à nouveau"),
    "year_result": _("Résultat de l’exercice"),
    "bank_credit": _("Concours bancaires (découvert, escompte)"),
    "tax_debts": _("Dettes fiscales et sociales"),
    "total_debts": _("Total des dettes"),
    "total_liabilities": _("Total du passif"),
    "own_funds": _("Capitaux propres"),
    "depreciation_funds": _("Amortissements cumulés"),
    "financial_debts": _("Dettes financières, hors concours bancaires"),
    "stable_funds": _("Ressources stables"),
    "stable_uses": _("Emplois stables (immobilisations brutes)"),
    "operating_assets": _("Actif circulant d’exploitation"),
    "operating_debts": _("Dettes d’exploitation"),
    "bfre": _("BFR d’exploitation (BFRE)"),
    "other_debts": _("Dettes hors exploitation (impôt sur les bénéfices)"),
    "bfrhe": _("BFR hors exploitation (BFRHE)"),
    "cash_assets": _("Trésorerie active (disponibilités, placements)"),
    "cash_debts": _("Trésorerie passive (découvert, escompte)"),
    "caf_flow": _("Capacité d’autofinancement"),
    "stock_flow": _("Variation des stocks"),
    "receivables_flow": _("Variation des créances clients"),
    "payables_flow": _("Variation des dettes fournisseurs"),
    "tax_flow": _("Variation des autres créances et dettes"),
    "operating_flow": _("Flux de trésorerie de l’activité"),
    "investment_flow": _("Flux d’investissement"),
    "debt_flow": _("Emprunts reçus, moins les remboursements"),
    "capital_flow": _("Augmentation de capital"),
    "dividend_flow": _("Dividendes versés"),
    "financing_flow": _("Flux de financement"),
    "closing_cash": _("Trésorerie nette en fin de période"),
}
_NOTES = {
    "resultat": _(
        "Quand le scénario en prévoit un, l’impôt est calculé à chaque tour sur le bénéfice "
        "cumulé de l’exercice, moins les déficits antérieurs\u00a0: un tour en perte peut donc en "
        "reprendre une partie."
    ),
    "bilan": _(
        "Le résultat de l’exercice cumule les tours depuis le début de l’année. Il est "
        "affecté au premier jour de l’année suivante."
    ),
    "tresorerie": _(
        "Un montant positif apporte de la trésorerie\u00a0; un montant négatif en consomme."
    ),
    "differentiel": _(
        "Les charges fixes sont toutes les charges d’exploitation qui ne suivent pas le "
        "volume, marketing et amortissements compris, nettes des autres produits "
        "d’exploitation. Les intérêts et l’impôt n’en font pas partie."
    ),
    "sig": _(
        "Les charges sont en positif et se retranchent. La CAF se calcule de deux façons\u00a0: en"
        " retirant de l’EBE ce qui reste à décaisser, ou en ajoutant au résultat net les "
        "dotations, qui ne sont pas décaissées. Une cession d’immobilisation n’y entre pas\u00a0: "
        "on ajoute sa valeur comptable et on retire son prix."
    ),
    "fonctionnel": _(
        "FRNG − BFR = trésorerie nette. Les immobilisations sont prises en valeur brute et "
        "les amortissements comptent parmi les ressources stables. Les effets escomptés "
        "restent dans les créances jusqu’à leur échéance."
    ),
}
_MAKERS_NOTE = _(
    "Ce qui reste à vendre est évalué à son seul coût variable\u00a0: c’est une "
    "simplification, qui donne le même résultat que le compte de résultat différentiel."
)
_FULL_COST_NOTE = _(
    "Ce qui reste à vendre est évalué à son coût de production\u00a0: ses charges variables, et "
    "les charges fixes des ateliers en activité normale. La sous-activité reste une charge."
)


def caption(part: Statement | Section | Figure) -> str:
    captions = {Statement: _STATEMENTS, Section: _SECTIONS, Figure: _FIGURES}[type(part)]
    return part.key and str(captions[part.key])


def reading_note(statement: Statement, periods: Iterable[Accounts]) -> str:
    periods = list(periods)
    has_workshops = any(TEMPORARY_STAFF in each.movements for each in periods)
    is_maker = any(SALES in each.movements or FINISHED_GOODS in each.balances for each in periods)
    note = _NOTES[statement.key]
    valuation = _FULL_COST_NOTE if has_workshops else _MAKERS_NOTE
    return f"{valuation} {note}" if is_maker and statement.key == "resultat" else str(note)
