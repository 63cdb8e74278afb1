"""Who meets each goal. Every figure is a sum of whole groups of five or more, so that no
difference between two figures is about fewer."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from django.db.models import F, Max, QuerySet
from django.utils.translation import gettext_lazy as _

from arena.models import Game, Seat
from common.languages import Text
from dashboard.attainment.models import EntryAnswer, GoalTally
from pedagogy.cards import AXES, Axis
from pedagogy.grades.mastery import REVIEW_BELOW, Evidence, mastery
from pedagogy.models import Grade
from pedagogy.situations.options import situation_options

SMALLEST_GROUP = 5
GOALS: Mapping[Axis, Text] = {
    "finance": _("Lire un bilan et suivre la trésorerie"),
    "marketing": _("Fixer un prix et lire un marché"),
    "production": _("Ajuster la capacité et les stocks à la demande"),
    "analysis": _("Expliquer un résultat par ses coûts et ses marges"),
    "strategy": _("Choisir une cible et juger la performance globale"),
    "decision": _("Décider à partir d’un seuil ou d’un calcul d’investissement"),
    "risk": _("Mesurer un risque avant de le prendre"),
}

Verdicts = Mapping[int, bool]  # By seat: whether they meet the goal.


class Group(NamedTuple):
    goal: str
    pupils: int
    met: int
    met_before: int | None  # None for those with no entry test.


class Attainment(NamedTuple):
    name: Text
    wording: Text
    pupils: int
    met: int
    tested: int  # Among them, those who took the entry test on this goal.
    met_before: int
    met_after: int


class Report(NamedTuple):
    games: int  # Those that count.
    goals: list[Attainment]

    @property
    def has_entry_test(self) -> bool:
        return any(each.tested for each in self.goals)


def report_on(games: QuerySet[Game]) -> Report:
    by_game = [groups for groups in _tallies(games) if groups]
    goals = []
    for goal, wording in GOALS.items():
        if groups := [each for groups in by_game for each in groups if each.goal == goal]:
            tested = [each for each in groups if each.met_before is not None]
            goals.append(
                Attainment(
                    AXES[goal],
                    wording,
                    sum(each.pupils for each in groups),
                    sum(each.met for each in groups),
                    sum(each.pupils for each in tested),
                    sum(each.met_before or 0 for each in tested),
                    sum(each.met for each in tested),
                )
            )
    return Report(len(by_game), goals)


def groups_of(goal: str, after: Verdicts, before: Verdicts) -> list[Group]:
    """Those who took the entry test, if they are enough, and the others, if they are enough."""
    tested = after.keys() & before.keys()
    if len(tested) < SMALLEST_GROUP:
        tested = set()
    others = after.keys() - tested
    groups = [
        Group(goal, len(tested), sum(after[s] for s in tested), sum(before[s] for s in tested)),
        Group(goal, len(others), sum(after[s] for s in others), None),
    ]
    return [each for each in groups if each.pupils >= SMALLEST_GROUP]


def _tallies(games: QuerySet[Game]) -> list[list[Group]]:
    """Of finished games alone: between two rounds, one latecomer would show by subtraction."""
    finished = games.filter(open_round__gt=F("round_count"), in_practice=False)
    bases: dict[int, list[Any]] = {
        game.pk: [str(game.ended_at), sorted(situation_options(game).skipped_situations)]
        for game in finished.only("teacher_options").annotate(ended_at=Max("rounds__closed_at"))
    }
    kept = GoalTally.objects.filter(game__in=finished)
    tallies = {each.game_id: each for each in kept if each.basis == bases.get(each.game_id)}
    if missing := bases.keys() - tallies.keys():
        late = Seat.objects.filter(game__in=missing).exclude(overtime={})
        missing -= {seat.game_id for seat in late if seat.is_in_overtime}
        counted = _count({game: bases[game][1] for game in missing})
        fresh = [GoalTally(game_id=g, basis=bases[g], groups=counted[g]) for g in sorted(missing)]
        GoalTally.objects.bulk_create(
            fresh, update_conflicts=True, unique_fields=["game"], update_fields=["basis", "groups"]
        )
        tallies |= {each.game_id: each for each in fresh}
    return [[Group(*group) for group in each.groups] for each in tallies.values()]


def _count(skipped: Mapping[int, Collection[str]]) -> dict[int, list[Group]]:
    """`skipped` names each game to count, with the situations that were set aside in it."""
    grades = Grade.objects.filter(seat__game__in=skipped, answered_at__isnull=False)
    grades = grades.exclude(seat__status=Seat.Status.REMOVED).order_by("answered_at", "pk")
    after = _verdicts(
        (game, seat, Evidence(concepts, total, hints))
        for game, seat, key, concepts, total, hints in grades.values_list(
            "seat__game", "seat", "key", "concepts", "total", "hints_opened"
        )
        if key not in skipped[game]
    )
    entries = EntryAnswer.objects.filter(seat__game__in=skipped)
    before = _verdicts(
        (game, seat, Evidence(concepts, score, 0))
        for game, seat, concepts, score in entries.values_list(
            "seat__game", "seat", "concepts", "score"
        )
    )
    return {
        game: [g for goal in GOALS for g in groups_of(goal, after[game, goal], before[game, goal])]
        for game in skipped
    }


def _verdicts(answers: Iterable[tuple[int, int, Evidence]]) -> Mapping[tuple[int, str], Verdicts]:
    """By game and goal."""
    by_seat = defaultdict(list)
    for game, seat, answer in answers:
        by_seat[game, seat].append(answer)
    verdicts: dict[tuple[int, str], dict[int, bool]] = defaultdict(dict)
    for (game, seat), own in by_seat.items():
        for goal, level in mastery(own).axes.items():
            if level is not None:
                verdicts[game, goal][seat] = level >= REVIEW_BELOW
    return verdicts
