"""The trade-route calculator: its form, and its working for one to four routes."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from arena.scenarios.formulas import typeset
from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import LARGEST, Choice, Entry, Name, Quantity, percentage
from pedagogy.toolbox.tool import Group, Tool
from pedagogy.toolbox.trade_route import Case, Route
from pedagogy.toolbox.working import NoAnswerError, Working, leaders, money, plain, rate

OTHER_ROUTES = (2, 3, 4)
LARGEST_SEED = 999_999
CASES = ("Cas bas", "Cas central", "Cas haut")
UNDEFINED = "—"

_TIME_UNITS = {"minutes": "Minutes", "hours": "Heures", "days": "Jours"}
_GAME_TYPES = {
    "strategy": "Stratégie : hasard faible (0 %)",
    "mmo": "MMO : hasard moyen (±10 %)",
    "tabletop": "Jeu de rôle : hasard élevé (±30 %)",
}
_FIELDS: dict[str, Entry] = {
    "name": Name("Nom de la route", optional=True),
    "capacity": Quantity("Capacité de cargaison", "100"),
    "unit": Name(
        "Unité", default="Unités", suggestions=("Unités", "Tonnes", "Caisses", "Barils", "m³")
    ),
    "travel_time": Quantity("Temps de trajet aller", "30"),
    "time_unit": Choice("Unité de temps", _TIME_UNITS),
    "buy_price": Quantity("Prix d’achat par unité", "50"),
    "sell_price": Quantity("Prix de vente par unité", "80"),
    "currency": Name(
        "Monnaie", default="Or", suggestions=("Or", "Crédits", "Gils", "Argent", "ISK")
    ),
    "trips": Quantity("Allers-retours", "5", default="1", low=1, whole=True),
    "extra_costs": Quantity(
        "Coûts supplémentaires",
        "200",
        default="0",
        low=-LARGEST,
        help="Par aller-retour : taxes, réparations, pots-de-vin. Un bonus est négatif.",
    ),
    "fluctuation": percentage(
        "Fluctuation du marché",
        "10",
        default="0",
        help="10 % pour un marché stable, de 20 à 50 % s’il est tenu par les joueurs.",
    ),
    "game_type": Choice("Type de jeu", _GAME_TYPES, "mmo"),
}
_OPTIONS: dict[str, Entry] = {
    "reputation": percentage(
        "Remise de réputation", default="0", help="Sur les coûts supplémentaires."
    ),
    "spoilage": percentage(
        "Cargaison avariée", default="0", help="Retirée du prix de vente, à chaque trajet."
    ),
    "seed": Quantity(
        "Numéro du tirage",
        optional=True,
        whole=True,
        high=LARGEST_SEED,
        help="Le même numéro redonne le même tirage.",
    ),
}
_SHARED = ("unit", "currency", "game_type", "seed")
_OWN = [name for name in _FIELDS | _OPTIONS if name not in _SHARED]


def _override(field: Entry) -> Entry:
    """The same field for another route, where a blank means the first route's value."""
    label = str(field.label)
    if isinstance(field, Choice):
        return Choice(label, {"": "Idem", **field.options})
    if isinstance(field, Quantity):
        return Quantity(
            label, unit=field.unit, low=field.low, high=field.high, whole=field.whole, optional=True
        )
    return Name(label, optional=True)


def _work(**values: Any) -> Working:
    routes, currency = _routes(values), values["currency"]
    w = Working()
    if len(routes) > 1:
        _compare(w, routes, currency)
    else:
        cases = next(iter(routes.values())).cases()
        series = {
            "Revenu brut": [c.revenue for c in cases],
            "Coûts totaux": [c.costs for c in cases],
            "Profit net": [c.profit for c in cases],
        }
        w.draw(f"Les trois cas ({currency})", "bar", CASES, series, "number")
    for stream, (name, route) in enumerate(routes.items(), 1):
        lead = f"{name} — " if len(routes) > 1 or values["name"] else ""
        if stream == 1:
            if lead:
                w.steps_title = typeset(f"{name} : le calcul, pas à pas")
            _steps(w, route, currency, values["unit"], is_alone=len(routes) == 1)
        _remarks(w, lead, route, currency)
        columns = dict(zip(CASES, route.cases(), strict=True))
        if (seed := values["seed"]) is not None:
            rolled, dice = route.roll(int(seed), stream)
            columns["Tirage"] = rolled
            thrown = f" (dés : {dice[0]} et {dice[1]})" if dice else ""
            w.say(
                f"{lead}Le tirage {int(seed)}{thrown} donne un profit net de "
                f"{money(rolled.profit, currency)}."
            )
        w.table(
            f"{lead}Ventilation ({currency})",
            ("Chiffre", *columns),
            ([label, *map(show, columns.values())] for label, show in _ROWS.items()),
        )
    return w


