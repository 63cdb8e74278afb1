"""From the indirect charges to each product's result, and back to the income statement."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from arena.economy.costing.closed_round import ClosedRound
from arena.economy.costing.tables import (
    BLANK,
    Analysis,
    Cell,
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
from arena.engine.accounting.money import Cents
from arena.engine.costing.full_cost import (
    ADMINISTRATION,
    DISTRIBUTION,
    UPKEEP,
    FullCost,
    ProductCost,
    full_cost,
    primary_total,
    running_cost,
)
from arena.engine.records import CentreRound
from arena.words.costing import NATURES


def full_costs(closed: ClosedRound) -> Analysis:
    plant, filing = closed.plant, closed.filing
    cost = full_cost(list(closed.economy.products), plant, closed.trace.invoices, filing)
    products, parts = cost.products.values(), (_centres, _absorption, _production, _results)
    used, stored = sum(x.components for x in products), -sum(x.destocked for x in products)
    return Analysis(
        [*(part(closed, cost) for part in parts), _concordance(cost)],
        [
            against_figure("revenue", sum(x.revenue for x in products), closed.booked("revenue")),
            against_nature("components", used, filing.total("components")),
            against_figure("stored_output", stored, closed.booked("stored_output")),
            against_figure(
                "operating_result", cost.operating_result, closed.booked("operating_result")
            ),
        ],
    )


def _centres(closed: ClosedRound, cost: FullCost) -> Table:
    names = {UPKEEP: _("Maintenance"), **{key: closed.names[key] for key in closed.plant.centres}}
    names |= {DISTRIBUTION: _("Distribution"), ADMINISTRATION: _("Administration")}
    rows = [
        Row(
            NATURES[nature],
            [money(row[key]) if row.get(key) else BLANK for key in names]
            + [money(sum(row.values()), nature)],
        )
        for nature, row in cost.primary.items()
        if any(row.values())
    ]
    primary = {key: primary_total(cost.primary, key) for key in names}
    moved = [cost.secondary.get(key, 0) for key in names]
    rows += [
        summed(_("Totaux après répartition primaire"), primary.values(), "subtotal"),
        summed(_("Répartition de la maintenance"), moved),
        summed(
            _("Totaux après répartition secondaire"),
            map(sum, zip(primary.values(), moved, strict=True)),
            "total",
        ),
    ]
    note = _(
        "Chaque atelier reçoit une part fixe des salaires et des frais de structure ; le reste va "
        "à l’administration. La maintenance est un centre auxiliaire, au service des ateliers."
    )
    title = _("Répartition des charges indirectes")
    return Table("centres", title, note, [*names.values(), _("Total")], rows)


def _absorption(closed: ClosedRound, cost: FullCost) -> Table:
    centres = closed.plant.centres.values()

    def hours(centre: CentreRound) -> int:
        return sum(centre.hours.values())

    def absorbed(centre: CentreRound) -> Cents:
        return sum(centre.absorbed.values())

    def borne(centre: CentreRound) -> Cents:
        return running_cost(centre) + absorbed(centre)

    rows = [
        counted(_("Activité réelle, en heures"), map(hours, centres)),
        counted(_("Activité normale, en heures"), (x.normal for x in centres)),
        Row(
            _("Coefficient d’imputation rationnelle"),
            [*(count(min(1, hours(x) / x.normal), 4) for x in centres), BLANK],
        ),
        summed(_("Charges fixes réelles"), (sum(x.fixed.values()) for x in centres)),
        summed(_("Coût de la sous-activité"), (x.idle_cost for x in centres), "subtotal"),
        summed(_("Charges fixes imputées"), map(absorbed, centres)),
        summed(_("Charges variables"), map(running_cost, centres)),
        summed(_("Total imputé aux produits"), map(borne, centres), "total"),
        Row(
            _("Coût de l’unité d’œuvre (une heure)"),
            [*(per_unit(borne(x), hours(x), 4) for x in centres), BLANK],
        ),
    ]
    note = _(
        "Les produits ne supportent les charges fixes qu’à proportion de l’activité normale "
        "atteinte (PCG, article 213-32). Le reste est le coût de la sous-activité, qui n’entre pas "
        "dans le stock. Le coefficient s’arrête à 1 : un stock ne vaut pas plus qu’il n’a coûté."
    )
    columns = [*(closed.names[key] for key in closed.plant.centres), _("Total")]
    return Table("absorption", _("Imputation rationnelle et sous-activité"), note, columns, rows)


def _each(cost: FullCost, field: str) -> dict[str, int]:
    return {key: getattr(product, field) for key, product in cost.products.items()}


def _unit_row(label: str, cost: FullCost, cell: Callable[[ProductCost], Cell]) -> Row:
    return Row(label, [*map(cell, cost.products.values()), BLANK])


def _columns(closed: ClosedRound, cost: FullCost) -> list[str]:
    return [*(closed.names[key] for key in cost.products), _("Total")]


def _production(closed: ClosedRound, cost: FullCost) -> Table:
    used = _each(cost, "components").values()
    rows = [
        Row(NATURES["components"], [*map(money, used), money(sum(used), "components")]),
        *booked_rows("supplies", _each(cost, "supplies")),
        *booked_rows("subcontracting", _each(cost, "subcontracting")),
    ]
    for key, centre in closed.plant.centres.items():
        name = {"name": closed.names[key]}
        rows += [
            counted(_("%(name)s : heures") % name, (centre.hours.get(x, 0) for x in cost.products)),
            summed(
                _("%(name)s : charges imputées") % name,
                (product.workshops[key] for product in cost.products.values()),
            ),
        ]
    rows += [
        summed(_("Coût de production"), _each(cost, "production_cost").values(), "total"),
        counted(_("Unités entrées en stock"), _each(cost, "made").values()),
        _unit_row(
            _("Coût de production unitaire"), cost, lambda x: per_unit(x.production_cost, x.made)
        ),
    ]
    note = _(
        "C’est à ce coût que les produits entrent en stock. Les unités bonnes supportent le coût "
        "des rebuts."
    )
    return Table("production", _("Coût de production"), note, _columns(closed, cost), rows)


def _results(closed: ClosedRound, cost: FullCost) -> Table:
    def row(label: str, field: str) -> Row:
        return summed(label, _each(cost, field).values())

    carried = _each(cost, "transport").values()
    destocked = _each(cost, "destocked")
    stock_cells = [money(amount, "goods_stock", of=[key]) for key, amount in destocked.items()]
    selling, general = (sum(_each(cost, x).values()) for x in ("distribution", "administration"))
    revenue, sales_cost = (sum(_each(cost, x).values()) for x in ("revenue", "cost_of_sales"))
    rows = [
        row(_("Coût de production"), "production_cost"),
        Row(
            _("Stock initial, moins stock final"),
            [*stock_cells, money(sum(destocked.values()), "goods_stock")],
        ),
        row(_("Coût de production des ventes"), "cost_of_sales")._replace(emphasis="subtotal"),
        Row(NATURES["transport"], [*map(money, carried), money(sum(carried), "transport")]),
        *booked_rows("development", _each(cost, "development")),
        row(_("Distribution"), "distribution"),
        row(_("Administration"), "administration"),
        row(_("Coût de revient"), "full_cost")._replace(emphasis="subtotal"),
        *booked_rows("sales", _each(cost, "revenue")),
        row(_("Résultat analytique"), "result")._replace(emphasis="total"),
        counted(_("Unités vendues"), _each(cost, "sold").values()),
        _unit_row(_("Coût de revient unitaire"), cost, lambda x: per_unit(x.full_cost, x.sold)),
        _unit_row(_("Prix de vente net moyen"), cost, lambda x: per_unit(x.revenue, x.sold)),
    ]
    note = _("Sans vente, la distribution et l’administration ne s’imputent à aucun produit.")
    if revenue and sales_cost:
        note = _(
            "Pour 100 € de chiffre d’affaires, la distribution impute %(selling)s €. Pour 100 € de "
            "coût de production des ventes, l’administration impute %(general)s €."
        ) % {
            "selling": count(100 * selling / revenue, 4).text,
            "general": count(100 * general / sales_cost, 4).text,
        }
    title = _("Coût de revient et résultat analytique")
    return Table("results", title, note, _columns(closed, cost), rows)


def _concordance(cost: FullCost) -> Table:
    rows = [
        Row(_("Résultats analytiques des produits"), [money(sum(_each(cost, "result").values()))]),
        Row(_("Coût de la sous-activité"), [money(-cost.idle)]),
    ]
    if cost.unallocated:
        rows.append(Row(_("Frais résiduels des centres"), [money(-cost.unallocated)]))
    rows += [Row(NATURES[key], [money(-x, key)]) for key, x in cost.excluded.items() if x]
    rows.append(Row(_("Résultat d’exploitation"), [money(cost.operating_result)], "total"))
    note = _(
        "La comptabilité générale compte aussi ce qu’aucun coût ne supporte : la sous-activité, "
        "les charges non incorporables et les produits non incorporés."
    )
    return Table("concordance", _("Tableau de concordance"), note, [_("Montant")], rows)
