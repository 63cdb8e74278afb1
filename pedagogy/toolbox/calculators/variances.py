"""Why costs and sales missed their budget."""

from collections.abc import Mapping
from decimal import Decimal
from operator import mul

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from common.wording import all_of
from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import LARGEST, Quantities, Quantity, ToolChoice, amount
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money, plain, rate

Values = list[Decimal]
KIND = ToolChoice(
    gettext_lazy("Écart sur"),
    {"sales": gettext_lazy("Des ventes"), "costs": gettext_lazy("Une charge")},
)


@tool(
    "ecarts",
    gettext_lazy("Analyse des écarts"),
    gettext_lazy(
        "Partager l’écart entre le prévu et le réalisé\u00a0: les quantités, puis le prix."
    ),
    "variances",
    kind=KIND,
    planned_volume=Quantity(gettext_lazy("Quantités prévues"), "1 000", known="expected_sales"),
    planned_price=amount(gettext_lazy("Prix prévu"), "50"),
    volume=Quantity(gettext_lazy("Quantités réelles"), "1 100", known="demand - unmet"),
    price=amount(gettext_lazy("Prix réel"), "47", known="price"),
)
def variances(
    kind: str, planned_volume: Decimal, planned_price: Decimal, volume: Decimal, price: Decimal
) -> Working:
    on_volume, on_price = (
        (volume - planned_volume) * planned_price,
        (price - planned_price) * volume,
    )
    w, total = Working(), on_volume + on_price
    w.step(
        _("Écart total"),
        _("réalisé − prévu"),
        f"{exact.plain(volume)} × {exact.money(price)} "
        f"− {exact.plain(planned_volume)} × {exact.money(planned_price)}",
        money(total, signed=True),
        key=True,
    )
    w.step(
        _("Écart sur quantités"),
        _("(quantités réelles − quantités prévues) × prix prévu"),
        f"({exact.plain(volume)} − {exact.plain(planned_volume)}) × {exact.money(planned_price)}",
        money(on_volume, signed=True),
        key=True,
    )
    w.step(
        _("Écart sur prix"),
        _("(prix réel − prix prévu) × quantités réelles"),
        f"({exact.money(price)} − {exact.money(planned_price)}) × {exact.plain(volume)}",
        money(on_price, signed=True),
        key=True,
    )
    gaps = {
        _("sur quantités"): on_volume,
        _("sur prix"): on_price,
        pgettext("variance", "total"): total,
    }
    _conclude(w, gaps, kind)
    return w


@tool(
    "ecart-de-composition",
    gettext_lazy("Écart de composition"),
    gettext_lazy(
        "Avec plusieurs produits, séparer l’effet des prix, celui de leur répartition et celui du "
        "volume."
    ),
    kind=KIND,
    planned_volumes=Quantities(
        gettext_lazy("Quantités prévues"), "600 ; 400", help=gettext_lazy("Une valeur par produit.")
    ),
    planned_prices=Quantities(
        gettext_lazy("Prix prévus"),
        "20 ; 50",
        unit="€",
        low=-LARGEST,
        help=gettext_lazy("Ou les marges unitaires, pour analyser un écart sur marge."),
    ),
    volumes=Quantities(gettext_lazy("Quantités réelles"), "770 ; 330"),
    prices=Quantities(gettext_lazy("Prix réels"), "21 ; 48", unit="€", low=-LARGEST),
)
def mix_variance(
    kind: str, planned_volumes: Values, planned_prices: Values, volumes: Values, prices: Values
) -> Working:
    lengths = [len(each) for each in (planned_volumes, planned_prices, volumes, prices)]
    if len(set(lengths)) > 1:
        raise NoAnswerError(
            _("Il faut une valeur par produit dans chaque liste : elles en comptent %(lengths)s.")
            % {"lengths": all_of(lengths)}
        )
    planned_units, units = (sum(each, Decimal(0)) for each in (planned_volumes, volumes))
    if not planned_units:
        raise NoAnswerError(_("Sans quantités prévues, il n’y a pas de répartition à comparer."))
    w = Working()
    budget = _valued(
        w, _("Prévu"), _("quantités prévues × prix prévu"), planned_volumes, planned_prices
    )
    actual = _valued(w, _("Réalisé"), _("quantités réelles × prix réel"), volumes, prices)
    flexed = _valued(
        w,
        _("Réalisé aux prix prévus"),
        _("quantités réelles × prix prévu"),
        volumes,
        planned_prices,
    )
    mean, at_planned_mix = budget / planned_units, units * budget / planned_units
    gaps = {
        _("sur prix"): actual - flexed,
        _("de composition"): flexed - at_planned_mix,
        _("de volume"): at_planned_mix - budget,
        "total": actual - budget,
    }
    w.step(
        _("Prix moyen prévu"),
        _("prévu ÷ total des quantités prévues"),
        f"{exact.money(budget)} ÷ {exact.plain(planned_units)}",
        money(mean),
    )
    [mean] = exact.shortened(
        lambda x: money(flexed - units * x) + money((units - planned_units) * x), mean
    )
    for name, formula, calculation in (
        (
            _("sur prix"),
            _("réalisé − réalisé aux prix prévus"),
            f"{exact.money(actual)} − {exact.money(flexed)}",
        ),
        (
            _("de composition"),
            _("réalisé aux prix prévus − total des quantités réelles × prix moyen prévu"),
            f"{exact.money(flexed)} − {exact.plain(units)} × {exact.money(mean)}",
        ),
        (
            _("de volume"),
            _("(total des quantités réelles − total des quantités prévues) × prix moyen prévu"),
            f"({exact.plain(units)} − {exact.plain(planned_units)}) × {exact.money(mean)}",
        ),
        ("total", _("réalisé − prévu"), f"{exact.money(actual)} − {exact.money(budget)}"),
    ):
        w.step(
            _("Écart %(name)s") % {"name": name},
            formula,
            calculation,
            money(gaps[name], signed=True),
            key=True,
        )
    rows = []
    for number, (planned, sold) in enumerate(zip(planned_volumes, volumes, strict=True), 1):
        share, real_share = planned / planned_units, rate(sold / units) if units else "—"
        rows.append(
            (
                _("Produit %(number)s") % {"number": number},
                rate(share),
                real_share,
                plain(sold - share * units, signed=True),
            )
        )
    w.table(
        _("La répartition"),
        (_("Produit"), _("Part prévue"), _("Part réelle"), _("Quantités déplacées")),
        rows,
    )
    _conclude(w, gaps, kind)
    return w


def _valued(w: Working, label: str, term: str, volumes: Values, prices: Values) -> Decimal:
    total: Decimal = sum(map(mul, volumes, prices), Decimal(0))
    terms = (f"{exact.plain(v)} × {exact.money(p)}" for v, p in zip(volumes, prices, strict=True))
    w.step(label, _("somme des (%(term)s)") % {"term": term}, " + ".join(terms), money(total))
    return total


def _conclude(w: Working, gaps: Mapping[str, Decimal], kind: str) -> None:
    for name, gap in gaps.items():
        is_good = (gap > 0) == (kind == "sales")
        if gap:
            w.judge(
                _("L’écart %(name)s est favorable.") % {"name": name}
                if is_good
                else _("L’écart %(name)s est défavorable.") % {"name": name},
                is_good=is_good,
            )
    w.draw(
        _("Les écarts"), "bar", (name.capitalize() for name in gaps), {_("Écart"): gaps.values()}
    )
