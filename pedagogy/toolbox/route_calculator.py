"""The trade-route calculator: its form, and its working for one to four routes."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.scenarios.formulas import typeset
from common.languages import Text
from common.wording import all_of
from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import LARGEST, Name, Quantity, ToolChoice, ToolField, percentage
from pedagogy.toolbox.tool import FieldGroup, Tool
from pedagogy.toolbox.trade_route import Case, Route
from pedagogy.toolbox.working import NoAnswerError, Working, leaders, money, plain, rate

OTHER_ROUTES = (2, 3, 4)
LARGEST_SEED = 999_999
CASES = (gettext_lazy("Cas bas"), gettext_lazy("Cas central"), gettext_lazy("Cas haut"))
UNDEFINED = "—"

_TIME_UNITS = {
    "minutes": gettext_lazy("Minutes"),
    "hours": gettext_lazy("Heures"),
    "days": gettext_lazy("Jours"),
}
_GAME_TYPES = {
    "strategy": gettext_lazy("Stratégie\u00a0: hasard faible (0\u00a0%)"),
    "mmo": gettext_lazy("MMO\u00a0: hasard moyen (±10\u00a0%)"),
    "tabletop": gettext_lazy("Jeu de rôle\u00a0: hasard élevé (±30\u00a0%)"),
}
_FIELDS: dict[str, ToolField] = {
    "name": Name(gettext_lazy("Nom de la route"), optional=True),
    "capacity": Quantity(gettext_lazy("Capacité de cargaison"), "100"),
    "unit": Name(
        gettext_lazy("Unité"),
        default=gettext_lazy("Unités"),
        suggestions=(
            gettext_lazy("Unités"),
            gettext_lazy("Tonnes"),
            gettext_lazy("Caisses"),
            gettext_lazy("Barils"),
            "m³",
        ),
    ),
    "travel_time": Quantity(gettext_lazy("Temps de trajet aller"), "30"),
    "time_unit": ToolChoice(gettext_lazy("Unité de temps"), _TIME_UNITS),
    "buy_price": Quantity(gettext_lazy("Prix d’achat par unité"), "50"),
    "sell_price": Quantity(gettext_lazy("Prix de vente par unité"), "80"),
    "currency": Name(
        gettext_lazy("Monnaie"),
        default=gettext_lazy("Or"),
        suggestions=(
            gettext_lazy("Or"),
            gettext_lazy("Crédits"),
            gettext_lazy("Gils"),
            gettext_lazy("Argent"),
            "ISK",
        ),
    ),
    "trips": Quantity(gettext_lazy("Allers-retours"), "5", default="1", low=1, whole=True),
    "extra_costs": Quantity(
        gettext_lazy("Coûts supplémentaires"),
        "200",
        default="0",
        low=-LARGEST,
        help=gettext_lazy(
            "Par aller-retour\u00a0: taxes, réparations, pots-de-vin. Un bonus est négatif."
        ),
    ),
    "fluctuation": percentage(
        gettext_lazy("Fluctuation du marché"),
        "10",
        default="0",
        help=gettext_lazy(
            "10\u00a0% pour un marché stable, de 20 à 50\u00a0% s’il est tenu par les joueurs."
        ),
    ),
    "game_type": ToolChoice(gettext_lazy("Type de jeu"), _GAME_TYPES, "mmo"),
}
_OPTIONS: dict[str, ToolField] = {
    "reputation": percentage(
        gettext_lazy("Remise de réputation"),
        default="0",
        help=gettext_lazy("Sur les coûts supplémentaires."),
    ),
    "spoilage": percentage(
        gettext_lazy("Cargaison avariée"),
        default="0",
        help=gettext_lazy("Retirée du prix de vente, à chaque trajet."),
    ),
    "seed": Quantity(
        gettext_lazy("Numéro du tirage"),
        optional=True,
        whole=True,
        high=LARGEST_SEED,
        help=gettext_lazy("Le même numéro redonne le même tirage."),
    ),
}
_SHARED = ("unit", "currency", "game_type", "seed")
_OWN = [name for name in _FIELDS | _OPTIONS if name not in _SHARED]


def _override(field: ToolField) -> ToolField:
    """The same field for another route, where a blank means the first route's value."""
    label = field.label or ""
    if isinstance(field, ToolChoice):
        return ToolChoice(label, {"": gettext_lazy("Idem"), **field.options})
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
            _("Revenu brut"): [c.revenue for c in cases],
            _("Coûts totaux"): [c.costs for c in cases],
            _("Profit net"): [c.profit for c in cases],
        }
        w.draw(
            _("Les trois cas (%(currency)s)") % {"currency": currency},
            "bar",
            map(str, CASES),
            series,
            "number",
        )
    for stream, (name, route) in enumerate(routes.items(), 1):
        lead = f"{name} — " if len(routes) > 1 or values["name"] else ""
        if stream == 1:
            if lead:
                w.steps_title = typeset(_("%(name)s : le calcul, pas à pas") % {"name": name})
            _steps(w, route, currency, values["unit"], is_alone=len(routes) == 1)
        _remarks(w, lead, route, currency)
        columns = dict(zip(map(str, CASES), route.cases(), strict=True))
        if (seed := values["seed"]) is not None:
            rolled, dice = route.roll(int(seed), stream)
            columns[_("Tirage")] = rolled
            w.say(
                lead
                + (
                    _(
                        "Le tirage %(seed)s (dés : %(first)s et %(second)s) donne un profit net de "
                        "%(profit)s."
                    )
                    % {
                        "seed": int(seed),
                        "first": dice[0],
                        "second": dice[1],
                        "profit": money(rolled.profit, currency),
                    }
                    if dice
                    else _("Le tirage %(seed)s donne un profit net de %(profit)s.")
                    % {"seed": int(seed), "profit": money(rolled.profit, currency)}
                )
            )
        w.table(
            lead + _("Ventilation (%(currency)s)") % {"currency": currency},
            (_("Chiffre"), *columns),
            ([str(label), *map(show, columns.values())] for label, show in _ROWS.items()),
        )
    return w


