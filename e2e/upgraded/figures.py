"""The results, ranks and marks of a whole installation, as its users read them."""

import csv
from io import StringIO

from arena.engine.accounting.statements import FIGURES
from arena.games.rounds.postings import accounts_by_round
from arena.models import Game
from arena.tests.classroom import staff_browser, url
from competition.championship.models import Championship
from competition.championship.progress import Progress
from competition.ranking import Ranking
from pedagogy.episodes.cohort_report import report_of
from pedagogy.episodes.models import Cohort

TOTALS = ("revenue", "operating_result", "net_income", "equity", "frng", "bfr", "net_cash")
MARK_COLUMNS = ("Note sur 20", "Situations sur 20", "IPG sur 20", "Commentaire")


def figures():
    return {
        "games": {game.slug: _game(game) for game in Game.objects.all()},
        "championships": {each.slug: _championship(each) for each in Championship.objects.all()},
        "cohorts": {each.slug: _cohort(each) for each in Cohort.objects.all()},
    }


def _game(game):
    closed = range(1, game.open_round)
    books = {team.name: accounts_by_round(team) for team in game.teams.all()}
    return {
        "results": {
            name: [
                " ".join(str(FIGURES[key].amount(accounts[n])) for key in TOTALS) for n in closed
            ]
            for name, accounts in books.items()
        },
        "ranks": [
            ", ".join(f"{p.rank} {p.team} {p.ipg:.4f}" for p in Ranking(game, n).places)
            for n in closed
        ],
        "marks": _marks(game) if game.teacher and closed else {},
    }


def _marks(game):
    file = staff_browser(game.teacher).get(url("reports:french_csv", game))
    rows = csv.DictReader(StringIO(file.content.decode("utf-8-sig")), delimiter=";")
    return {row["Élève"]: " | ".join(row[column] for column in MARK_COLUMNS) for row in rows}


def _championship(championship):
    progress = Progress(championship)
    return {
        "podium": [row.entry.name for row in progress.podium],
        "stages": [
            [f"{row.place} {row.entry} {row.ipg} {row.is_qualified}" for row in stage.rows]
            for stage in progress.stages
        ],
    }


def _cohort(cohort):
    report = report_of(cohort)
    return {
        "people": [report.members, report.finishers],
        "bands": {
            each.key: "".join(str(int(s.band)) for spread in each.spreads for s in spread.choices)
            for each in report.episodes
        },
    }
