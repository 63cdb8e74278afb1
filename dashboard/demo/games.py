"""The demo teacher's games. What visitors have played in them is never undone."""

from arena.games.identity import codes
from arena.games.opening import GameDesign, open_game, open_seminar
from arena.games.seats.seating import why_closed
from arena.models import Game
from competition.championship.models import Championship
from competition.championship.organising import ChampionshipDesign, create_championship
from competition.championship.registration import join_team, register_team
from dashboard.demo.pupils import PUPILS, STUDENTS, begin_round, play_rounds
from licensing.models import User

CLASS = GameDesign("BTS CG 1 : NOVA", "nova", teams=4, bots=2, level=3, class_name="BTS CG 1")
ROUNDS_PLAYED = 3
# Once round 1 has closed, a newcomer waits for the teacher: hence a second game.
OPEN = GameDesign("Partie de démonstration", "nova", teams=4, bots=2)
SEMINAR = GameDesign("Séminaire de rentrée", "nova", teams=4, level=3, class_name="Licence 3")
MARKETS = 3
CHAMPIONSHIP = ChampionshipDesign("Concours de démonstration", "nova", group_size=4)
ENTRIES = ("Alizé", "Boréal", "Cyclone", "Écume", "Mistral", "Sirocco", "Tramontane", "Zéphyr")


def class_in_progress(teacher: User) -> Game:
    if not (game := teacher.games.filter(title=CLASS.title).first()):
        game = open_game(CLASS, teacher)
        play_rounds(game, ROUNDS_PLAYED)
    return game


def seminar_in_progress(teacher: User) -> None:
    if not teacher.games.filter(seminar__title=SEMINAR.title).exists():
        game = open_seminar(SEMINAR, teacher, MARKETS).first_market
        play_rounds(game, 1, STUDENTS)
        begin_round(game)


def open_to_newcomers(teacher: User) -> Game:
    for game in teacher.games.filter(title=OPEN.title):
        if not (game.is_under_way or why_closed(game)):
            return game
    return open_game(OPEN, teacher)


def championship(teacher: User) -> Championship:
    for known in teacher.championships.filter(title=CHAMPIONSHIP.title):
        if known.is_registering:
            return known
    created = create_championship(CHAMPIONSHIP, teacher)
    for name, first, second in zip(ENTRIES, PUPILS[::2], PUPILS[1::2], strict=True):
        member = register_team(created.pk, name, first, codes.new_code(codes.RECOVERY_CODE_LENGTH))
        join_team(member.entry, second, codes.new_code(codes.RECOVERY_CODE_LENGTH))
    return created