def _routes(values: Mapping[str, Any]) -> dict[str, Route]:
    first = {name: values[name] for name in _OWN} | {"game_type": values["game_type"]}
    routes = {}
    for number in (1, *OTHER_ROUTES):
        own = {n: v for n in _OWN if (v := values.get(f"{n}_{number}")) is not None}
        if own or number == 1:
            fields = first | {"name": None} | own if own else dict(first)
            name = fields.pop("name") or _("Route %(number)s") % {"number": number}
            if name in routes:
                raise NoAnswerError(
                    _("Deux routes s’appellent « %(name)s » : renommez-en une.") % {"name": name}
                )
            routes[name] = Route(**fields)
    return routes


def _or_dash(value: Decimal | None, show: Callable[[Decimal], str]) -> str:
    return UNDEFINED if value is None else show(value)


def _bare(value: Decimal) -> str:
    return money(value, "")


_ROWS: dict[Text, Callable[[Case], str]] = {
    gettext_lazy("Prix de vente ajusté"): lambda case: _bare(case.price),
    gettext_lazy("Multiplicateur de hasard"): lambda case: plain(case.luck, 4),
    gettext_lazy("Revenu brut"): lambda case: _bare(case.revenue),
    gettext_lazy("Coûts totaux"): lambda case: _bare(case.costs),
    gettext_lazy("Profit net"): lambda case: _bare(case.profit),
    gettext_lazy("Profit par trajet"): lambda case: _bare(case.per_trip),
    gettext_lazy("Profit par heure"): lambda case: _or_dash(case.per_hour, _bare),
    gettext_lazy("ROI"): lambda case: _or_dash(case.roi, rate),
    gettext_lazy("Marge bénéficiaire"): lambda case: _or_dash(case.margin, rate),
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
            _("Prix de vente ajusté"),
            _("prix de vente × (1 − part avariée)"),
            f"{in_full(route.sell_price)} × (1 − {exact.rate(route.spoilage)})",
            coins(c.price),
        )
    if route.fees != route.extra_costs:
        step(
            _("Coûts supplémentaires"),
            _("coûts × (1 − remise de réputation)"),
            f"{in_full(route.extra_costs)} × (1 − {exact.rate(route.reputation)})",
            coins(route.fees),
        )
    step(
        _("Revenu brut"),
        _("capacité × prix de vente ajusté × trajets × multiplicateur de hasard"),
        f"{cargo} × {in_full(c.price)} × {trips} × 1",
        coins(c.revenue),
    )
    step(
        _("Coûts totaux"),
        _("(capacité × prix d’achat + coûts supplémentaires) × trajets"),
        f"({cargo} × {in_full(route.buy_price)} + {in_full(route.fees)}) × {trips}",
        coins(c.costs),
    )
    step(
        _("Profit net"),
        _("revenu brut − coûts totaux"),
        f"{in_full(c.revenue)} − {in_full(c.costs)}",
        coins(c.profit),
        True,
    )
    step(
        _("Profit par trajet"),
        _("profit net ÷ trajets"),
        f"{in_full(c.profit)} ÷ {trips}",
        coins(c.per_trip),
    )
    if c.per_hour is not None:
        [hours] = exact.shortened(lambda hours: coins(c.profit / hours), route.hours)
        step(
            _("Profit par heure"),
            _("profit net ÷ (trajet aller en heures × 2 × trajets)"),
            f"{in_full(c.profit)} ÷ {exact.plain(hours)} h",
            coins(c.per_hour),
            True,
        )
    if c.roi is not None:
        step(
            _("ROI"),
            _("profit net ÷ coûts totaux"),
            f"{in_full(c.profit)} ÷ {in_full(c.costs)}",
            rate(c.roi),
            True,
        )
    if c.margin is not None:
        step(
            _("Marge bénéficiaire"),
            _("profit net ÷ revenu brut"),
            f"{in_full(c.profit)} ÷ {in_full(c.revenue)}",
            rate(c.margin),
        )
    if (floor := route.break_even_price) is not None:
        sound = f" × {exact.rate(1 - route.spoilage)}" if route.spoilage else ""
        step(
            _("Prix de vente d’équilibre"),
            _("coûts totaux ÷ quantités vendables"),
            f"{in_full(c.costs)} ÷ ({cargo} × {trips}{sound})" if floor else "",
            coins(floor),
        )
    step(
        _("Risque de perte"),
        _("part des tirages où le revenu brut reste sous les coûts"),
        "",
        _risk(route),
        True,
    )


