import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from pptx import Presentation

from arena.engine.accounting.statements import Accounts
from arena.games.rounds.postings import entries_of
from arena.games.seats.teams import rename_team
from arena.tests import classroom
from arena.tests.classroom import url
from common.jobs.tests.waiting import download
from common.numbers import euros
from dashboard.meeting.annual_report import AnnualReport, years_of
from dashboard.meeting.moves import closed_turns
from dashboard.meeting.questions import questions_for
from dashboard.meeting.tests.boardroom import decide, meeting_game


def credited(team, rounds, account):
    """Straight from the journal, without the entries that close a year."""
    entries = [each for each in entries_of(team, rounds) if each.label != "year_closing"]
    return -sum(n for each in entries for number, n in each.lines if number.startswith(account))


def test_rounds_add_up_by_financial_year():
    quarters = [Accounts({"701": -100 * n}, {"512": n}) for n in range(1, 7)]
    years = [
        (year.number, year.months, year.amount("revenue"), year.amount("net_cash"))
        for year in years_of(quarters, 90, 2026)
    ]
    assert years == [(2026, 12, 1000, 4), (2027, 6, 1100, 6)]


@pytest.mark.django_db
def test_the_documents_say_what_the_journal_says():
    game, lea, *_ = meeting_game(period="quarter")
    decide(lea, price=6100)
    classroom.close_rounds(game, 5)
    rename_team(game.pk, 1, "=1+1 <b> & Cie")
    team = game.teams.get(number=1)
    file = download(classroom.pupil_browser(lea), url("meeting:own_file", game, "pptx"))
    slides = Presentation(BytesIO(file.content)).slides
    assert slides[0].shapes.title.text == "=1+1 <b> & Cie"
    shapes = [shape for slide in slides for shape in slide.shapes]
    sales = next(shape.chart for shape in shapes if shape.has_chart).series[0].values
    assert list(sales) == [credited(team, [n], "70") / 100 for n in range(1, 6)]
    key_figures, _, income, _ = (
        [[cell.text for cell in row.cells][1:] for row in shape.table.rows]
        for shape in shapes
        if shape.has_table
    )
    for row, account in ((1, "70"), (3, ("6", "7"))):
        years = (range(1, 5), [5])
        assert key_figures[row] == [euros(credited(team, each, account)) for each in years]
    first_year = [int(re.sub(r"[^\d-]", "", row[0].replace("−", "-"))) for row in income[1:]]
    assert sum(first_year[place] for place in (0, 1, 3, 5)) == first_year[6]

    # The fifth round has since booked the allocation that the resolution proposes.
    [booked] = [each for each in entries_of(team, [5]) if each.label == "allocation"]
    resolution = list(AnnualReport(game, team).resolutions())[1]
    amounts = [euros(-n, 2) for account, n in booked.lines if not account.startswith("12")]
    assert amounts and all(amount in resolution for amount in amounts)


@pytest.mark.django_db
def test_one_archive_holds_every_teams_report_and_slides():
    game, *_ = meeting_game(teams=2)
    classroom.close_rounds(game)
    archive = download(classroom.staff_browser(game.teacher), url("meeting:every_file", game))
    with ZipFile(BytesIO(archive.content)) as files:
        found = [(name[0], name.split(".")[1], files.read(name)[:2]) for name in files.namelist()]
    assert found == [(n, *kind) for n in "12" for kind in (("pdf", b"%P"), ("pptx", b"PK"))]


@pytest.mark.django_db
def test_each_student_is_asked_about_what_they_decided():
    game, lea, noe, sam = meeting_game()
    decide(lea, price=6000, marketing=500_000)
    classroom.close_rounds(game)
    decide(lea, price=4500)
    decide(noe, marketing=900_000)
    classroom.close_rounds(game)
    late = classroom.new_seat(game, "Zoé")
    asked = questions_for(game, closed_turns(game, lea.team), [lea, noe, late]).by_seat
    facts = {seat: [" ".join(each.fact.split()) for each in asked[seat.pk]] for seat in (lea, noe)}
    assert "Tour 2. Prix de vente : de 60 € HT à 45 € HT." in facts[lea][0]
    assert ["de 5 000 € à 9 000 €" in fact for fact in facts[noe]] == [True]
    assert [each.tie for each in asked[noe.pk] + asked[late.pk]] == ["own", "team"]
    idle = questions_for(game, closed_turns(game, sam.team), [sam])
    assert "aucune décision" in idle.for_team[-1].fact
    assert idle.by_seat[sam.pk] == []
    lea.team.holdings.create(seat=late, number=2, desks=["marketing"])
    with_roles = questions_for(game, closed_turns(game, lea.team), [late])
    assert [each.tie for each in with_roles.by_seat[late.pk]] == ["desk", "desk"]
    assert with_roles.desks[late.pk] == ["Marketing"]
