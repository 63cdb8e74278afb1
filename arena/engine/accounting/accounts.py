"""The accounts of the Plan comptable général that the engine posts to."""

NAMES: dict[str, str] = {}


def _account(number: str, name: str) -> str:
    NAMES[number] = name
    return number


def account_name(number: str) -> str:
    """A scenario from another package may post to an account that is not listed here."""
    return NAMES.get(number, f"Compte {number}")


CAPITAL = _account("101", "Capital")
LEGAL_RESERVE = _account("1061", "Réserve légale")
RETAINED_EARNINGS = _account("110", "Report à nouveau (solde créditeur)")
RETAINED_LOSSES = _account("119", "Report à nouveau (solde débiteur)")
YEAR_PROFIT = _account("120", "Résultat de l’exercice (bénéfice)")
YEAR_LOSS = _account("129", "Résultat de l’exercice (perte)")
BANK_LOANS = _account("164", "Emprunts auprès des établissements de crédit")
RESCUE_CREDIT = _account("1681", "Autres emprunts (crédit de sauvetage)")

EQUIPMENT = _account("2154", "Matériels industriels")
ACCUMULATED_DEPRECIATION = _account("28154", "Amortissements des matériels industriels")
FITTINGS = _account("2181", "Installations générales, agencements, aménagements divers")
FITTINGS_DEPRECIATION = _account("28181", "Amortissements des installations et agencements")
FINISHED_GOODS = _account("355", "Stocks de produits finis")
GOODS = _account("37", "Stocks de marchandises")

SUPPLIERS = _account("401", "Fournisseurs")
CUSTOMERS = _account("411", "Clients")
TAX_PAYABLE = _account("444", "État, impôts sur les bénéfices")
VAT_PAYABLE = _account("44551", "TVA à décaisser")
VAT_ON_ASSETS = _account("44562", "TVA déductible sur immobilisations")
VAT_TO_DEDUCT = _account("44564", "TVA déductible en attente de paiement")
VAT_ON_PURCHASES = _account("44566", "TVA déductible sur autres biens et services")
VAT_CREDIT = _account("44567", "Crédit de TVA à reporter")
VAT_COLLECTED = _account("44571", "TVA collectée")
VAT_TO_COLLECT = _account("44574", "TVA collectée en attente d’encaissement")
DIVIDENDS_PAYABLE = _account("457", "Associés, dividendes à payer")

PLACEMENTS = _account("508", "Autres valeurs mobilières de placement")
BANK = _account("512", "Banques")
DISCOUNTED_BILLS = _account("519", "Concours bancaires courants (effets escomptés)")

MATERIALS = _account("601", "Achats stockés de matières premières")
GOODS_CHANGE = _account("6037", "Variation des stocks de marchandises")
SUBCONTRACTING = _account("604", "Achats d’études et prestations de services")
ARTISTS_FEES = _account("6042", "Achats de prestations artistiques (cachets)")
SUPPLIES = _account("606", "Achats non stockés de matières et fournitures")
GOODS_BOUGHT = _account("607", "Achats de marchandises")
QUALITY_CONTROL = _account("611", "Sous-traitance générale (qualité)")
OVERHEADS = _account("613", "Locations (locaux et frais de structure)")
MAINTENANCE = _account("615", "Entretien et réparations")
INSURANCE = _account("616", "Primes d’assurance")
RESEARCH = _account("617", "Études et recherches")
TRAINING = _account("618", "Divers (formation)")
COMMISSIONS = _account("6222", "Commissions et courtages sur ventes")
FACTORING_FEES = _account("6225", "Rémunérations d’affacturage")
CONSULTANTS = _account("6226", "Honoraires (études)")
ADVERTISING = _account("623", "Publicité, publications, relations publiques")
BANK_SERVICES = _account("627", "Services bancaires et assimilés")
RSE_ACTIONS = _account("6281", "Concours divers (actions RSE)")
RECRUITMENT = _account("6284", "Frais de recrutement de personnel")
WAGES = _account("6411", "Salaires, appointements")
SEVERANCE = _account("6414", "Indemnités et avantages divers (licenciements)")
SOCIAL_CHARGES = _account("645", "Cotisations de sécurité sociale et de prévoyance")
DISPOSED_ASSETS = _account(
    "657", "Valeurs comptables des immobilisations incorporelles et corporelles cédées"
)
CONTRACT_PENALTIES = _account("6581", "Pénalités sur marchés")
OTHER_CHARGES = _account("658", "Pénalités et autres charges")
LOAN_INTEREST = _account("6611", "Intérêts des emprunts et dettes")
BANK_INTEREST = _account("6616", "Intérêts bancaires (découvert, escompte)")
_account("668", "Autres charges financières (affacturage)")  # In rounds of engine version 1.
DEPRECIATION = _account("6811", "Dotations aux amortissements sur immobilisations")
INCOME_TAX = _account("695", "Impôts sur les bénéfices")

SALES = _account("701", "Ventes de produits finis")
SERVICES_SOLD = _account("706", "Prestations de services")
GOODS_SOLD = _account("707", "Ventes de marchandises")
STOCK_CHANGE = _account("7135", "Variation des stocks de produits")
DISPOSAL_PROCEEDS = _account(
    "757", "Produits des cessions d’immobilisations incorporelles et corporelles"
)
OTHER_INCOME = _account("758", "Indemnités et autres produits")
INSURANCE_PAYOUTS = _account("7587", "Indemnités d’assurance")
PLACEMENT_INCOME = _account("764", "Revenus des valeurs mobilières de placement")

# Prefixes, for sums over several accounts.
INCOME_AND_CHARGES = ("6", "7")
EQUITY = ("10", "11", "12", *INCOME_AND_CHARGES)
