"""The tableau de financement, laid out as the PCG's model is."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from arena.economy.costing.closed_round import ClosedRound
from arena.economy.costing.tables import BLANK, Analysis, Cell, Check, Row, Table, money
from arena.engine.accounting.money import Cents
from arena.engine.accounting.statements import FIGURES
from arena.engine.costing.financing import OPERATING, Financing, financing
from arena.words.costing import NATURES
from arena.words.statements import caption


def financing_table(closed: ClosedRound) -> Analysis:
    opening, closing = closed.accounts
    found = financing(opening, closing, closed.filing)
    checks = [
        Check(label, before + change, after, money(after, figure=key))
        for key, label, change in (
            ("frng", _("FRNG d’ouverture, plus sa variation"), found.frng_change),
            ("bfr", _("BFR d’ouverture, plus sa variation"), found.bfr_change),
            ("net_cash", _("Trésorerie nette d’ouverture, plus sa variation"), found.cash_change),
        )
        for before, after in [(FIGURES[key].amount(opening), FIGURES[key].amount(closing))]
    ]
    return Analysis([_formation(found), _use(found)], checks)


def _line(key: str, amount: Cents) -> tuple[str, Cell]:
    if key in NATURES:
        return str(NATURES[key]), money(amount, key)
    if key in OPERATING:
        return _("Stocks"), money(amount, *OPERATING[key])
    return caption(FIGURES[key]), money(amount, figure=key)


def _formation(found: Financing) -> Table:
    rows = []
    for title, total, amounts in (
        (_("Emplois"), _("Total des emplois"), found.uses),
        (_("Ressources"), _("Total des ressources"), found.resources),
    ):
        lines = (_line(key, amount) for key, amount in amounts.items())
        rows += [Row(title), *(Row(label, [cell]) for label, cell in lines)]
        rows.append(Row(total, [money(sum(amounts.values()))], "subtotal"))
    label = _("Variation du FRNG (ressource nette)")
    if found.frng_change < 0:
        label = _("Variation du FRNG (emploi net)")
    rows.append(Row(label, [money(found.frng_change)], "total"))
    note = _(
        "Les emprunts reçus et les remboursements ne se compensent pas. Le découvert et l’escompte "
        "figurent dans la seconde partie."
    )
    return Table("formation", _("I. Emplois et ressources"), note, [_("Montant")], rows)


def _group(title: str, total: str, amounts: Mapping[str, Cents]) -> list[Row]:
    rows = [Row(title)]
    for key, amount in amounts.items():
        label, cell = _line(key, abs(amount))
        sides = [cell if amount < 0 else BLANK, cell if amount > 0 else BLANK]
        rows.append(Row(label, [*sides, BLANK]))
    needs = -sum(each for each in amounts.values() if each < 0)
    balance = sum(amounts.values())
    return [*rows, Row(total, [money(needs), money(needs + balance), money(balance)], "subtotal")]


def _use(found: Financing) -> Table:
    def total(label: str, amount: Cents) -> Row:
        return Row(label, [BLANK, BLANK, money(amount)], "total")

    rows = [
        *_group(_("Exploitation"), _("A. Variation nette d’exploitation"), found.operating),
        *_group(
            _("Hors exploitation"), _("B. Variation nette hors exploitation"), found.non_operating
        ),
        total(_("A + B. Besoin (−) ou dégagement (+) en fonds de roulement"), -found.bfr_change),
        *_group(_("Trésorerie"), _("C. Variation nette de trésorerie"), found.cash),
        total(
            _("A + B + C. Emploi net (−) ou ressource nette (+)"),
            -found.bfr_change - found.cash_change,
        ),
    ]
    note = _(
        "Un actif qui augmente est un besoin ; une dette qui augmente, un dégagement. A + B + C "
        "est l’opposé de la variation du FRNG. Les stocks sont pris en valeur brute, et les "
        "placements comptent dans la trésorerie, comme au bilan fonctionnel."
    )
    columns = _("Besoins (1)"), _("Dégagements (2)"), _("Solde (2 − 1)")
    return Table("use", _("II. Utilisation de la variation du FRNG"), note, columns, rows)
