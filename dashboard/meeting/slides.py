"""A team's slides. The books fill in the figures, and leave the team to say what they mean."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from arena.economy.results.company_charts import volume_chart
from arena.engine.accounting.statements import FIGURES
from arena.words.statements import caption
from common.documents.slides import Deck, Plot, Slide
from common.numbers import euros, percent, rounded_euros, rounded_parts
from common.palette import COLOURS
from dashboard.meeting.annual_report import AnnualReport, Year
from dashboard.reports.team_report import ReportTable

YEARS_SHOWN = 4  # The last ones. More would not be read from the back of a room.


def deck_of(report: AnnualReport) -> Deck:
    title = _("diaporama %(team)s") % {"team": report.team}
    return Deck(title, COLOURS[report.team.colour], list(_slides(report)))


def _slides(report: AnnualReport) -> Iterator[Slide]:
    revenue, money = report.charts
    heading = _("Assemblée générale, exercice %(year)s") % {"year": report.years[-1].label}
    yield Slide(
        report.team.name,
        _("Présentez-vous, puis annoncez en une phrase ce que vos associés doivent retenir."),
        lines=[heading, ", ".join(seat.name for seat in report.members)],
    )
    yield Slide(_("Les chiffres clés"), " ".join(report.review()), table=_rows(report.figures()))
    yield Slide(
        _("Notre stratégie"),
        _("À compléter. Dites ce que vous avez choisi, et à quoi vous avez renoncé."),
        lines=[
            _("Les clients que nous visons : …"),
            _("Ce qui nous distingue de nos concurrents : …"),
            _("Ce à quoi nous avons renoncé : …"),
        ],
    )
    if report.main_moves:
        yield Slide(
            _("Nos principales décisions"),
            _(
                "Gardez-en trois. Pour chacune, dites ce que vous saviez, ce que vous attendiez, "
                "et ce qui est arrivé."
            ),
            table=[
                (_("Tour"), _("Décision"), _("Notre choix")),
                *((str(move.turn.number), move.label, move.change) for move in report.main_moves),
            ],
            text_widths=(10, 40, 50),
        )
    yield Slide(
        revenue.title,
        _("Expliquez la plus forte variation : vient-elle du prix, des volumes ou du marché ?"),
        plot=Plot.of(revenue, _("Chiffre d’affaires, en euros")),
    )
    yield _volumes(report)
    yield Slide(
        money.title,
        _(
            "Montrez un tour où le résultat et la trésorerie ne vont pas ensemble, et dites "
            "pourquoi."
        ),
        plot=Plot.of(money, _("Résultat net et trésorerie nette, en euros")),
    )
    yield Slide(
        _("Du chiffre d’affaires au résultat"),
        _(
            "Dites ce que chaque vente laisse, et combien il en faut pour couvrir les charges "
            "fixes."
        ),
        table=_income(report.years[-YEARS_SHOWN:]),
        bold_rows=(3, 5, 7),
    )
    yield Slide(
        _("Notre situation financière"),
        _("FRNG − BFR = trésorerie nette. Dites lequel des deux explique votre trésorerie."),
        table=[*_funding(report.years[-YEARS_SHOWN:]), *_rows(report.ratios())[-2:]],
        bold_rows=(3,),
    )
    yield Slide(
        _("Et maintenant"),
        _("À compléter. Un objectif chiffré convainc mieux qu’une promesse."),
        lines=[
            _("Notre meilleure décision : …"),
            _("L’erreur que nous ne referions pas : …"),
            _("Notre objectif pour l’an prochain, en chiffres : …"),
            _("Le principal risque, et notre parade : …"),
        ],
    )
    yield Slide(
        _("Les résolutions soumises au vote"),
        _("Lisez-les, puis invitez le jury à poser ses questions."),
        lines=list(report.resolutions()),
    )


def _volumes(report: AnnualReport) -> Slide:
    chart = volume_chart(report.history, report.rules.economy.trade)
    sold, unmet = (sum(facts[key] for facts in report.history) for key in ("sold", "unmet"))
    title = _("Nous avons servi %(part)s de la demande") % {
        "part": percent(sold / (sold + unmet)) if sold + unmet else "—"
    }
    notes = _("Dites comment vous avez prévu la demande, et ce qu’ont coûté les écarts.")
    return Slide(title, notes, plot=Plot.of(chart, _("En volume")))


def _rows(table: ReportTable) -> list[list[str]]:
    lines = [(table.title, table.columns), *((label, cells) for __, label, cells in table.rows)]
    return [[label, *cells[-YEARS_SHOWN:]] for label, cells in lines]


def _income(years: Sequence[Year]) -> list[list[str]]:
    """Each charge is the gap between two rounded lines, so that a column adds up."""
    columns = []
    for year in years:
        keys = ("revenue", "contribution", "operating_result", "net_income")
        sales, margin, operating, net = (rounded_euros(year.amount(key)) for key in keys)
        amounts = (sales, margin - sales, margin, operating - margin, operating, net - operating)
        columns.append([year.label, *map(euros, (*amounts, net))])
    above = ("revenue", "variable_costs", "contribution", "fixed_costs", "operating_result")
    labels = [*_captions(*above), _("Intérêts, impôt et autres"), *_captions("net_income")]
    return [list(row) for row in zip([_("Exercice"), *labels], *columns, strict=True)]


def _funding(years: Sequence[Year]) -> list[list[str]]:
    columns = []
    for year in years:
        cash = rounded_euros(year.amount("net_cash"))
        frng, need = rounded_parts([year.amount("frng"), -year.amount("bfr")], cash)
        columns.append([year.label, *map(euros, (frng, -need, cash))])
    labels = [_("Exercice"), *_captions("frng", "bfr", "net_cash")]
    return [list(row) for row in zip(labels, *columns, strict=True)]


def _captions(*keys: str) -> list[str]:
    return [caption(FIGURES[key]) for key in keys]
