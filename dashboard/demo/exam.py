"""An open exam, which three invented students have already sat. A visitor can join and sit it."""

from arena.economy.deciding.open_round import OpenRound
from arena.engine.planning.suggestion import suggested_plan
from arena.games.identity import codes
from arena.games.opening import GameDesign, open_game
from arena.games.rounds.drafts import submit_decision
from arena.games.rounds.positions import read_round
from arena.games.seats.seating import join_game, why_closed
from arena.models import Game, Seat
from dashboard.demo.pupils import PUPILS
from dashboard.exams.models import Sitting
from dashboard.exams.questions import exercises_of
from dashboard.exams.setting import exam_of, has_exam, open_exam, set_exam
from dashboard.exams.sittings import end_sitting, save_reply, start_sitting
from licensing.models import User
from pedagogy.exercises.marking import right_reply
from pedagogy.exercises.words.review import typed_digits

EXAM = GameDesign("Examen de démonstration", "nova", teams=2, bots=2, level=3)
# The bot that each plays like, if any, and how many rounds and questions they get through.
PAPERS = (("premium_2", 4, 4), ("balanced_2", 4, 2), ("", 3, 1))


def exam_in_progress(teacher: User) -> Game:
    """Its papers are marked by the server's tasks, so that building it takes no time."""
    for game in teacher.games.filter(title=EXAM.title):
        if has_exam(game) and exam_of(game).is_open and not (game.is_under_way or why_closed(game)):
            return game
    game = open_game(EXAM, teacher)
    set_exam(game.pk)
    open_exam(game.pk)
    names = PUPILS[: len(PAPERS) + 1]
    seats = [join_game(game.pk, x, codes.new_code(codes.RECOVERY_CODE_LENGTH)) for x in names]
    for seat, paper in zip(seats, PAPERS, strict=False):
        _sit(start_sitting(game.pk, seat.pk), *paper)
    return game


def _sit(sitting: Sitting, temperament: str, rounds: int, questions: int) -> None:
    for number in range(1, rounds + 1):
        seat = Seat.objects.get(game=sitting.game_id)
        game, team = seat.game, seat.game.teams.human().get()
        open_round = OpenRound(game, team)
        decision = (
            game.rules.bot_decisions(read_round(game, number).position, {team.key: temperament})
            if temperament
            else {team.key: suggested_plan(open_round.outlook)}
        )
        submit_decision(seat, open_round.new_stamp(), decision[team.key])
    sitting.refresh_from_db()
    for number, exercise in list(exercises_of(sitting).items())[:questions]:
        reply = right_reply(exercise)
        typed = {name: typed_digits(figure) for name, figure in reply.items()}
        save_reply(sitting.game_id, number, typed, reply)
    end_sitting(sitting.game_id, Sitting.Ending.HANDED_IN)
