"""What a teacher needs to notice about each team while a round is open."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from arena.games.rounds.closing import rehearse_round
from arena.games.rounds.positions import StoredRound, read_round
from arena.models import Game, Seat, Team, Turn
from arena.scenarios.contract import Capability, Report
from pedagogy.models import Attempt, SituationSet
from pedagogy.situations.answering import hint_cap
from pedagogy.situations.drawing import scripts_of
from pedagogy.situations.options import situation_options
from pedagogy.situations.participation import may_still_answer, participants
from pedagogy.situations.situation_sets import poses_situations

STUCK_AFTER_HINTS = 3


class PupilProgress(NamedTuple):
    seat: Seat
    is_in: bool
    has_answered: bool  # The marked situation, in a round that has one.
    risks_zero: bool  # They could still answer it.
    stuck_after: int  # Hints opened on a situation still unanswered, or 0 if not stuck.


class TeamWatch(NamedTuple):
    team: Team
    members: list[PupilProgress]
    expected: list[str]  # Pupils who belong to it, and are not in yet.
    turn: Turn
    is_untouched: bool  # It would play the suggested plan, or last round's decision.
    cash: str  # "crisis", "overdraft" or nothing, if the round closed as it stands.

    @property
    def is_at_work(self) -> bool:
        return any(member.is_in for member in self.members)


def watch_teams(
    game: Game, seats: list[Seat], expected: Mapping[int, list[str]] | None = None
) -> list[TeamWatch]:
    opened = Turn.objects.filter(team__game=game, team__temperament="", number=game.open_round)
    turns = opened.select_related("team").defer("opening").order_by("team__number")
    is_playing = not game.is_finished and not game.awaits_real_start
    is_decided = is_playing and not game.manifest.live_position
    drafts = tuple((turn.pk, turn.draft_version, turn.submitted_at) for turn in turns)
    version = game.slug, game.revision, drafts
    untouched, cash = _prospects(game, bool(seats), version) if is_decided else (set(), {})
    members = _members(game, seats)
    return [
        TeamWatch(
            turn.team,
            members[turn.team_id],
            (expected or {}).get(turn.team_id, []),
            turn,
            turn.team.key in untouched,
            cash.get(turn.team.key, ""),
        )
        for turn in turns
    ]


def has_marked_situation(game: Game) -> bool:
    """Whether closing the open round gives a zero to pupils who have not answered."""
    return bool(_marked_keys(game))


def _marked_keys(game: Game) -> set[str]:
    scripted = scripts_of(game, game.open_round) if poses_situations(game) else set()
    return scripted - set(situation_options(game).skipped_situations)


def _members(game: Game, seats: list[Seat]) -> dict[int | None, list[PupilProgress]]:
    number, marked = game.open_round, _marked_keys(game)
    enough = max(1, min(STUCK_AFTER_HINTS, hint_cap(game)))
    answered, final, stuck = defaultdict(set), defaultdict(set), {}
    attempts = Attempt.objects.filter(team__game=game, round_number=number)
    for seat_id, team_id, key, hints, answered_at, correction_shown in attempts.exclude(
        key__in=situation_options(game).skipped_situations
    ).values_list("seat", "team", "key", "hints_opened", "answered_at", "correction_shown"):
        respondent = ("seat", seat_id) if seat_id else ("team", team_id)
        if answered_at:
            answered[respondent].add(key)
        if answered_at or correction_shown:
            final[respondent].add(key)
        elif hints >= enough:
            stuck[respondent] = hints
    situation_sets = SituationSet.objects.filter(team__game=game, round_number=number)
    posed = dict(situation_sets.values_list("team", "situations"))
    then = {p.seat_id: p.team_id for p in participants(game, number)} if game.is_reopened else {}
    able = may_still_answer(game) if game.is_reopened else {seat.pk for seat in seats}
    members = defaultdict(list)
    for seat in seats:
        team_id = then.get(seat.pk, seat.team_id or 0)
        own, team = ("seat", seat.pk), ("team", team_id)
        # Either counts, if the teacher has since changed who answers.
        given = answered[own] | answered[team]
        due = marked.intersection(posed.get(team_id, marked))
        is_in = game.is_finished or game.awaits_real_start or seat.attended(number) or bool(given)
        members[seat.team_id].append(
            PupilProgress(
                seat,
                is_in,
                has_answered=bool(given) and due <= given,
                risks_zero=seat.pk in able and bool(due - final[own] - final[team]),
                stuck_after=stuck.get(team if situation_options(game).answers_by_team else own, 0),
            )
        )
    return members


@lru_cache(maxsize=64)
def _prospects(game: Game, has_pupils: bool, version: object) -> tuple[set[str], dict[str, str]]:
    """The untouched teams, and each team's cash. A seminar's screen is drawn again whenever one
    market changes, so the others are not rehearsed again."""
    stored = read_round(game, game.open_round)
    is_foreseeable = has_pupils and Capability.FORECAST in game.manifest.capabilities
    untouched = _untouched(game, stored)
    reports = rehearse_round(game, stored).reports if is_foreseeable else {}
    return untouched, {key: _cash(report) for key, report in reports.items()}


def _untouched(game: Game, stored: StoredRound) -> set[str]:
    before = Turn.objects.filter(team__game=game, number=game.closed_rounds)
    last_played = dict(before.values_list("team_id", "played"))
    untouched = set()
    for key, turn in stored.turns.items():
        if turn.draft is None:
            untouched.add(key)
            continue
        standing = game.rules.standing_decision(stored.position, key, last_played.get(turn.team_id))
        # An estimate of sales is no decision.
        levers = [name for name in standing if "expected_sales" not in name]
        if all(turn.draft.get(name, standing[name]) == standing[name] for name in levers):
            untouched.add(key)
    return untouched


def _cash(report: Report) -> str:
    if report.facts.get("forced_factoring") or report.facts.get("rescue_credit"):
        return "crisis"
    return "overdraft" if report.facts["net_cash"] < 0 else ""
