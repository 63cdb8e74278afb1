"""A class whose scores a test sets, so that marks can be worked out on paper."""

from random import Random

from arena.games.seats.seating import note_attendance
from arena.models import Game, SchoolClass
from arena.tests.classroom import close_rounds, new_game, new_seat, new_teacher, staff_browser
from competition import ipg
from competition.models import Scoring
from dashboard.reports.marks import MarkBook
from pedagogy.grades.scoring import Answer
from pedagogy.models import Grade
from pedagogy.situations.answering import open_hint, submit_answer
from pedagogy.tests.pupils import open_attempts, right_answer

LISTED = (
    ("MARTIN Léa", "lea@lycee.example"),
    ("DIALLO Noé", "noe@lycee.example"),
    ("ROY Sam", ""),
    ("ZOLA Inès", "20417"),
)


class MarkedClass:
    """Léa is in team 1 and Sam in team 2; Noé and Inès never come."""

    def __init__(self, **design):
        self.teacher = new_teacher()
        school_class = SchoolClass.objects.create(teacher=self.teacher, name="1re STMG")
        for position, (name, key) in enumerate(LISTED):
            school_class.entries.create(position=position, name=name, moodle_id=key)
        self.game = new_game(self.teacher, **design)
        Game.objects.filter(pk=self.game.pk).update(school_class=school_class)
        self.game.refresh_from_db()
        self.lea = new_seat(self.game, "MARTIN Léa")
        self.sam = new_seat(self.game, "ROY Sam")
        self.browser = staff_browser(self.teacher)

    def play(self, scores, ipgs):
        """`scores` is by pupil present, from 0 to 1; `ipgs` by team, on the bounds."""
        for seat in scores:
            seat.refresh_from_db()
            note_attendance(seat)
        close_rounds(self.game)
        number = self.game.closed_rounds
        grades = Grade.objects.filter(round_number=number, seat__game=self.game)
        grades.filter(scripted=False).update(total=0.987)
        for seat, score in scores.items():
            grades.filter(seat=seat, scripted=True).update(total=score)
        scoring = Scoring.objects.get(round__game=self.game, round__number=number)
        for team, level in enumerate(ipgs, 1):
            ranked = dict.fromkeys(ipg.WEIGHTS, 3.0)
            bounded = dict.fromkeys(ipg.WEIGHTS, level) | {ipg.MASTERY: 7.0}
            scoring.scores[str(team)] = [ranked, bounded, {}]
        scoring.save()

    def play_two_rounds(self):
        """Léa: 15 and 14, so 14,7. Sam, away in round 2: 4 and 8, so 5,2."""
        self.play({self.lea: 1, self.sam: 0.4}, (50, 60))
        self.play({self.lea: 0.5}, (80, 30))
        return self

    def marks(self):
        self.game.refresh_from_db()
        return {mark.line.name: mark.text for mark in MarkBook(self.game).marks}

    def reference(self, name):
        return next(m.reference for m in MarkBook(self.game).marks if m.line.name == name)


def answer_at_random(seats, seed):
    """As a mixed class would: some ask for a hint, and each part is right two times in three."""
    dice = Random(seed)
    for seat in seats:
        attempts = open_attempts(seat)
        note_attendance(seat)
        for each in attempts:
            if dice.random() < 0.3 and seat.game.rules.hint_cap:
                open_hint(seat, each.round_number, each.key, 1)
            wrong = Answer([dice.randrange(3)], dice.choice(each.posed.question.models).key, 1)
            parts = zip(right_answer(each), wrong, strict=True)
            answer = Answer(*(dice.choices(pair, (2, 1))[0] for pair in parts))
            submit_answer(seat, each.round_number, each.key, answer, "La marge couvre le loyer.")
