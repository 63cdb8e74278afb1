"""A few of the scenario's own situations, asked before the game on a company that is nobody's."""

from collections import Counter
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from arena.games.locking import lock_game
from arena.models import Game, Seat
from arena.models.games import frozen_rules
from arena.scenarios.calibration.games import ROUNDS, AutomatedGame
from arena.scenarios.calibration.players import bot, suggested
from arena.scenarios.contract import Options
from arena.scenarios.economy import on_engine
from arena.scenarios.formulas import Facts, Scope
from common.languages import speaking
from common.refusals import RefusedError
from competition.ipg import final_scores
from dashboard.attainment.models import EntryAnswer
from pedagogy.cards import concepts
from pedagogy.grades.scoring import Answer
from pedagogy.models import Attempt
from pedagogy.situations.drawing import situations_of
from pedagogy.situations.options import situation_options
from pedagogy.situations.stored_versions import StoredVersion
from pedagogy.situations.versions import is_posable

SWITCH = "entry_test"
MOST_QUESTIONS = 3


class EntryQuestion(NamedTuple):
    key: str
    concepts: tuple[str, ...]  # Those that the game will teach.
    facts: Facts

    @property
    def goals(self) -> set[str]:
        return {concepts()[key].axis for key in self.concepts}


def is_open(game: Game) -> bool:
    return bool(game.teacher_options.get(SWITCH)) and not game.is_under_way


def check_switch(game: Game, is_on: bool) -> None:
    if is_on and game.is_under_way:
        raise RefusedError(_("Le test d’entrée se passe avant la clôture du premier tour."))
    if is_on and not questions_of(game):
        raise RefusedError(_("Ce scénario n’a pas de situation en réserve pour un test d’entrée."))


def questions_of(game: Game) -> list[EntryQuestion]:
    """They cover the goals on which the game has most to teach. None is one of its scripts."""
    situations, skipped = situations_of(game), situation_options(game).skipped_situations
    scripts = {key: each for key, each in situations.items() if each.round}
    taught = {
        concept
        for key, each in scripts.items()
        if key not in skipped and each.round in range(game.round_count + 1)
        for concept in each.concepts
    }
    with speaking(game.written_language):
        posable = _posable(game.scenario, game.snapshot_id, game.options)
    spare = [
        EntryQuestion(
            key, tuple(c for c in game.rules.situations[key].concepts if c in taught), facts
        )
        for key, facts in posable.items()
        if key not in scripts and key not in skipped
    ]
    weights = Counter[str](concepts()[key].axis for key in taught)
    chosen: list[EntryQuestion] = []
    covered: set[str] = set()
    while len(chosen) < MOST_QUESTIONS and (useful := [q for q in spare if q.goals - covered]):
        chosen.append(max(useful, key=lambda q: sum(weights[g] for g in q.goals - covered)))
        covered |= chosen[-1].goals
    return chosen


def still_to_answer(game: Game, seat: Seat) -> list[EntryQuestion]:
    done = set(seat.entry_answers.values_list("key", flat=True))
    left = [each for each in questions_of(game) if each.key not in done]
    return left[: max(0, MOST_QUESTIONS - len(done))]


def version_for(game: Game, seat: Seat | None, question: EntryQuestion) -> Attempt:
    """Never saved. With no seat, it is a specimen for the teacher."""
    seed = sha256(f"{game.secret_seed}/entry/{seat and seat.pk}".encode()).hexdigest()[:32]
    drawn = StoredVersion.drawn(game, question.key, question.facts, seed)
    return Attempt(key=question.key, secret_seed=seed, content=drawn.model_dump(mode="json"))


@transaction.atomic
def record_answer(seat: Seat, question: EntryQuestion, version: Attempt, answer: Answer) -> None:
    """The first answer stands."""
    if not is_open(lock_game(seat.game_id)):
        raise RefusedError(_("Le test d’entrée est fermé\u00a0: rien n’a été enregistré."))
    version.take(answer)
    scored = {"concepts": question.concepts, "score": version.score.total}
    EntryAnswer.objects.get_or_create(seat=seat, key=question.key, defaults=scored)


@lru_cache(maxsize=32)
def _posable(scenario: str, snapshot: str, options: Options) -> dict[str, Facts]:
    """Each situation with the first facts that make sense of it, in a game of the suggested plan.
    That game is in the reference world, so it tells nothing of a class's own."""
    if not (rules := on_engine(frozen_rules(scenario, snapshot, options))):
        return {}
    players = [suggested, *map(bot, list(rules.economy.bots)[:3])]
    played = AutomatedGame(rules, players, 0, final_scores)
    found: dict[str, Facts] = {}
    for number in range(1, ROUNDS + 1):
        facts = played.known(number)
        for key, each in sorted(rules.situations.items()):
            if key in found or each.round not in (None, number):
                continue
            if (each.round or Scope(facts, each.let).holds(each.condition)) and is_posable(
                each, facts
            ):
                found[key] = facts
    return found
