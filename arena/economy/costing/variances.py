"""The standard cost card, and each variance with the amounts that it is taken between."""

from django.utils.translation import gettext as _

from arena.economy.costing.closed_round import ClosedRound
from arena.economy.costing.margins import line_name
from arena.economy.costing.tables import (
    BLANK,
    Analysis,
    Row,
    Table,
    against_figure,
    against_nature,
    count,
    counted,
    money,
    per_unit,
    summed,
    variance,
)
from arena.engine.accounting.money import Cents
from arena.engine.accounting.statements import OPERATING_RESULT
from arena.engine.costing.variances import Standards, Variances, standards_of, variances
from arena.words.costing import NATURES
from common.numbers import euros


def variance_analysis(closed: ClosedRound) -> Analysis:
    budget, forecast = closed.budget()
    standards = standards_of(closed.outlook.setup, closed.outlook.company, budget.plant)
    found = variances(standards, budget, closed.record)
    result = found.budgeted_result + sum(found.effects().values())
    used = sum(each.actual for each in found.components.values())
    return Analysis(
        [
            _summary(closed, found, OPERATING_RESULT.amount(forecast), result),
            _card(closed, standards, found),
            _margin(found),
            _sales(closed, found),
            _direct(closed, standards, found),
            _centres(closed, standards, found),
            _others(closed, found),
        ],
        [
            against_figure(
                "revenue", sum(x.revenue for x in found.lines), closed.booked("revenue")
            ),
            against_nature("components", used, closed.filing.total("components")),
            against_figure("stored_output", found.stock_change, closed.booked("stored_output")),
            against_figure("operating_result", result, closed.booked("operating_result")),
        ],
    )


def _names() -> dict[str, str]:
    return {
        "price": _("Écart sur prix de vente"),
        "mix": _("Écart de composition des ventes"),
        "volume": _("Écart sur volume des ventes"),
        "component_price": _("Écart sur prix des composants"),
        "component_quantity": _("Écart sur quantité de composants"),
        "supplies": _("Écart sur énergie et fournitures"),
        "subcontracting": _("Écart sur sous-traitance"),
        "budget": _("Écart sur budget des ateliers"),
        "activity": _("Écart sur activité des ateliers"),
        "efficiency": _("Écart sur rendement des ateliers"),
        "stock": _("Écarts portés en stock, ou sortis du stock"),
        "others": _("Écart sur les autres charges, nettes des autres produits"),
    }


def _summary(closed: ClosedRound, found: Variances, forecast: Cents, result: Cents) -> Table:
    names, budgeted = _names(), found.budgeted_result
    rows = [
        Row(_("Résultat d’exploitation de votre prévision"), [money(forecast)]),
        Row(_("Écarts sur coûts qu’elle comptait déjà"), [money(budgeted - forecast)]),
        Row(_("Résultat budgété, aux coûts standards"), [money(budgeted)], "subtotal"),
        *(Row(names[key], [variance(amount, 1)]) for key, amount in found.effects().items()),
        Row(_("Résultat d’exploitation réel"), [money(result)], "total"),
    ]
    note = _(
        "Le budget reprend les ventes et les dépenses de votre décision. Chaque ligne donne ici "
        "l’effet d’un écart sur le résultat. Les comptes tiennent le stock au coût réel : il "
        "emporte une part des écarts d’un tour à l’autre."
    )
    if not closed.has_estimate:
        warning = _("Faute de prévision de ventes pour ce tour, le budget prend la demande réelle.")
        note = f"{warning} {note}"
    return Table("summary", _("Du résultat prévu au résultat réel"), note, [_("Montant")], rows)


