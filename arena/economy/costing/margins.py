"""The same sales, cut by product, by market and by channel."""

from django.utils.translation import gettext as _

from arena.economy.costing.closed_round import ClosedRound
from arena.economy.costing.tables import (
    BLANK,
    Analysis,
    Cell,
    Row,
    Table,
    against_figure,
    booked_rows,
    count,
    counted,
    money,
    per_unit,
    summed,
)
from arena.engine.costing.filing import OFF_MARKET
from arena.engine.costing.margins import (
    SPECIFIC,
    Axis,
    Margin,
    Sale,
    common_natures,
    contribution_by_hour,
    margins_by,
    operating_result,
    sales_of,
)
from arena.words.costing import NATURES
from common.numbers import percent


def margins(closed: ClosedRound) -> Analysis:
    economy, filing = closed.economy, closed.filing
    sales = sales_of(closed.plant, closed.trace.invoices)
    axes: list[tuple[Axis, list[str], str, str, str]] = [
        (
            "product",
            list(economy.products),
            _("Par produit"),
            _("Résultat d’exploitation, par les produits"),
            _(
                "Les charges fixes spécifiques disparaîtraient avec le produit ; les charges "
                "communes resteraient. Quand un atelier est saturé, servez d’abord le produit qui "
                "y gagne le plus par heure."
            ),
        ),
        (
            "market",
            list(economy.markets),
            _("Par marché"),
            _("Résultat d’exploitation, par les marchés"),
            _("Hors marché, on vend les commandes spéciales, les lots et les stocks soldés."),
        ),
        (
            "channel",
            list(economy.channels),
            _("Par canal"),
            _("Résultat d’exploitation, par les canaux"),
            _("Le chiffre d’affaires est net de la marge que gardent les distributeurs."),
        ),
    ]
    tables, checks = (
        [],
        [
            against_figure(key, sum(getattr(sale, key) for sale in sales), closed.booked(key))
            for key in ("revenue", "contribution")
        ],
    )
    for axis, keys, title, checked, note in axes:
        parts = margins_by(axis, keys, sales, filing)
        result = operating_result(axis, parts.values(), filing)
        columns = [*(closed.names[key] for key in parts), _("Total")]
        tables.append(Table(axis, title, note, columns, _rows(closed, axis, parts, result)))
        booked = closed.booked("operating_result")
        checks.append(against_figure("operating_result", result, booked, checked))
    return Analysis([*tables, _lines(closed, sales)], checks)


def line_name(closed: ClosedRound, *subjects: str) -> str:
    return " · ".join(closed.names[key] for key in dict.fromkeys(subjects))


def _rate(contribution: int, revenue: int) -> Cell:
    return Cell(percent(contribution / revenue)) if revenue else BLANK


def _rows(closed: ClosedRound, axis: Axis, parts: dict[str, Margin], result: int) -> list[Row]:
    each, common, blanks = parts.values(), common_natures(axis), [BLANK] * len(parts)
    contribution, carried = sum(x.contribution for x in each), [x.transport for x in each]
    rates = [_rate(x.contribution, x.revenue) for x in each]
    rows = [
        counted(_("Unités vendues"), (x.units for x in each)),
        *booked_rows("sales", {key: x.revenue for key, x in parts.items()}),
        summed(_("Coût variable de production des ventes"), (x.cost for x in each)),
        Row(NATURES["transport"], [*map(money, carried), money(sum(carried), "transport")]),
        summed(_("Marge sur coût variable"), (x.contribution for x in each), "subtotal"),
        Row(_("Taux de MCV"), [*rates, _rate(contribution, sum(x.revenue for x in each))]),
    ]
    for nature in SPECIFIC[axis]:
        rows += booked_rows(nature, {key: x.specific[nature] for key, x in parts.items()})
    rows += [
        summed(_("Marge sur coût spécifique"), (x.margin for x in each), "subtotal"),
        Row(_("Charges fixes communes"), [*blanks, money(closed.filing.total(*common), *common)]),
        Row(_("Résultat d’exploitation"), [*blanks, money(result)], "total"),
        Row(_("MCV par unité"), [*(per_unit(x.contribution, x.units) for x in each), BLANK]),
    ]
    return rows + (_by_hour(closed, parts) if axis == "product" else [])


def _by_hour(closed: ClosedRound, parts: dict[str, Margin]) -> list[Row]:
    earned = [
        contribution_by_hour(closed.plant, key, margin, batch.launched - batch.scrapped)
        for key, margin in parts.items()
        for batch in [closed.trace.supply.batches[key]]
    ]
    return [
        Row(
            _("MCV par heure : %(name)s") % {"name": closed.names[shop]},
            [*(per_unit(x[shop], 1) if shop in x else BLANK for x in earned), BLANK],
        )
        for shop in closed.plant.centres
    ]


def _lines(closed: ClosedRound, sales: list[Sale]) -> Table:
    rows = [
        Row(
            line_name(closed, *subjects),
            [
                count(sale.units),
                money(sale.revenue, "sales", of=subjects),
                money(sale.cost + sale.transport),
                money(sale.contribution),
                per_unit(sale.contribution, sale.units),
            ],
        )
        for sale in sales
        for subjects in [sale[:2] if sale.market == OFF_MARKET else sale[:3]]
    ]
    columns = (
        _("Unités vendues"),
        _("Chiffre d’affaires"),
        _("Charges variables"),
        _("Marge sur coût variable"),
        _("MCV par unité"),
    )
    return Table("lines", _("Par produit, marché et canal à la fois"), "", columns, rows, True)
