"""What a company supplies, and could supply."""

from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.wording import all_of
from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import Quantity, amount
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, money, plain, rate


@tool(
    "productivite",
    gettext_lazy("Productivité"),
    gettext_lazy("Ce que chaque personne fournit, et où se perd le reste."),
    "productivity",
    launched=Quantity(gettext_lazy("Volume traité"), "1 050", known="launched"),
    scrapped=Quantity(gettext_lazy("Dont pertes et défauts"), "50", known="scrapped", default="0"),
    headcount=Quantity(gettext_lazy("Effectif"), "4", known="prev_headcount"),
    possible=Quantity(
        gettext_lazy("Volume possible avec cet effectif"), "1 250", known="labour_limit"
    ),
    wages=amount(gettext_lazy("Charges de personnel"), "12 000", optional=True),
)
def productivity(
    launched: Decimal,
    scrapped: Decimal,
    headcount: Decimal,
    possible: Decimal,
    wages: Decimal | None,
) -> Working:
    if not headcount:
        raise NoAnswerError(_("Sans effectif, il n’y a pas de volume par personne."))
    if scrapped > launched:
        raise NoAnswerError(_("Les pertes ne peuvent pas dépasser le volume traité."))
    if launched > possible:
        raise NoAnswerError(_("Le volume traité ne peut pas dépasser le volume possible."))
    w, good, idle = Working(), launched - scrapped, possible - launched
    w.step(
        _("Volume vendable"),
        _("volume traité − pertes"),
        f"{exact.plain(launched)} − {exact.plain(scrapped)}",
        plain(good),
    )
    w.step(
        _("Productivité par personne"),
        _("volume vendable ÷ effectif"),
        f"{exact.plain(good)} ÷ {exact.plain(headcount)}",
        plain(good / headcount),
        key=True,
    )
    w.step(
        _("Productivité possible"),
        _("volume possible ÷ effectif"),
        f"{exact.plain(possible)} ÷ {exact.plain(headcount)}",
        plain(possible / headcount),
        key=True,
    )
    if wages is not None and good:
        w.step(
            _("Coût unitaire du travail"),
            _("charges de personnel ÷ volume vendable"),
            f"{exact.money(wages)} ÷ {exact.plain(good)}",
            money(wages / good),
            key=True,
        )
    w.say(
        _("Volume perdu : %(idle)s par sous-activité, et %(scrapped)s en défauts.")
        % {"idle": plain(idle), "scrapped": plain(scrapped)}
    )
    w.draw(
        _("Ce que devient le volume possible"),
        "bar",
        (_("Vendable"), _("Pertes"), _("Sous-activité")),
        {_("Quantités"): (good, scrapped, idle)},
        "count",
    )
    return w


@tool(
    "capacite",
    gettext_lazy("Capacité et goulot"),
    gettext_lazy(
        "Comparer le volume nécessaire à ce que permettent les équipements et le personnel."
    ),
    "capacity",
    demand=Quantity(gettext_lazy("Demande à servir"), "1 700", known="demand"),
    stock=Quantity(gettext_lazy("Stock disponible"), "100", known="stock_units", default="0"),
    machines=Quantity(gettext_lazy("Limite des équipements"), "1 500", known="machine_limit"),
    labour=Quantity(gettext_lazy("Limite du personnel"), "1 250", known="labour_limit"),
)
def capacity(demand: Decimal, stock: Decimal, machines: Decimal, labour: Decimal) -> Working:
    w, needed, limit = Working(), max(Decimal(0), demand - stock), min(machines, labour)
    w.step(
        _("Volume nécessaire"),
        _("demande − stock disponible"),
        f"{exact.plain(demand)} − {exact.plain(min(stock, demand))}",
        plain(needed),
        key=True,
    )
    w.step(_("Capacité"), _("la plus basse des deux limites"), "", plain(limit), key=True)
    if limit:
        w.step(
            _("Taux de charge"),
            _("volume nécessaire ÷ capacité"),
            f"{exact.plain(needed)} ÷ {exact.plain(limit)}",
            rate(needed / limit),
            key=True,
        )
    else:
        w.say(_("Avec une capacité nulle, il n’y a pas de taux de charge."), "warning")
    if needed > limit:
        w.step(
            _("Manque"),
            _("volume nécessaire − capacité"),
            f"{exact.plain(needed)} − {exact.plain(limit)}",
            plain(needed - limit),
            key=True,
        )
        short = [
            name
            for name, each in ((_("les équipements"), machines), (_("le personnel"), labour))
            if each < needed
        ]
        w.say(
            _("La demande ne sera pas servie en entier. Ce qui bloque : %(short)s.")
            % {"short": all_of(short)},
            "warning",
        )
    else:
        w.say(_("La capacité suffit à servir cette demande, hors pertes."), "success")
    w.illustrated = 1
    w.draw(
        _("Le besoin et les limites"),
        "bar",
        (_("Nécessaire"), _("Équipements"), _("Personnel")),
        {_("Quantités"): (needed, machines, labour)},
        "count",
    )
    return w