def _card(closed: ClosedRound, standards: Standards, found: Variances) -> Table:
    shown = {*found.components, *found.subcontracting, *(x.subjects[0] for x in found.lines)}
    recipes = {key: each for key, each in standards.recipes.items() if key in shown}
    each = recipes.values()
    rows = [
        Row(
            _("Composants, en nombre"),
            [per_unit(standards.component_price, 1), *(count(x.components, 2) for x in each)],
        ),
        Row(NATURES["supplies"], [BLANK, *(money(x.supplies) for x in each)]),
        *(
            Row(
                _("%(name)s : heures") % {"name": closed.names[key]},
                [per_unit(centre.rate, 1, 4), *(count(x.hours.get(key, 0), 4) for x in each)],
            )
            for key, centre in standards.centres.items()
        ),
        Row(
            _("Coût standard d’une unité"),
            [BLANK, *(per_unit(standards.cost(key), 1, 4) for key in recipes)],
            "total",
        ),
    ]
    note = _(
        "Le standard compte les composants à leur prix catalogue, aucun rebut, et l’heure "
        "d’atelier à son coût en activité normale. Les calculs gardent toutes les décimales."
    )
    columns = [_("Coût unitaire"), *(closed.names[key] for key in recipes)]
    return Table("card", _("Fiche de coût standard"), note, columns, rows)


def _margin(found: Variances) -> Table:
    names, margin = _names(), found.margin
    planned, sold = sum(x.budgeted_units for x in found.lines), sum(x.units for x in found.lines)
    rows = [
        Row(_("Marge budgétée (1)"), [count(planned), money(margin.budgeted)]),
        Row(
            _("Volume réel, à la marge moyenne budgétée (2)"),
            [count(sold), money(margin.at_budgeted_mix)],
        ),
        Row(
            _("Ventes réelles, chacune à sa marge budgétée (3)"),
            [count(sold), money(margin.at_budgeted_prices)],
        ),
        Row(_("Marge réelle sur coût standard (4)"), [count(sold), money(margin.actual)]),
        Row(f"{names['volume']} (2 − 1)", [BLANK, variance(margin.volume, 1)], "subtotal"),
        Row(f"{names['mix']} (3 − 2)", [BLANK, variance(margin.mix, 1)], "subtotal"),
        Row(f"{names['price']} (4 − 3)", [BLANK, variance(margin.price, 1)], "subtotal"),
    ]
    note = _(
        "Les marges sont prises sur le coût standard, pour ne juger que les ventes. Vous fixez vos "
        "prix : leur écart vient surtout du change."
    )
    return Table("margin", _("Écart sur marge"), note, [_("Unités"), _("Montant")], rows)


def _sales(closed: ClosedRound, found: Variances) -> Table:
    rows = [
        Row(
            line_name(closed, *line.subjects),
            [
                count(line.budgeted_units),
                count(line.units),
                per_unit(line.budgeted_revenue, line.budgeted_units),
                per_unit(line.revenue, line.units),
                per_unit(line.cost, 1, 4),
                money(line.revenue, "sales", of=line.subjects),
                variance(line.revenue - line.at_budgeted_price, 1),
            ],
        )
        for line in found.lines
    ]
    columns = (
        *(_("Quantités prévues"), _("Quantités réelles"), _("Prix prévu"), _("Prix réel")),
        *(_("Coût standard"), _("Chiffre d’affaires"), _("Écart sur prix")),
    )
    note = _("Une vente que le budget ne prévoyait pas garde son prix réel comme prix prévu.")
    return Table("sales", _("Les ventes, ligne par ligne"), note, columns, rows, True)


def _cost_variance(label: str, amounts: list[Cents]) -> Row:
    return Row(label, [variance(each, -1) for each in (*amounts, sum(amounts))], "subtotal")


