"""A company's annual report, summed from its ledger by financial year. It holds no mark or rank."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.economy.results.company_charts import money_chart, revenue_chart
from arena.engine.accounting import accounts as plan
from arena.engine.accounting.calendar import MONTH, YEAR, financial_year
from arena.engine.accounting.statements import FIGURES, Accounts
from arena.engine.accounting.year_end import allocation
from arena.games.rounds.postings import accounts_by_round
from arena.models import Game, Team
from arena.words.accounts import account_name
from arena.words.statements import caption
from common.charts import Chart
from common.documents.pdf import Document
from common.languages import ngettext
from common.numbers import euros, percent
from common.wording import labelled, one_by_one
from dashboard.meeting.moves import Move, closed_turns, moves_of, varied
from dashboard.meeting.sheets import members_of
from dashboard.reports.team_report import ReportTable, statement_tables

KEY_FIGURES = ("revenue", "operating_result", "net_income", "caf", "equity", "debt", "net_cash")
STATEMENTS = ("resultat", "bilan", "tresorerie")
MAIN_MOVES = 6


class Year(NamedTuple):
    number: int  # As the calendar has it.
    months: int
    accounts: Accounts

    @property
    def is_closed(self) -> bool:
        return self.months * MONTH == YEAR

    @property
    def label(self) -> str:
        if self.is_closed:
            return str(self.number)
        label = ngettext("%(year)s (%(months)s mois)", "%(year)s (%(months)s mois)", self.months)
        return label % {"year": self.number, "months": self.months}

    def amount(self, key: str) -> int:
        return FIGURES[key].amount(self.accounts)

    def ratio(self, part: str, whole: str) -> str:
        base = self.amount(whole)
        return percent(self.amount(part) / base) if base > 0 else "—"


class AnnualReport:
    """For a game on the engine that has closed a round."""

    def __init__(self, game: Game, team: Team) -> None:
        rules = game.economy_rules
        assert rules
        self.game, self.team, self.rules = game, team, rules
        self.members = members_of(team)
        self.turns = closed_turns(game, team)
        self.history = [turn.facts for turn in self.turns]
        books = accounts_by_round(team)
        self.opening = books[0]
        rounds = [books[turn.number] for turn in self.turns]
        self.years = list(years_of(rounds, rules.setup.days, rules.first_year))

    @property
    def title(self) -> str:
        return _("rapport annuel %(team)s") % {"team": self.team}

    @property
    def document(self) -> Document:
        return document_of(self.title, [self])

    @property
    def charts(self) -> list[Chart]:
        return [revenue_chart(self.history), money_chart(self.history)]

    @cached_property
    def main_moves(self) -> list[Move]:
        chosen = varied(moves_of(self.game, self.turns), MAIN_MOVES)
        return sorted(chosen, key=lambda move: move.turn.number)

    def figures(self, keys: Sequence[str] = KEY_FIGURES) -> ReportTable:
        rows = [
            ("", caption(FIGURES[key]), [euros(year.amount(key)) for year in self.years])
            for key in keys
        ]
        return ReportTable(_("Exercice"), [year.label for year in self.years], rows)

    def ratios(self) -> ReportTable:
        """None that depends on a year's length, so that an unfinished one can be compared."""
        rows = [
            ("", label, [year.ratio(part, whole) for year in self.years])
            for label, part, whole in (
                (_("Taux de marge sur coût variable"), "contribution", "revenue"),
                (_("Profitabilité"), "net_income", "revenue"),
                (_("Solvabilité"), "equity", "total_assets"),
                (_("Emprunts sur capitaux propres"), "debt", "equity"),
            )
        ]
        return ReportTable(_("Exercice"), [year.label for year in self.years], rows)

    def statements(self) -> list[ReportTable]:
        periods = {year.label: year.accounts for year in self.years}
        return list(statement_tables(STATEMENTS, self.opening, periods))

    def review(self) -> Iterator[str]:
        """The last year, in words."""
        last = self.years[-1]
        figures = {
            "year": last.label,
            "revenue": euros(last.amount("revenue")),
            "result": euros(last.amount("net_income")),
        }
        yield (
            _(
                "En %(year)s, la société réalise %(revenue)s de chiffre d’affaires, pour un "
                "résultat net de %(result)s."
            )
            % figures
        )
        if len(self.years) > 1 and last.is_closed and (base := self.years[-2].amount("revenue")):
            growth = percent(last.amount("revenue") / base - 1, signed=True)
            yield _("En un an, le chiffre d’affaires varie de %(growth)s.") % {"growth": growth}
        yield (
            _(
                "Depuis l’ouverture, ses capitaux propres sont passés de %(equity_before)s à "
                "%(equity)s, et sa trésorerie nette de %(cash_before)s à %(cash)s."
            )
            % {
                "equity_before": euros(FIGURES["equity"].amount(self.opening)),
                "equity": euros(last.amount("equity")),
                "cash_before": euros(FIGURES["net_cash"].amount(self.opening)),
                "cash": euros(last.amount("net_cash")),
            }
        )
        if dividends := -sum(year.amount("dividend_flow") for year in self.years):
            yield _("Elle a versé %(amount)s de dividendes.") % {"amount": euros(dividends)}

    def resolutions(self) -> Iterator[str]:
        """Only a closed year has accounts to approve. Its result goes where the books put it."""
        for year in [each for each in self.years if each.is_closed][-1:]:
            yield (
                _(
                    "Approuver les comptes de l’exercice %(year)s, dont le résultat net est de "
                    "%(result)s."
                )
                % {"year": year.number, "result": euros(year.amount("net_income"), 2)}
            )
            lines = allocation(self.rules.economy.tax, year.accounts.balances)
            if shares := [
                labelled(account_name(account), euros(-amount, 2))
                for account, amount in lines
                if amount and account not in (plan.YEAR_PROFIT, plan.YEAR_LOSS)
            ]:
                yield _("Affecter ce résultat comme suit. %(shares)s.") % {
                    "shares": one_by_one(shares)
                }
        if not (last := self.years[-1]).is_closed:
            yield (
                _(
                    "Prendre acte de la situation intermédiaire de %(year)s, dont le résultat net "
                    "est de %(result)s."
                )
                % {"year": last.label, "result": euros(last.amount("net_income"), 2)}
            )
        yield _("Renouveler sa confiance à l’équipe de direction.")


def document_of(title: str, reports: Sequence[AnnualReport]) -> Document:
    context = {"title": title, "game": reports[0].game, "reports": reports}
    return Document(title, "meeting/pdf/reports.html", context)


def years_of(rounds: Sequence[Accounts], days: int, first_year: int) -> Iterator[Year]:
    """From each round's accounts, the first round first."""
    by_year: dict[int, list[Accounts]] = {}
    for number, accounts in enumerate(rounds, 1):
        by_year.setdefault(financial_year(number * days), []).append(accounts)
    for year, parts in by_year.items():
        movements = Counter[str]()
        for part in parts:
            movements.update(part.movements)
        summed = Accounts(movements, parts[-1].balances)
        yield Year(first_year + year - 1, len(parts) * days // MONTH, summed)
