"""Where cash comes from, and when it runs short."""

from decimal import Decimal
from itertools import accumulate

from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import Quantities, amount, balance
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money


@tool(
    "frng-bfr",
    "FRNG et BFR",
    "Lire la trésorerie nette dans le bilan fonctionnel, et ce qui l’a fait bouger.",
    "frng_bfr",
    stable_uses=amount("Emplois stables", "2 389", known="stable_uses"),
    stable_resources=balance("Ressources stables", "4 677", known="stable_funds"),
    current_assets=amount(
        "Actif circulant",
        "5 157",
        known="operating_assets",
        help="Stocks et créances, hors trésorerie.",
    ),
    current_liabilities=amount(
        "Passif circulant",
        "2 567",
        known="operating_assets - bfr",
        help="Dettes fournisseurs, fiscales et diverses, hors découvert.",
    ),
    previous_frng=balance("FRNG du bilan précédent", known="prev_frng", optional=True),
    previous_bfr=balance("BFR du bilan précédent", known="prev_bfr", optional=True),
)
def frng_bfr(
    stable_uses: Decimal,
    stable_resources: Decimal,
    current_assets: Decimal,
    current_liabilities: Decimal,
    previous_frng: Decimal | None,
    previous_bfr: Decimal | None,
) -> Working:
    w, frng, bfr = Working(), stable_resources - stable_uses, current_assets - current_liabilities
    cash = frng - bfr
    w.step(
        "FRNG",
        "ressources stables − emplois stables",
        f"{exact.money(stable_resources)} − {exact.money(stable_uses)}",
        money(frng),
        key=True,
    )
    w.step(
        "BFR",
        "actif circulant − passif circulant",
        f"{exact.money(current_assets)} − {exact.money(current_liabilities)}",
        money(bfr),
        key=True,
    )
    w.step(
        "Trésorerie nette",
        "FRNG − BFR",
        f"{exact.money(frng)} − {exact.money(bfr)}",
        money(cash),
        key=True,
    )
    if cash < 0:
        w.say(f"Le FRNG ne couvre pas le BFR : la banque avance {money(-cash)}.", "warning")
    else:
        w.say(f"Le FRNG couvre le BFR, et il reste {money(cash)} de trésorerie.", "success")
    if frng < 0:
        w.say(
            "Le FRNG est négatif : des dettes à court terme financent des emplois durables.",
            "warning",
        )
    series = {"Ce bilan": (frng, bfr, cash)}
    if previous_frng is not None and previous_bfr is not None:
        funds, need = frng - previous_frng, bfr - previous_bfr
        w.step(
            "Variation de la trésorerie",
            "variation du FRNG − variation du BFR",
            f"{exact.money(funds)} − {exact.money(need)}",
            money(funds - need, signed=True),
            key=True,
        )
        series = {
            "Bilan précédent": (previous_frng, previous_bfr, previous_frng - previous_bfr)
        } | series
    elif (previous_frng, previous_bfr) != (None, None):
        w.say("Pour comparer deux bilans, il faut à la fois le FRNG et le BFR précédents.")
    w.draw("L’équilibre financier", "bar", ("FRNG", "BFR", "Trésorerie nette"), series)
    return w


@tool(
    "budget-de-tresorerie",
    "Budget de trésorerie",
    "Suivre le solde en banque de période en période, et voir venir le creux.",
    "cash_budget",
    opening=balance("Trésorerie de départ", "5 000", known="net_cash"),
    receipts=Quantities(
        "Encaissements",
        "10 000 ; 12 000 ; 26 000 ; 24 000",
        unit="€",
        help="Un montant par période, à la date du paiement.",
    ),
    payments=Quantities("Décaissements", "18 000 ; 16 000 ; 17 000 ; 18 000", unit="€"),
    overdraft=amount("Découvert autorisé", "4 000", known="next_overdraft_limit", default="0"),
)
def cash_budget(
    opening: Decimal, receipts: list[Decimal], payments: list[Decimal], overdraft: Decimal
) -> Working:
    if len(receipts) != len(payments):
        raise NoAnswerError(
            f"Il faut autant d’encaissements que de décaissements : vous en avez {len(receipts)} "
            f"et {len(payments)}. Écrivez 0 pour une période sans mouvement."
        )
    changes = (received - paid for received, paid in zip(receipts, payments, strict=True))
    balances = list(accumulate(changes, initial=opening))
    labels = ["Départ", *(f"Période {number}" for number in range(1, len(balances)))]
    w, lowest = Working(), min(balances)
    when, need = labels[balances.index(lowest)].lower(), max(Decimal(0), -lowest - overdraft)
    received, paid = (sum(each, Decimal(0)) for each in (receipts, payments))
    w.step(
        "Trésorerie finale",
        "trésorerie de départ + encaissements − décaissements",
        f"{exact.money(opening)} + {exact.money(received)} − {exact.money(paid)}",
        money(balances[-1]),
        key=True,
    )
    w.step("Solde le plus bas", f"le plus petit des soldes ({when})", "", money(lowest), key=True)
    w.step(
        "Financement à trouver",
        "ce qui dépasse le découvert autorisé",
        f"{exact.money(-lowest)} − {exact.money(overdraft)}" if need else "",
        money(need),
        key=True,
    )
    if need:
        w.say(
            f"Au plus bas ({when}), il manque {money(need)}, découvert autorisé compris.", "warning"
        )
    else:
        w.say("Chaque échéance peut être payée sans dépasser le découvert autorisé.", "success")
    rows = zip(labels[1:], receipts, payments, balances[1:], strict=True)
    w.table(
        "Le budget",
        ("Période", "Encaissements", "Décaissements", "Solde"),
        ([label, *map(money, amounts)] for label, *amounts in rows),
    )
    w.draw(
        "Le solde en banque",
        "line",
        labels,
        {"Solde": balances, "Limite du découvert": [-overdraft] * len(balances)},
    )
    return w