def _direct(closed: ClosedRound, standards: Standards, found: Variances) -> Table:
    names, batches = _names(), closed.trace.supply.batches
    keys = list(found.components | found.subcontracting)

    def of(part: str, field: str) -> list[int]:
        by_product = getattr(found, part)
        return [getattr(by_product[key], field) if key in by_product else 0 for key in keys]

    good = (batches[key].launched - batches[key].scrapped for key in keys)
    rows = [
        counted(_("Unités bonnes fabriquées"), good),
        Row(NATURES["components"]),
        counted(_("Quantité standard"), of("components", "standard_quantity"), 2),
        counted(_("Quantité réelle"), of("components", "actual_quantity"), 2),
        summed(_("Quantité standard, au prix standard (1)"), of("components", "standard")),
        summed(_("Quantité réelle, au prix standard (2)"), of("components", "at_standard_price")),
        summed(_("Coût réel (3)"), of("components", "actual")),
        _cost_variance(f"{names['component_quantity']} (2 − 1)", of("components", "quantity")),
        _cost_variance(f"{names['component_price']} (3 − 2)", of("components", "price")),
    ]
    for part in ("supplies", "subcontracting"):
        if any(actual := of(part, "actual")):
            standard = of(part, "standard")
            rows += [
                Row(NATURES[part]),
                summed(_("Coût standard"), standard),
                Row(
                    _("Coût réel"),
                    [money(x, part, of=[key]) for key, x in zip(keys, actual, strict=True)]
                    + [money(sum(actual), part)],
                ),
                _cost_variance(names[part], [x - y for x, y in zip(actual, standard, strict=True)]),
            ]
    note = _(
        "Sur un coût, un écart positif est défavorable. Le prix standard d’un composant est de "
        "%(price)s : le fournisseur, les remises et les commandes urgentes font l’écart sur prix, "
        "les rebuts l’écart sur quantité."
    ) % {"price": euros(standards.component_price, 2)}
    columns = [*(closed.names[key] for key in keys), _("Total")]
    return Table("direct", _("Écarts sur charges directes"), note, columns, rows)


def _centres(closed: ClosedRound, standards: Standards, found: Variances) -> Table:
    names, each, budgets = _names(), found.centres.values(), standards.centres.values()
    rows = [
        summed(_("Charges fixes budgétées"), (x.fixed for x in budgets)),
        Row(_("Coût variable d’une heure"), [*(money(x.hourly_cost) for x in budgets), BLANK]),
        counted(_("Activité normale, en heures"), (x.normal for x in budgets)),
        counted(_("Activité réelle, en heures"), (x.actual_hours for x in each)),
        counted(_("Heures standards de la production réelle"), (x.standard_hours for x in each), 2),
        summed(_("Heures standards, au coût standard (1)"), (x.standard for x in each)),
        summed(_("Heures réelles, au coût standard (2)"), (x.at_standard_rate for x in each)),
        summed(_("Budget flexible de l’activité réelle (3)"), (x.flexed_budget for x in each)),
        summed(_("Charges réelles (4)"), (x.actual for x in each)),
        _cost_variance(f"{names['efficiency']} (2 − 1)", [x.efficiency for x in each]),
        _cost_variance(f"{names['activity']} (3 − 2)", [x.activity for x in each]),
        _cost_variance(f"{names['budget']} (4 − 3)", [x.budget for x in each]),
    ]
    note = _(
        "L’écart sur activité mesure les charges fixes que l’atelier n’a pas couvertes, faute "
        "d’atteindre son activité normale. Au-delà de celle-ci, il devient favorable."
    )
    columns = [*(closed.names[key] for key in found.centres), _("Total")]
    return Table("centres", _("Écarts sur charges indirectes"), note, columns, rows)


def _others(closed: ClosedRound, found: Variances) -> Table:
    rows = []
    for nature, (budgeted, actual) in found.others.items():
        real = money(actual, nature) if actual == closed.filing.total(nature) else money(actual)
        if budgeted or actual:
            rows.append(
                Row(NATURES[nature], [money(budgeted), real, variance(actual - budgeted, -1)])
            )
    budgeted, actual = map(sum, zip(*found.others.values(), strict=True))
    cells = money(budgeted), money(actual), variance(actual - budgeted, -1)
    note = _("Les salaires et les frais de structure sont ici ceux de l’administration seule.")
    columns = _("Montant budgété"), _("Montant réel"), _("Écart")
    return Table(
        "others", _names()["others"], note, columns, [*rows, Row(_("Total"), cells, "total")]
    )
