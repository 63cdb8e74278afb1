"""A closed round replayed with another decision. Nothing is stored or scored."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.economy.volumes import whole_demand
from arena.engine.inputs.levers import Decision
from arena.engine.inputs.schema import Data
from arena.scenarios.analysis import Analyst, Played
from arena.scenarios.formulas import Prose
from common.numbers import euros
from pedagogy.debrief.explanation import result_words

_ROWS = (
    ("demand", gettext_lazy("Demande reçue"), "count"),
    ("sold", gettext_lazy("Ventes"), "count"),
    ("unmet", gettext_lazy("Demande non servie"), "count"),
    ("scrapped", gettext_lazy("Rebuts"), "count"),
    ("stock_units", gettext_lazy("Stock final"), "count"),
    ("idle", gettext_lazy("Capacité inemployée"), "count"),
    ("revenue", gettext_lazy("Chiffre d’affaires"), "euros"),
    ("operating_result", gettext_lazy("Résultat d’exploitation"), "euros"),
    ("net_income", gettext_lazy("Résultat net"), "euros"),
    ("bfr", gettext_lazy("Besoin en fonds de roulement"), "euros"),
    ("net_cash", gettext_lazy("Trésorerie nette"), "euros"),
)


class ComparedFigure(Data):
    key: str
    label: str
    unit: str  # For `common.numbers.quantity`.
    played: int
    replayed: int


class SandboxResult(Data):
    rows: tuple[ComparedFigure, ...]
    sentence: Prose


def sandbox(rules: Analyst, played: Played, key: str, changes: Decision) -> SandboxResult:
    """`changes` overrides the levers that it names. Rivals and luck stay as they were."""
    analysis = rules.analyse(played, key)
    before, after = (
        {**facts, "demand": whole_demand(facts)}
        for facts in (analysis.facts(), analysis.replay(changes))
    )
    gain, cash = (after[name] - before[name] for name in ("net_income", "net_cash"))
    clauses = [
        _("Vous auriez eu %(net_income)s") % {"net_income": result_words(after["net_income"])}
    ]
    if abs(gain) >= 50:
        said = (
            _("soit %(amount)s de résultat en plus")
            if gain > 0
            else _("soit %(amount)s de résultat en moins")
        )
        clauses.append(said % {"amount": euros(abs(gain))})
    else:
        clauses.append(_("comme dans la partie"))
    if abs(cash) >= 50:
        said = (
            _("avec %(amount)s de trésorerie en plus")
            if cash > 0
            else _("avec %(amount)s de trésorerie en moins")
        )
        clauses.append(said % {"amount": euros(abs(cash))})
    hidden = "stock_units" if "idle" in before else "idle"
    rows = tuple(
        ComparedFigure(
            key=name,
            label=str(label),
            unit=unit,
            played=int(before[name]),
            replayed=int(after[name]),
        )
        for name, label, unit in _ROWS
        if name != hidden and (name != "scrapped" or before[name] or after[name])
    )
    return SandboxResult(rows=rows, sentence=f"{', '.join(clauses)}.")
