"""Why costs and sales missed their budget."""

from collections.abc import Mapping
from decimal import Decimal
from operator import mul

from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import LARGEST, Choice, Quantities, Quantity, amount
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money, plain, rate

Values = list[Decimal]
KIND = Choice("Écart sur", {"sales": "Des ventes", "costs": "Une charge"})


@tool(
    "ecarts",
    "Analyse des écarts",
    "Partager l’écart entre le prévu et le réalisé : les quantités, puis le prix.",
    "variances",
    kind=KIND,
    planned_volume=Quantity("Quantités prévues", "1 000", known="expected_sales"),
    planned_price=amount("Prix prévu", "50"),
    volume=Quantity("Quantités réelles", "1 100", known="demand - unmet"),
    price=amount("Prix réel", "47", known="price"),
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
        "Écart total",
        "réalisé − prévu",
        f"{exact.plain(volume)} × {exact.money(price)} "
        f"− {exact.plain(planned_volume)} × {exact.money(planned_price)}",
        money(total, signed=True),
        key=True,
    )
    w.step(
        "Écart sur quantités",
        "(quantités réelles − quantités prévues) × prix prévu",
        f"({exact.plain(volume)} − {exact.plain(planned_volume)}) × {exact.money(planned_price)}",
        money(on_volume, signed=True),
        key=True,
    )
    w.step(
        "Écart sur prix",
        "(prix réel − prix prévu) × quantités réelles",
        f"({exact.money(price)} − {exact.money(planned_price)}) × {exact.plain(volume)}",
        money(on_price, signed=True),
        key=True,
    )
    gaps = {"sur quantités": on_volume, "sur prix": on_price, "total": total}
    _conclude(w, gaps, kind)
    return w


@tool(
    "ecart-de-composition",
    "Écart de composition",
    "Avec plusieurs produits, séparer l’effet des prix, celui de leur répartition et celui du "
    "volume.",
    kind=KIND,
    planned_volumes=Quantities("Quantités prévues", "600 ; 400", help="Une valeur par produit."),
    planned_prices=Quantities(
        "Prix prévus",
        "20 ; 50",
        unit="€",
        low=-LARGEST,
        help="Ou les marges unitaires, pour analyser un écart sur marge.",
    ),
    volumes=Quantities("Quantités réelles", "770 ; 330"),
    prices=Quantities("Prix réels", "21 ; 48", unit="€", low=-LARGEST),
)
def mix_variance(
    kind: str, planned_volumes: Values, planned_prices: Values, volumes: Values, prices: Values
) -> Working:
    lengths = [len(each) for each in (planned_volumes, planned_prices, volumes, prices)]
    if len(set(lengths)) > 1:
        raise NoAnswerError(
            "Il faut une valeur par produit dans chaque liste : elles en comptent "
            "{}, {}, {} et {}.".format(*lengths)
        )
    planned_units, units = (sum(each, Decimal(0)) for each in (planned_volumes, volumes))
    if not planned_units:
        raise NoAnswerError("Sans quantités prévues, il n’y a pas de répartition à comparer.")
    w = Working()
    budget = _valued(w, "Prévu", "quantités prévues × prix prévu", planned_volumes, planned_prices)
    actual = _valued(w, "Réalisé", "quantités réelles × prix réel", volumes, prices)
    flexed = _valued(
        w, "Réalisé aux prix prévus", "quantités réelles × prix prévu", volumes, planned_prices
    )
    mean, at_planned_mix = budget / planned_units, units * budget / planned_units
    gaps = {
        "sur prix": actual - flexed,
        "de composition": flexed - at_planned_mix,
        "de volume": at_planned_mix - budget,
        "total": actual - budget,
    }
    w.step(
        "Prix moyen prévu",
        "prévu ÷ total des quantités prévues",
        f"{exact.money(budget)} ÷ {exact.plain(planned_units)}",
        money(mean),
    )
    [mean] = exact.shortened(
        lambda x: money(flexed - units * x) + money((units - planned_units) * x), mean
    )
    for name, formula, calculation in (
        (
            "sur prix",
            "réalisé − réalisé aux prix prévus",
            f"{exact.money(actual)} − {exact.money(flexed)}",
        ),
        (
            "de composition",
            "réalisé aux prix prévus − total des quantités réelles × prix moyen prévu",
            f"{exact.money(flexed)} − {exact.plain(units)} × {exact.money(mean)}",
        ),
        (
            "de volume",
            "(total des quantités réelles − total des quantités prévues) × prix moyen prévu",
            f"({exact.plain(units)} − {exact.plain(planned_units)}) × {exact.money(mean)}",
        ),
        ("total", "réalisé − prévu", f"{exact.money(actual)} − {exact.money(budget)}"),
    ):
        w.step(f"Écart {name}", formula, calculation, money(gaps[name], signed=True), key=True)
    rows = []
    for number, (planned, sold) in enumerate(zip(planned_volumes, volumes, strict=True), 1):
        share, real_share = planned / planned_units, rate(sold / units) if units else "—"
        rows.append(
            (f"Produit {number}", rate(share), real_share, plain(sold - share * units, signed=True))
        )
    w.table(
        "La répartition", ("Produit", "Part prévue", "Part réelle", "Quantités déplacées"), rows
    )
    _conclude(w, gaps, kind)
    return w


def _valued(w: Working, label: str, term: str, volumes: Values, prices: Values) -> Decimal:
    total: Decimal = sum(map(mul, volumes, prices), Decimal(0))
    terms = (f"{exact.plain(v)} × {exact.money(p)}" for v, p in zip(volumes, prices, strict=True))
    w.step(label, f"somme des ({term})", " + ".join(terms), money(total))
    return total


def _conclude(w: Working, gaps: Mapping[str, Decimal], kind: str) -> None:
    for name, gap in gaps.items():
        is_good = (gap > 0) == (kind == "sales")
        if gap:
            w.judge(
                f"L’écart {name} est {'favorable' if is_good else 'défavorable'}.", is_good=is_good
            )
    w.draw("Les écarts", "bar", (name.capitalize() for name in gaps), {"Écart": gaps.values()})
