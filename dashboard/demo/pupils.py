"""An invented class, which answers, asks for hints and decides as a mixed class would."""

from collections.abc import Sequence
from random import Random

from arena.economy.deciding.open_round import OpenRound
from arena.engine.planning.suggestion import suggested_plan
from arena.games.identity import codes
from arena.games.rounds.closing import close_round
from arena.games.rounds.drafts import submit_decision
from arena.games.seats.claims import confirm_claims
from arena.games.seats.class_lists import import_pupils
from arena.games.seats.list_matching import Pupil
from arena.games.seats.seating import join_game, note_attendance, rosters
from arena.games.seminars import markets_of
from arena.models import Game, Seat, Team
from pedagogy.exercises.marking import right_reply
from pedagogy.grades.scoring import Answer
from pedagogy.situations.answering import hint_cap, open_hint, submit_answer
from pedagogy.situations.attempts import attempts_of
from pedagogy.situations.questions import Solution

PUPILS = (
    *("Inès Benali", "Hugo Lefèvre", "Chloé Nguyen", "Malik Diallo"),
    *("Léna Rossi", "Yanis Morel", "Jade Fontaine", "Théo Da Silva"),
    *("Awa Traoré", "Lucas Perrin", "Maëlle Le Goff", "Adam Cohen"),
    *("Sarah Klein", "Noé Garnier", "Lou Marchand", "Ilyes Haddad"),
)
STUDENTS = (
    *("Alice Aubert", "Bilal Barry", "Camille Carré", "David Dumont", "Elsa Étienne"),
    *("Farid Ferrand", "Gaëlle Gomes", "Henri Huet", "Imane Idrissi", "Jules Jacob"),
    *("Kenza Keita", "Louis Lambert", "Manon Meyer", "Nabil Noël", "Océane Ollivier"),
    *("Paul Pichon", "Quitterie Quéré", "Rayan Renard", "Salomé Sow", "Tom Tessier"),
    *("Ulysse Urvoy", "Violette Vu", "Wassim Weber", "Zoé Zimmer"),
)
# For each team, how far it strays from the suggested plan.
HABITS: tuple[dict[str, float], ...] = (
    {},
    {"price": 0.94, "production": 1.15},
    {"price": 1.08, "production": 0.9},
    {"marketing": 1.8, "production": 1.1},
)


def play_rounds(game: Game, count: int, names: Sequence[str] = PUPILS) -> None:
    """In all of a seminar's markets, each bolder than the one before."""
    chance = Random(0)
    skills = {name: chance.uniform(0.35, 0.95) for name in names}
    assert game.school_class_id
    import_pupils(game.school_class_id, [Pupil(name) for name in names])
    for name in names:
        join_game(game.pk, name, codes.new_code(codes.RECOVERY_CODE_LENGTH))
    for market in markets_of(game):
        confirm_claims(market.pk, list(market.seats.values_list("pk", flat=True)))
    for number in range(1, count + 1):
        for market in markets_of(game):
            for (team, seats), habits in zip(rosters(market).items(), HABITS, strict=True):
                for seat in seats:
                    _study(market, seat, skills[seat.name], chance)
                _decide(market, team, seats[number % len(seats)], habits)
        close_round(game.pk, number)
        game.refresh_from_db()


def begin_round(game: Game) -> None:
    """Everybody has come, and all but each market's last team have submitted."""
    for market in markets_of(game):
        for (team, seats), habits in zip(rosters(market).items(), HABITS, strict=True):
            for seat in seats:
                note_attendance(seat)
            if habits is not HABITS[-1]:
                _decide(market, team, seats[0], habits)


def _study(game: Game, seat: Seat, skill: float, chance: Random) -> None:
    number, seat.game = game.open_round, game
    note_attendance(seat)
    for attempt in attempts_of(game, seat, number):
        for level in range(1, hint_cap(game) + 1):
            if chance.random() < skill:
                break
            open_hint(seat, number, attempt.key, level)
        if chance.random() < skill + 0.45:
            submit_answer(seat, number, attempt.key, _answer(attempt.posed.solution, skill, chance))


def _answer(solution: Solution, skill: float, chance: Random) -> Answer:
    def knows() -> bool:
        return chance.random() < skill

    causes = [
        index
        for index, cause in enumerate(solution.causes)
        if (cause.is_true if knows() else chance.random() < 0.5)
    ]
    best = next(model for model in solution.models if model.relevance == "best")
    model = best if knows() else chance.choice(solution.models)
    slip = 1 if knows() else chance.choice((0.5, 0.8, 1.2))
    if solution.exercise:
        right = right_reply(solution.exercise)
        return Answer(causes, model.key, {name: each for name, each in right.items() if knows()})
    return Answer(causes, model.key, round(solution.figure * slip, 2))


def _decide(game: Game, team: Team, seat: Seat, habits: dict[str, float]) -> None:
    open_round = OpenRound(game, team)
    decision = dict(suggested_plan(open_round.outlook))
    for lever, factor in habits.items():
        decision[lever] = round(float(decision[lever]) * factor ** ((1 + game.market_number) / 2))
    submit_decision(seat, open_round.new_stamp(), decision)