def _risk(route: Route) -> str:
    chance = route.chance_of_loss()
    return (
        _("moins de %(value)s") % {"value": rate(0.0001)} if 0 < chance < 0.0001 else rate(chance)
    )


def _remarks(w: Working, lead: str, route: Route, currency: str) -> None:
    low, central, high = route.cases()
    if central.profit < 0:
        w.say(
            lead
            + _(
                "Dans le cas central, cette route perd %(profit)s : ses ventes ne couvrent pas ses "
                "coûts."
            )
            % {"profit": money(-central.profit, currency)},
            "warning",
        )
    elif low.profit != high.profit:
        w.judge(
            lead
            + _("Selon le marché et le hasard, le profit net va de %(low)s à %(high)s.")
            % {"low": money(low.profit, currency), "high": money(high.profit, currency)},
            is_good=low.profit >= 0,
        )
    for is_undefined, why in (
        (
            central.per_hour is None,
            _("Avec un temps de trajet nul, il n’y a pas de profit par heure."),
        ),
        (central.roi is None, _("Avec des coûts totaux nuls ou négatifs, il n’y a pas de ROI.")),
        (
            low.margin is None,
            _("Là où le revenu brut est nul, il n’y a pas de marge bénéficiaire."),
        ),
        (
            route.break_even_price is None,
            _("Sans cargaison à vendre, il n’y a pas de prix d’équilibre."),
        ),
    ):
        if is_undefined:
            w.say(lead + why, "warning")


def _compare(w: Working, routes: Mapping[str, Route], currency: str) -> None:
    low, central, high = zip(*(route.cases() for route in routes.values()), strict=True)
    hourly = {n: c.per_hour for n, c in zip(routes, central, strict=True) if c.per_hour is not None}
    if all(case.profit <= 0 for case in central):
        w.say(
            _("Dans le cas central, aucune de ces routes ne rapporte quoi que ce soit."), "warning"
        )
    elif any(profit > 0 for profit in hourly.values()):
        best = leaders(hourly)
        w.say(
            _("Meilleur profit par heure : %(best)s, avec %(hourly)s.")
            % {"best": all_of(best), "hourly": money(hourly[best[0]], currency)}
        )
    rows = [[str(label), *map(show, central)] for label, show in list(_ROWS.items())[2:]]
    rows += [
        [_("Profit net, cas bas"), *(_bare(case.profit) for case in low)],
        [_("Profit net, cas haut"), *(_bare(case.profit) for case in high)],
        [
            _("Prix de vente d’équilibre"),
            *(_or_dash(r.break_even_price, _bare) for r in routes.values()),
        ],
        [_("Risque de perte"), *map(_risk, routes.values())],
    ]
    w.table(
        _("Les routes côte à côte (%(currency)s)") % {"currency": currency},
        (_("Cas central"), *routes),
        rows,
    )
    series = {
        name: [case.profit for case in cases]
        for name, cases in zip(map(str, CASES), (low, central, high), strict=True)
    }
    richest = leaders({name: case.profit for name, case in zip(routes, central, strict=True)})
    w.finding = _("Meilleur profit dans le cas central : %(names)s") % {"names": all_of(richest)}
    w.draw(
        _("Le profit net de chaque route (%(currency)s)") % {"currency": currency},
        "bar",
        routes,
        series,
        "number",
    )


_FIRST = _FIELDS | _OPTIONS
CALCULATOR = Tool(
    slug="route-commerciale",
    title=gettext_lazy("Calculateur de route commerciale"),
    purpose=gettext_lazy(
        "Le profit d’une boucle d’achat et de revente dans un jeu vidéo ou un jeu de rôle."
    ),
    models=(),
    fields=_FIRST | {f"{name}_{n}": _override(_FIRST[name]) for n in OTHER_ROUTES for name in _OWN},
    work=_work,
    groups=[
        FieldGroup(gettext_lazy("Réputation, avarie et tirage"), list(_OPTIONS)),
        *(
            FieldGroup(
                format_lazy(gettext_lazy("Comparer avec une route {number}"), number=n),
                [f"{name}_{n}" for name in _OWN],
                gettext_lazy("Un champ laissé vide reprend la valeur de la route 1."),
            )
            for n in OTHER_ROUTES
        ),
    ],
    template="toolbox/trade_route.html",
)
