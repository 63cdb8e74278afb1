"""The teacher's pages, with 12 teams and 60 listed pupils who have all answered and decided."""

from django.urls import reverse

from arena.economy.deciding.open_round import OpenRound
from arena.games.rounds.drafts import save_draft
from arena.games.seats.class_lists import MAX_PUPILS, import_pupils
from arena.games.seats.list_matching import Pupil
from arena.tests import classroom
from dashboard.teacher.rosters.reading import read_roster
from e2e.bench.measure import page, typical
from pedagogy.tests.pupils import answer_well


def full_class():
    game = classroom.new_game(teams=12, bots=2, level=3, class_name="TSTMG1")
    names = [f"DUPONT Camille {number}" for number in range(60)]
    import_pupils(game.school_class_id, [Pupil(name) for name in names])
    seats = [classroom.new_seat(game, name) for name in names]
    classroom.close_rounds(game, 2)
    for seat in seats:
        answer_well(seat)
    classroom.close_rounds(game)
    for index, seat in enumerate(seats[:12]):
        plan = OpenRound(game, seat.team).starting_point()
        save_draft(seat, classroom.stamp_of(seat), plan | {"price": plan["price"] + 100 * index})
    return game


def measures():
    game = full_class()
    desk = classroom.staff_browser(game.teacher)
    for name, address in {
        "games and classes": reverse("teacher:games"),
        "class list": reverse("teacher:class", args=[game.school_class_id]),
        "live screen": classroom.url("teacher:game", game),
        "pupils and teams": classroom.url("teacher:pupils", game),
        "team cards": classroom.url("teacher:cards", game),
        "event cards": classroom.url("teacher:events", game, 4),
        "a situation": classroom.url("teacher:situation", game, next(iter(game.rules.situations))),
        "settings": classroom.url("teacher:settings", game),
        "projector": classroom.url("teacher:projector", game, tour=4),
        "projected ranking": classroom.url("teacher:podium", game, 3, vus=14),
        "class debrief": classroom.url("teacher:class_debrief", game, 3),
    }.items():
        yield page(f"Teacher, 60 pupils: {name}", desk, address)
    longest = ("Nom;Prénom;Né(e) le\n" + "LEFÈVRE;Léa;01/03/2010\n" * MAX_PUPILS).encode("cp1252")
    yield typical("Read a list of 2,000 pupils", lambda: read_roster(longest), None, runs=5)
