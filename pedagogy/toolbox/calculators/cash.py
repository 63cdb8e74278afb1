"""Where cash comes from, and when it runs short."""

from decimal import Decimal
from itertools import accumulate

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import Quantities, amount, balance
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money


@tool(
    "frng-bfr",
    gettext_lazy("FRNG et BFR"),
    gettext_lazy("Lire la trésorerie nette dans le bilan fonctionnel, et ce qui l’a fait bouger."),
    "frng_bfr",
    stable_uses=amount(gettext_lazy("Emplois stables"), "2 389", known="stable_uses"),
    stable_resources=balance(gettext_lazy("Ressources stables"), "4 677", known="stable_funds"),
    current_assets=amount(
        gettext_lazy("Actif circulant"),
        "5 157",
        known="operating_assets",
        help=gettext_lazy("Stocks et créances, hors trésorerie."),
    ),
    current_liabilities=amount(
        gettext_lazy("Passif circulant"),
        "2 567",
        known="operating_assets - bfr",
        help=gettext_lazy("Dettes fournisseurs, fiscales et diverses, hors découvert."),
    ),
    previous_frng=balance(
        gettext_lazy("FRNG du bilan précédent"), known="prev_frng", optional=True
    ),
    previous_bfr=balance(gettext_lazy("BFR du bilan précédent"), known="prev_bfr", optional=True),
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
        _("FRNG"),
        _("ressources stables − emplois stables"),
        f"{exact.money(stable_resources)} − {exact.money(stable_uses)}",
        money(frng),
        key=True,
    )
    w.step(
        _("BFR"),
        _("actif circulant − passif circulant"),
        f"{exact.money(current_assets)} − {exact.money(current_liabilities)}",
        money(bfr),
        key=True,
    )
    w.step(
        _("Trésorerie nette"),
        _("FRNG − BFR"),
        f"{exact.money(frng)} − {exact.money(bfr)}",
        money(cash),
        key=True,
    )
    if cash < 0:
        w.say(
            _("Le FRNG ne couvre pas le BFR : la banque avance %(cash)s.") % {"cash": money(-cash)},
            "warning",
        )
    else:
        w.say(
            _("Le FRNG couvre le BFR, et il reste %(cash)s de trésorerie.") % {"cash": money(cash)},
            "success",
        )
    if frng < 0:
        w.say(
            _("Le FRNG est négatif : des dettes à court terme financent des emplois durables."),
            "warning",
        )
    series = {_("Ce bilan"): (frng, bfr, cash)}
    if previous_frng is not None and previous_bfr is not None:
        funds, need = frng - previous_frng, bfr - previous_bfr
        w.step(
            _("Variation de la trésorerie"),
            _("variation du FRNG − variation du BFR"),
            f"{exact.money(funds)} − {exact.money(need)}",
            money(funds - need, signed=True),
            key=True,
        )
        series = {
            _("Bilan précédent"): (previous_frng, previous_bfr, previous_frng - previous_bfr)
        } | series
    elif (previous_frng, previous_bfr) != (None, None):
        w.say(_("Pour comparer deux bilans, il faut à la fois le FRNG et le BFR précédents."))
    w.illustrated = 2
    w.draw(_("L’équilibre financier"), "bar", (_("FRNG"), _("BFR"), _("Trésorerie nette")), series)
    return w


@tool(
    "budget-de-tresorerie",
    gettext_lazy("Budget de trésorerie"),
    gettext_lazy("Suivre le solde en banque de période en période, et voir venir le creux."),
    "cash_budget",
    opening=balance(gettext_lazy("Trésorerie de départ"), "5 000", known="net_cash"),
    receipts=Quantities(
        gettext_lazy("Encaissements"),
        "10 000 ; 12 000 ; 26 000 ; 24 000",
        unit="€",
        help=gettext_lazy("Un montant par période, à la date du paiement."),
    ),
    payments=Quantities(
        gettext_lazy("Décaissements"), "18 000 ; 16 000 ; 17 000 ; 18 000", unit="€"
    ),
    overdraft=amount(
        gettext_lazy("Découvert autorisé"), "4 000", known="next_overdraft_limit", default="0"
    ),
)
def cash_budget(
    opening: Decimal, receipts: list[Decimal], payments: list[Decimal], overdraft: Decimal
) -> Working:
    if len(receipts) != len(payments):
        raise NoAnswerError(
            _(
                "Il faut autant d’encaissements que de décaissements : vous en avez %(receipts)s "
                "et %(payments)s. Écrivez 0 pour une période sans mouvement."
            )
            % {"receipts": len(receipts), "payments": len(payments)}
        )
    changes = (received - paid for received, paid in zip(receipts, payments, strict=True))
    balances = list(accumulate(changes, initial=opening))
    labels = [
        _("Départ"),
        *(_("Période %(number)s") % {"number": number} for number in range(1, len(balances))),
    ]
    w, lowest = Working(), min(balances)
    when, need = labels[balances.index(lowest)].lower(), max(Decimal(0), -lowest - overdraft)
    received, paid = (sum(each, Decimal(0)) for each in (receipts, payments))
    w.step(
        _("Trésorerie finale"),
        _("trésorerie de départ + encaissements − décaissements"),
        f"{exact.money(opening)} + {exact.money(received)} − {exact.money(paid)}",
        money(balances[-1]),
        key=True,
    )
    w.step(
        _("Solde le plus bas"),
        _("le plus petit des soldes (%(when)s)") % {"when": when},
        "",
        money(lowest),
        key=True,
    )
    w.step(
        _("Financement à trouver"),
        _("ce qui dépasse le découvert autorisé"),
        f"{exact.money(-lowest)} − {exact.money(overdraft)}" if need else "",
        money(need),
        key=True,
    )
    if need:
        w.say(
            _("Au plus bas (%(when)s), il manque %(need)s, découvert autorisé compris.")
            % {"when": when, "need": money(need)},
            "warning",
        )
    else:
        w.say(_("Chaque échéance peut être payée sans dépasser le découvert autorisé."), "success")
    rows = zip(labels[1:], receipts, payments, balances[1:], strict=True)
    w.table(
        _("Le budget"),
        (_("Période"), _("Encaissements"), _("Décaissements"), _("Solde")),
        ([label, *map(money, amounts)] for label, *amounts in rows),
    )
    w.illustrated = 1
    w.draw(
        _("Le solde en banque"),
        "line",
        labels,
        {_("Solde"): balances, _("Limite du découvert"): [-overdraft] * len(balances)},
    )
    return w