def _routes(values: Mapping[str, Any]) -> dict[str, Route]:
    first = {name: values[name] for name in _OWN} | {"game_type": values["game_type"]}
    routes = {}
    for number in (1, *OTHER_ROUTES):
        own = {n: v for n in _OWN if (v := values.get(f"{n}_{number}")) is not None}
        if own or number == 1:
            fields = first | {"name": None} | own if own else dict(first)
            name = fields.pop("name") or f"Route {number}"
            if name in routes:
                raise NoAnswerError(f"Deux routes s’appellent « {name} » : renommez-en une.")
            routes[name] = Route(**fields)
    return routes


def _or_dash(value: Decimal | None, show: Callable[[Decimal], str]) -> str:
    return UNDEFINED if value is None else show(value)


def _bare(value: Decimal) -> str:
    return money(value, "")


_ROWS: dict[str, Callable[[Case], str]] = {
    "Prix de vente ajusté": lambda case: _bare(case.price),
    "Multiplicateur de hasard": lambda case: plain(case.luck, 4),
    "Revenu brut": lambda case: _bare(case.revenue),
    "Coûts totaux": lambda case: _bare(case.costs),
    "Profit net": lambda case: _bare(case.profit),
    "Profit par trajet": lambda case: _bare(case.per_trip),
    "Profit par heure": lambda case: _or_dash(case.per_hour, _bare),
    "ROI": lambda case: _or_dash(case.roi, rate),
    "Marge bénéficiaire": lambda case: _or_dash(case.margin, rate),
}


def _steps(w: Working, route: Route, currency: str, unit: str, *, is_alone: bool) -> None:
    """The first route's central case."""

    def coins(value: Decimal) -> str:
        return money(value, currency)

    def in_full(value: Decimal) -> str:
        return exact.money(value, currency)

    def step(label: str, formula: str, calculation: str, result: str, key: bool = False) -> None:
        w.step(label, formula, calculation, result, key=key and is_alone)

    c, trips, cargo = route.cases()[1], plain(route.trips), f"{exact.plain(route.capacity)} {unit}"
    if route.spoilage:
        step(
            "Prix de vente ajusté",
            "prix de vente × (1 − part avariée)",
            f"{in_full(route.sell_price)} × (1 − {exact.rate(route.spoilage)})",
            coins(c.price),
        )
    if route.fees != route.extra_costs:
        step(
            "Coûts supplémentaires",
            "coûts × (1 − remise de réputation)",
            f"{in_full(route.extra_costs)} × (1 − {exact.rate(route.reputation)})",
            coins(route.fees),
        )
    step(
        "Revenu brut",
        "capacité × prix de vente ajusté × trajets × multiplicateur de hasard",
        f"{cargo} × {in_full(c.price)} × {trips} × 1",
        coins(c.revenue),
    )
    step(
        "Coûts totaux",
        "(capacité × prix d’achat + coûts supplémentaires) × trajets",
        f"({cargo} × {in_full(route.buy_price)} + {in_full(route.fees)}) × {trips}",
        coins(c.costs),
    )
    step(
        "Profit net",
        "revenu brut − coûts totaux",
        f"{in_full(c.revenue)} − {in_full(c.costs)}",
        coins(c.profit),
        True,
    )
    step(
        "Profit par trajet",
        "profit net ÷ trajets",
        f"{in_full(c.profit)} ÷ {trips}",
        coins(c.per_trip),
    )
    if c.per_hour is not None:
        [hours] = exact.shortened(lambda hours: coins(c.profit / hours), route.hours)
        step(
            "Profit par heure",
            "profit net ÷ (trajet aller en heures × 2 × trajets)",
            f"{in_full(c.profit)} ÷ {exact.plain(hours)} h",
            coins(c.per_hour),
            True,
        )
    if c.roi is not None:
        step(
            "ROI",
            "profit net ÷ coûts totaux",
            f"{in_full(c.profit)} ÷ {in_full(c.costs)}",
            rate(c.roi),
            True,
        )
    if c.margin is not None:
        step(
            "Marge bénéficiaire",
            "profit net ÷ revenu brut",
            f"{in_full(c.profit)} ÷ {in_full(c.revenue)}",
            rate(c.margin),
        )
    if (floor := route.break_even_price) is not None:
        sound = f" × {exact.rate(1 - route.spoilage)}" if route.spoilage else ""
        step(
            "Prix de vente d’équilibre",
            "coûts totaux ÷ quantités vendables",
            f"{in_full(c.costs)} ÷ ({cargo} × {trips}{sound})" if floor else "",
            coins(floor),
        )
    step(
        "Risque de perte",
        "part des tirages où le revenu brut reste sous les coûts",
        "",
        _risk(route),
        True,
    )


