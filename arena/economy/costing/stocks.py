"""The stock cards, and the write-down of what will not sell."""

from django.utils.translation import gettext as _

from arena.economy.costing.closed_round import ClosedRound
from arena.economy.costing.tables import (
    Analysis,
    Check,
    Row,
    Table,
    against_figure,
    against_nature,
    booked_rows,
    count,
    counted,
    money,
    per_unit,
    summed,
)
from arena.engine.accounting import accounts
from arena.engine.accounting.statements import Emphasis
from arena.engine.accounting.stock import Stock
from arena.engine.costing.stocks import impairment
from arena.engine.records import Goods
from arena.words.accounts import account_name
from common.numbers import percent


def stocks(closed: ClosedRound) -> Analysis:
    store, cards, filing = closed.plant.store, closed.plant.goods.values(), closed.filing
    held = {
        accounts.RAW_MATERIALS: store.closing.value,
        accounts.FINISHED_GOODS: sum(card.closing.value for card in cards),
        accounts.GOODS_WRITTEN_DOWN: -sum(card.write_down for card in cards),
    }
    moved = {
        "components_stock": store.closing.value - store.opening.value,
        "goods_stock": sum(card.closing.value - card.opening.value for card in cards),
        "write_down": sum(card.write_down for card in cards),
        "reversal": -sum(card.reversed for card in cards),
    }
    balances = closed.accounts[1].balances
    return Analysis(
        [_goods(closed), _write_down(closed), _components(closed)],
        [
            *(against_nature(key, amount, filing.total(key)) for key, amount in moved.items()),
            *(
                Check(f"{account} {account_name(account)}", amount, balances.get(account, 0))
                for account, amount in held.items()
            ),
            against_figure("stock_value", sum(held.values()), closed.booked("stock_value")),
        ],
    )


def _card_row(label: str, stock: Stock | Goods, emphasis: Emphasis = "") -> Row:
    cells = count(stock.units), per_unit(stock.value, stock.units, 4), money(stock.value)
    return Row(label, cells, emphasis)


def _card_columns() -> tuple[str, ...]:
    return _("Quantité"), _("Coût unitaire"), _("Montant")


def _goods(closed: ClosedRound) -> Table:
    rows = []
    for key, card in closed.plant.goods.items():
        rows += [Row(closed.names[key]), _card_row(_("Stock initial"), card.opening)]
        if card.cleared.units:
            rows.append(_card_row(_("Ancienne version soldée"), card.cleared))
        rows += [
            _card_row(_("Production"), card.made),
            _card_row(_("Ventes"), card.sold),
            _card_row(_("Stock final"), card.closing, "subtotal"),
        ]
    note = _(
        "Les produits entrent à leur coût de production, sans la sous-activité, et sortent au coût "
        "moyen pondéré. Une ancienne version sort à part, à son propre coût."
    )
    return Table("goods", _("Comptes de stock des produits finis"), note, _card_columns(), rows)


def _write_down(closed: ClosedRound) -> Table:
    cards, demand = closed.plant.goods, closed.rules.setup.by_product(closed.trace.sales.demand)
    doubts = [impairment(card, demand[key]) for key, card in cards.items()]
    rows = [
        counted(_("Unités en stock"), (card.closing.units for card in cards.values())),
        counted(_("Demande du tour"), (demand[key] for key in cards)),
        counted(_("Unités au-delà de cette demande"), (each.surplus for each in doubts)),
        counted(_("Autres unités d’une version arrêtée"), (each.obsolete for each in doubts)),
        summed(_("Coût de ces unités"), (each.cost for each in doubts)),
        summed(_("Valeur actuelle"), (each.present_value for each in doubts)),
        summed(_("Dépréciation nécessaire"), (x.write_down for x in cards.values()), "subtotal"),
        *booked_rows("write_down", {key: card.write_down for key, card in cards.items()}),
        *booked_rows("reversal", {key: -card.reversed for key, card in cards.items()}),
        summed(_("Valeur brute du stock"), (card.closing.value for card in cards.values())),
        summed(
            _("Valeur nette du stock"),
            (card.closing.value - card.write_down for card in cards.values()),
            "total",
        ),
    ]
    note = _(
        "Un stock se juge sur ses perspectives de vente (PCG, article 214-22). Ce qui dépasse un "
        "tour de demande, et tout le stock d’une version remplacée ou retirée, ne vaut plus que "
        "%(share)s de son coût. La dépréciation du tour précédent est reprise en entier."
    ) % {"share": percent(closed.rules.setup.plant.salvage, 0)}
    columns = [*(closed.names[key] for key in cards), _("Total")]
    return Table("write_down", _("Dépréciation des produits finis"), note, columns, rows)


def _components(closed: ClosedRound) -> Table:
    store = closed.plant.store
    rows = [
        _card_row(_("Stock initial"), store.opening),
        _card_row(_("Achats"), store.bought),
        *(
            _card_row(_("Sorties pour %(name)s") % {"name": closed.names[key]}, used)
            for key, used in store.used.items()
        ),
        _card_row(_("Stock final"), store.closing, "subtotal"),
    ]
    note = _("Le coût d’achat comprend le surcoût des commandes urgentes, mais pas le stockage.")
    return Table("components", _("Compte de stock des composants"), note, _card_columns(), rows)
