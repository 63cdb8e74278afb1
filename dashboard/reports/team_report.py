"""A team's report. It holds only what the team may already read on its pages, and no mark."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from arena.economy.deciding.decision_sheet import label_of
from arena.economy.deciding.played import played_summary
from arena.economy.portfolio.sales import splits_of
from arena.economy.portfolio.workshops import loads_of
from arena.economy.results.company_charts import money_chart, revenue_chart
from arena.economy.results.indicators import INDICATORS
from arena.engine.accounting.statements import STATEMENTS, Accounts
from arena.games.rounds.postings import accounts_by_round
from arena.models import Game, Seat, Team, Turn
from arena.words.statements import caption
from common.charts import round_labels
from common.documents.pdf import Document
from common.numbers import euros, number, percent, quantity
from competition.options import ranked_rounds
from competition.ranking import Ranking
from pedagogy.debrief.background import read_debriefs
from pedagogy.debrief.game_story import game_story, game_summary

PRINTED_STATEMENTS = ("resultat", "bilan", "fonctionnel")
MOST_COLUMNS, MOST_ROWS = 7, 42
_BEFORE_A_WORD = re.compile(r"\u00a0(?=\w{4})")  # A narrow cell must be able to break there.


class ReportTable(NamedTuple):
    title: str
    columns: list[str]
    rows: list[tuple[str, str, list[str]]]  # A look, a label, and the cells.

    @property
    def fits_a_page(self) -> bool:
        """A longer one cannot be kept whole, and trying would leave a page blank."""
        return len(self.rows) <= MOST_ROWS

    def split(self) -> Iterator["ReportTable"]:
        """Into even parts that each fit the page's width."""
        width = ceil(len(self.columns) / ceil(len(self.columns) / MOST_COLUMNS))
        for start in range(0, len(self.columns), width):
            part = slice(start, start + width)
            rows = [(look, label, cells[part]) for look, label, cells in self.rows]
            yield ReportTable(self.title, self.columns[part], rows)


def team_report(game: Game, team: Team) -> Document:
    """Once its debriefs have been worked out."""
    debriefs = read_debriefs(game, team)
    turns = list(team.turns.filter(number__lt=game.open_round).defer("opening"))
    history = [turn.facts for turn in turns]
    context = {
        "game": game,
        "team": team,
        "members": team.seats.filter(status=Seat.Status.ACTIVE),
        "summary": game_summary(history),
        "history": history,
        "charts": [revenue_chart(history), money_chart(history)],
        "indicators": list(_indicators(game, history)),
        "sales": list(_sales(game, history)),
        "decisions": list(_decisions(game, turns)),
        "statements": list(_statements(game, team)),
        "debriefs": debriefs,
        "lessons": game_story(list(zip(history, debriefs, strict=True))).lessons
        if debriefs
        else (),
        **_standing(game, team),
    }
    return Document(_("rapport %(team)s") % {"team": team}, "reports/pdf/team.html", context)


def _standing(game: Game, team: Team) -> dict[str, Any]:
    if not ranked_rounds(game):
        return {"place": None}
    ranking = Ranking(game, ranked_rounds(game), team)
    return {
        "place": ranking.own,
        "companies": len(ranking.places),
        "profile": ranking.profile(ranking.own),
        "ipg_history": [table[team.key] for table in ranking.history],
    }


def _indicators(game: Game, history: Sequence[Any]) -> Iterator[ReportTable]:
    """Those of the first level, which are the ones that the trade steers by."""
    if not (rules := game.economy_rules):
        return
    rows = [
        (
            "",
            str(label),
            [quantity(facts[key], unit) if key in facts else "—" for facts in history],
        )
        for key in rules.economy.levels[0].indicators
        for label, unit, *__ in [INDICATORS[key]]
    ]
    yield from ReportTable(_("Indicateur"), round_labels(len(history)), rows).split()


def _sales(game: Game, history: Sequence[Any]) -> Iterator[ReportTable]:
    """Only for a company that has several markets."""
    if not (rules := game.economy_rules) or not rules.setup.home:
        return
    rows: list[tuple[str, str, list[str]]] = []
    for rounds in zip(*(splits_of(rules.economy, facts) for facts in history), strict=True):
        amounts = [{each.name: euros(each.revenue) for each in split.slices} for split in rounds]
        rows.append(("section", rounds[0].title, []))
        rows += [
            ("", name, [each.get(name, "—") for each in amounts])
            for name in dict.fromkeys(name for each in reversed(amounts) for name in each)
        ]
    rows.append(("total", _("Chiffre d’affaires"), [euros(facts["revenue"]) for facts in history]))
    if rules.economy.workshops:
        rows.append(("section", _("Charge des ateliers"), []))
    for loads in zip(*(loads_of(rules.economy, facts) for facts in history), strict=True):
        rows.append(("", loads[0].name, [percent(each.share, 0) for each in loads]))
    yield from ReportTable(_("Ventes"), round_labels(len(history)), rows).split()


def _decisions(game: Game, turns: Sequence[Turn]) -> Iterator[ReportTable]:
    """None for a scenario played move by move, whose moves are in its books."""
    if not (rules := game.economy_rules):
        return
    played = [dict(played_summary(rules, turn)) for turn in turns]
    in_order = [label_of(rules.setup, control) for control in rules.setup.open_controls]
    rows = [
        ("", label, [_BEFORE_A_WORD.sub(" ", each.get(label, "—")) for each in played])
        for label in dict.fromkeys([*in_order, *(label for each in played for label in each)])
        if any(label in each for each in played)
    ]
    rows.append(("muted", _("Origine"), [turn.get_source_display() for turn in turns]))
    yield from ReportTable(_("Décision"), round_labels(len(turns)), rows).split()


def _statements(game: Game, team: Team) -> Iterator[ReportTable]:
    accounts = accounts_by_round(team)
    rounds = {
        _("Tour %(name)s") % {"name": each}: accounts[each]
        for each in accounts
        if 0 < each < game.open_round
    }
    return statement_tables(PRINTED_STATEMENTS, accounts[0], rounds)


def statement_tables(
    keys: Collection[str], opening: Accounts, periods: Mapping[str, Accounts]
) -> Iterator[ReportTable]:
    """`periods` are by the head of their column."""
    for statement in (each for each in STATEMENTS if each.key in keys):
        is_about_flows = statement.sections[0].figures[0].basis == "movements"
        shown = periods if is_about_flows else {_("Ouverture"): opening, **periods}
        rows: list[tuple[str, str, list[str]]] = []
        for section in statement.sections:
            rows += [("section", caption(section), [])] if section.key else []
            for figure in section.figures:
                amounts = [figure.amount(each) for each in shown.values()]
                if figure.emphasis or any(amounts):
                    cells = [number(each / 100, 2) for each in amounts]  # So that they add up.
                    rows.append((figure.emphasis, caption(figure), cells))
        yield from ReportTable(caption(statement), list(shown), rows).split()