def _risk(route: Route) -> str:
    chance = route.chance_of_loss()
    return f"moins de {rate(0.0001)}" if 0 < chance < 0.0001 else rate(chance)


def _remarks(w: Working, lead: str, route: Route, currency: str) -> None:
    low, central, high = route.cases()
    if central.profit < 0:
        w.say(
            f"{lead}Dans le cas central, cette route perd {money(-central.profit, currency)} : ses "
            "ventes ne couvrent pas ses coûts.",
            "warning",
        )
    elif low.profit != high.profit:
        w.judge(
            f"{lead}Selon le marché et le hasard, le profit net va de "
            f"{money(low.profit, currency)} à {money(high.profit, currency)}.",
            is_good=low.profit >= 0,
        )
    for is_undefined, why in (
        (
            central.per_hour is None,
            "Avec un temps de trajet nul, il n’y a pas de profit par heure.",
        ),
        (central.roi is None, "Avec des coûts totaux nuls ou négatifs, il n’y a pas de ROI."),
        (low.margin is None, "Là où le revenu brut est nul, il n’y a pas de marge bénéficiaire."),
        (
            route.break_even_price is None,
            "Sans cargaison à vendre, il n’y a pas de prix d’équilibre.",
        ),
    ):
        if is_undefined:
            w.say(lead + why, "warning")


def _compare(w: Working, routes: Mapping[str, Route], currency: str) -> None:
    low, central, high = zip(*(route.cases() for route in routes.values()), strict=True)
    hourly = {n: c.per_hour for n, c in zip(routes, central, strict=True) if c.per_hour is not None}
    if all(case.profit <= 0 for case in central):
        w.say("Dans le cas central, aucune de ces routes ne rapporte quoi que ce soit.", "warning")
    elif any(profit > 0 for profit in hourly.values()):
        best = leaders(hourly)
        w.say(
            f"Meilleur profit par heure : {' et '.join(best)}, avec "
            f"{money(hourly[best[0]], currency)}."
        )
    rows = [[label, *map(show, central)] for label, show in list(_ROWS.items())[2:]]
    rows += [
        ["Profit net, cas bas", *(_bare(case.profit) for case in low)],
        ["Profit net, cas haut", *(_bare(case.profit) for case in high)],
        [
            "Prix de vente d’équilibre",
            *(_or_dash(r.break_even_price, _bare) for r in routes.values()),
        ],
        ["Risque de perte", *map(_risk, routes.values())],
    ]
    w.table(f"Les routes côte à côte ({currency})", ("Cas central", *routes), rows)
    series = {
        name: [case.profit for case in cases]
        for name, cases in zip(CASES, (low, central, high), strict=True)
    }
    w.draw(f"Le profit net de chaque route ({currency})", "bar", routes, series, "number")


_FIRST = _FIELDS | _OPTIONS
CALCULATOR = Tool(
    slug="route-commerciale",
    title="Calculateur de route commerciale",
    purpose="Le profit d’une boucle d’achat et de revente dans un jeu vidéo ou un jeu de rôle.",
    models=(),
    fields=_FIRST | {f"{name}_{n}": _override(_FIRST[name]) for n in OTHER_ROUTES for name in _OWN},
    work=_work,
    groups=[
        Group("Réputation, avarie et tirage", list(_OPTIONS)),
        *(
            Group(
                f"Comparer avec une route {n}",
                [f"{name}_{n}" for name in _OWN],
                "Un champ laissé vide reprend la valeur de la route 1.",
            )
            for n in OTHER_ROUTES
        ),
    ],
    template="toolbox/trade_route.html",
)
