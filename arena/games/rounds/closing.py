"""Closing a round: one transaction, published whole or not at all."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from arena.extensions import CLOSING_DELAYS, CLOSING_STEPS, ClosedRound
from arena.games.locking import announce_to_all
from arena.games.rounds.positions import StoredRound, read_round
from arena.games.rounds.postings import post_entries
from arena.games.rounds.schedule import arm_deadline, postponed
from arena.games.seminars import CLOCK, lock_markets, share_clock
from arena.models import Game, Round, Turn
from arena.scenarios.contract import Outcome

log = logging.getLogger(__name__)

RESULTS = ("played", "source", "facts", "measures", "details")


def close_round(game_id: int, number: int) -> None:
    """Resolve and publish round `number`, in all of a seminar's markets. If it is not the open
    round, nothing happens.

    In competition it may only stop the work, and leave the ticker to publish at `held_until`."""
    for job in publish_round(game_id, number):
        job()


@transaction.atomic
def publish_round(game_id: int, number: int) -> list[Callable[[], None]]:
    """The locked part of `close_round`. The caller runs the jobs once it has let go of the lock."""
    markets = lock_markets(game_id)
    game = markets[0]
    if game.is_finished or game.open_round != number or game.awaits_real_start:
        return []
    if game.is_competitive and _hold(markets):
        return []
    afterwards = [job for market in markets for job in _publish(market, number)]
    share_clock(markets)
    return afterwards


def _publish(game: Game, number: int) -> list[Callable[[], None]]:
    stored = read_round(game, number)
    _settle_decisions(game, stored)
    live = game.manifest.live_position
    position = live(game.pk) if live else stored.position
    outcome = game.rules.resolve(position, stored.decisions, game.seed, stored.cards)
    was_reopened, held_since = game.is_reopened, game.held_until and game.deadline
    if held_since:
        game.schedule = postponed(game.schedule, number, held_since)
    _store(game, stored, outcome)
    turns = list(stored.turns.values())
    teams = [turn.team for turn in turns]
    closed = ClosedRound(game, number, teams, turns, [], was_reopened, held_since)
    for step in CLOSING_STEPS:
        step(closed)
    log.info("game %s closed round %s", game.slug, number)
    return closed.afterwards


def rehearse_round(game: Game, stored: StoredRound) -> Outcome:
    """What closing now would give, on draws that are not the game's. Nothing is written."""
    _settle_decisions(game, stored)
    return game.rules.resolve(stored.position, stored.decisions, 0, stored.cards)


def _hold(markets: list[Game]) -> bool:
    """Whether the results must wait. If so, time is up for everybody else."""
    now = timezone.now()
    ended = min(markets[0].deadline or now, now)
    delays = (delay(game) for game in markets for delay in CLOSING_DELAYS)
    until = ended + max(delays, default=timedelta(0))
    if until <= now:
        return False
    for game in markets:
        game.deadline, game.held_until = ended, until
        game.save(update_fields=["deadline", "held_until"])
        announce_to_all(game)
    return True


def _settle_decisions(game: Game, stored: StoredRound) -> None:
    position, rules = stored.position, game.rules
    bots = {key: turn.team.temperament for key, turn in stored.turns.items() if turn.team.is_bot}
    by_bots = rules.bot_decisions(position, bots) if bots else {}
    before = Turn.objects.filter(team__game=game, number=position.round_number - 1)
    played = before.values_list("team_id", "played")  # Only read if a team decided nothing.
    for key, turn in stored.turns.items():
        if turn.is_frozen:
            turn.played = turn.draft
        elif key in bots:
            turn.played, turn.source = by_bots[key], Turn.Source.BOT
        elif turn.submitted_at:
            turn.played, turn.source = turn.draft, Turn.Source.SUBMITTED
        elif turn.draft is not None and not game.is_competitive:
            turn.played, turn.source = turn.draft, Turn.Source.DRAFT
        else:
            last = dict(played).get(turn.team_id)
            turn.played = rules.standing_decision(position, key, last)
            turn.source = Turn.Source.SUGGESTED if last is None else Turn.Source.REPEATED


def _store(game: Game, stored: StoredRound, outcome: Outcome) -> None:
    closed, reports = stored.round, outcome.reports
    post_entries(closed.number, [(t.team, reports[key].entries) for key, t in stored.turns.items()])
    for key, turn in stored.turns.items():
        report = reports[key]
        turn.facts, turn.measures, turn.details = report.facts, report.measures, report.details
    closed.public = {key: report.public for key, report in reports.items()}
    closed.closed_at, closed.engine_version = timezone.now(), game.rules.version
    closed.save(update_fields=["public", "closed_at", "engine_version"])

    number, world, companies = outcome.position
    following = Round(game=game, number=number, world=world)
    following.save()
    turns = {
        key: Turn(round=following, team_id=turn.team_id, number=number, opening=companies[key])
        for key, turn in stored.turns.items()
    }
    if game.is_reopened:
        _bring_back_work(game, following, turns)
    # One statement, where `bulk_update` would build a case for each turn and field.
    Turn.objects.bulk_create(
        stored.turns.values(), update_conflicts=True, unique_fields=["pk"], update_fields=RESULTS
    )
    Turn.objects.bulk_create(turns.values())
    game.open_round = number
    game.revision += 1
    arm_deadline(game)
    game.save(update_fields=["open_round", "revision", "is_reopened", *CLOCK])


def _bring_back_work(game: Game, following: Round, turns: dict[str, Turn]) -> None:
    """As drafts, even if submitted: the results on which they were decided have changed."""
    work = game.set_aside.get(number=following.number)
    following.cards = work.cards
    following.save(update_fields=["cards"])
    for key, (draft, version, author) in work.drafts.items():
        turn = turns[key]
        turn.draft, turn.author, turn.acts = draft, author, work.acts.get(key, [])
        turn.setters = work.setters.get(key, {})
        turn.draft_version = turn.first_version = version + 1
    work.delete()
    # The teacher may have gone back several rounds.
    game.is_reopened = following.number <= game.round_count and game.set_aside.exists()
    game.teams.update(revision=F("revision") + 1)
