"""A company's own charts, each titled with what it shows."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from arena.economy.results.indicators import History
from arena.economy.volumes import Figures, whole_demand
from arena.engine.inputs.trades import Trade
from common.charts import Bridge, Chart, Series, Span, round_labels
from common.languages import ngettext
from common.numbers import euros, number, percent


def money_chart(history: History) -> Chart:
    """From facts that every scenario reports."""
    total = sum(facts["net_income"] for facts in history)
    title = (
        _("%(total)s gagnés depuis le début, et %(cash)s de trésorerie")
        if total >= 0
        else _("%(total)s perdus depuis le début, et %(cash)s de trésorerie")
    )
    return Chart(
        title % {"total": euros(abs(total)), "cash": euros(history[-1]["net_cash"])},
        "bar",
        "euros",
        round_labels(len(history)),
        [
            Series(_("Résultat net"), [facts["net_income"] for facts in history]),
            Series(_("Trésorerie nette"), [facts["net_cash"] for facts in history], colour="teal"),
        ],
    )


def revenue_chart(history: History, labels: Sequence[str] = ()) -> Chart:
    """From facts that every scenario reports."""
    revenues = [facts["revenue"] for facts in history]
    return Chart(
        _("%(total)s de ventes depuis le début") % {"total": euros(sum(revenues))},
        "bar",
        "euros",
        labels or round_labels(len(history)),
        [Series(_("Chiffre d’affaires"), revenues)],
        _("Chiffre d’affaires"),
    )


def volume_chart(history: History, trade: Trade) -> Chart:
    key, name = {
        "making": ("produced", _("Production")),
        "resale": ("produced", _("Achats")),
        "services": ("capacity", _("Capacité")),
    }[trade]
    series = [
        Series(_("Demande"), [whole_demand(facts) for facts in history], colour="orange"),
        Series(_("Ventes"), [facts["sold"] for facts in history], True, "indigo"),
        Series(name, [facts[key] for facts in history], colour="slate"),
    ]
    title, subject = _served(history[-1]), _("En volume")
    if len(history) > 1:
        return Chart(title, "line", "count", round_labels(len(history)), series, subject)
    bars = Series(_("Quantités"), [each.values[0] for each in series])
    names, colours = [each.name for each in series], [each.colour for each in series]
    return Chart(title, "bar", "count", names, [bars], subject, colours)


def missed_chart(facts: Figures) -> Chart:
    names = [_("Demande"), _("Ventes"), _("Ventes manquées")]
    units = Series(_("Quantités"), [whole_demand(facts), facts["sold"], facts["unmet"]])
    return Chart(_served(facts), "bar", "count", names, [units], colours=["slate", "green", "red"])


def earnings_chart(facts: Figures) -> Bridge:
    revenue, result = int(facts["revenue"]), int(facts["net_income"])
    steps = [
        Span(_("Charges variables"), -int(facts["variable_costs"])),
        Span(_("Charges fixes"), -int(facts["fixed_costs"])),
        Span(_("Intérêts et impôt"), result - int(facts["operating_result"])),
    ]
    return Bridge(
        _("%(revenue)s de ventes laissent un résultat de %(result)s")
        % {"revenue": euros(revenue), "result": euros(result)},
        Span(_("Ventes"), revenue),
        [step for step in steps if step.amount],
        Span(_("Résultat"), result),
    )


def _served(facts: Figures) -> str:
    if not (demand := whole_demand(facts)):
        return _("À ce tour, aucun client n’a choisi votre offre")
    if not (unmet := int(facts["unmet"])):
        return _("À ce tour, vous avez servi toute la demande")
    if unmet < demand / 100:
        title = ngettext(
            "À ce tour, vous n’avez manqué que %(count)s vente",
            "À ce tour, vous n’avez manqué que %(count)s ventes",
            unmet,
        )
        return title % {"count": number(unmet)}
    return _("À ce tour, vous avez servi %(part)s de la demande") % {
        "part": percent(facts["sold"] / demand, 0)
    }
