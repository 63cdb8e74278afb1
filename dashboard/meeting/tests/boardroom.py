"""A game whose teams have played, and a juror's open page."""

from html.parser import HTMLParser

from django.test import Client
from django.urls import reverse

from arena.economy.deciding.open_round import OpenRound
from arena.games.rounds.drafts import save_draft
from arena.games.seats.seating import change_team
from arena.tests import classroom
from dashboard.meeting.jury import add_juror


def meeting_game(**design):
    """Léa and Noé are in team 1, and Sam in team 2."""
    game = classroom.new_game(seed="2a", teacher_options={"meeting": True}, **design)
    seats = [classroom.new_seat(game, name) for name in ("Léa", "Noé", "Sam")]
    for seat, number in zip(seats, (1, 1, 2), strict=True):
        change_team(game.pk, seat.pk, number)
        seat.refresh_from_db()
    return game, *seats


def decide(seat, **levers):
    seat.refresh_from_db()
    seat.game.refresh_from_db()
    desk = OpenRound(seat.game, seat.team)
    shown = desk.starting_point()
    save_draft(seat, desk.new_stamp().showing(shown), {**shown, **levers})


def new_juror(game, name="M. Petit"):
    add_juror(game.pk, name)
    return game.jurors.get(name=name)


class OpenSheet(HTMLParser):
    """It sends all that it shows, as a browser does."""

    def __init__(self, juror, team=1, game=None):
        super().__init__()
        team_id = (game or juror.game).teams.get(number=team).pk
        self.address, self.values = reverse("meeting:sheet", args=[juror.token, team_id]), {}
        self.page = Client().get(self.address)
        self.feed(self.page.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and (given["type"] == "hidden" or "checked" in given):
            self.values[given["name"]] = given.get("value", "")

    def mark(self, seat=None, **levels):
        self.values |= {f"{key}-{seat.pk if seat else 'team'}": n for key, n in levels.items()}
        return self.send()

    def send(self, **more):
        self.values |= more
        return Client().post(self.address, self.values, headers={"HX-Request": "true"})
