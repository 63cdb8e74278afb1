"""Taking back a closed round, a practice round, or a whole game."""

import logging
from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.extensions import ERASING_STEPS, REOPENING_STEPS, RESETTING_STEPS
from arena.games.locking import announce_to_all
from arena.games.rounds.positions import read_round
from arena.games.rounds.schedule import arm_deadline, suspend_deadlines
from arena.games.seeds import seed_after_practice
from arena.games.seminars import in_every_market, lock_markets, share_clock
from arena.models import Game, Learner, Posting, Seminar, Turn
from arena.scenarios.contract import Capability
from common.refusals import RefusedError

log = logging.getLogger(__name__)


def can_reopen(game: Game) -> bool:
    is_able = Capability.REOPEN in game.manifest.capabilities
    return is_able and not game.is_competitive and not game.in_practice


def reopen_round(
    game_id: int, number: int, teams: Collection[int] | None = None, author: str = ""
) -> None:
    """Reopen the last closed round. The `teams` with these numbers, by default all, get their
    decision back as a draft; the others will play theirs again, as will those of a seminar's
    other markets."""
    reopen_markets(game_id, number, None if teams is None else {game_id: teams}, author)


@in_every_market
def reopen_markets(
    game: Game, number: int, teams: Mapping[int, Collection[int]] | None, author: str
) -> None:
    """`teams` is by market's id."""
    if not can_reopen(game):
        raise RefusedError(_("Dans cette partie, un tour clos ne peut pas être rouvert."))
    if number < 1 or game.closed_rounds != number:
        return
    following = read_round(game, number + 1)
    drafts = {key: (t.draft, t.draft_version, t.author) for key, t in following.turns.items()}
    acts = {key: turn.acts for key, turn in following.turns.items()}
    setters = {key: turn.setters for key, turn in following.turns.items()}
    game.set_aside.create(
        number=number + 1, drafts=drafts, acts=acts, setters=setters, cards=following.round.cards
    )

    turns = [turn for turn in read_round(game, number).turns.values() if not turn.team.is_bot]
    for turn in turns:
        _hand_back(
            turn, is_frozen=teams is not None and turn.team.number not in teams.get(game.pk, ())
        )
    _unpublish(game, number)
    game.is_reopened = True
    suspend_deadlines(game)
    game.save()
    announce_to_all(game)
    thawed = [turn.team.pk for turn in turns if not turn.is_frozen]
    key = "reopened" if thawed else "reopened_for_none"
    game.log.create(author=author, phrase=(key, {"round": number, "teams": thawed}))
    log.info("game %s reopened round %s", game.slug, number)


@transaction.atomic
def end_practice(game_id: int, author: str = "") -> None:
    """Start again from the opening, with the same teams and other draws."""
    markets = lock_markets(game_id)
    if markets[0].in_practice:
        seed = seed_after_practice(markets[0])
        for market in markets:
            _start_again(market, seed, author)
        share_clock(markets)


def _start_again(game: Game, seed: str, author: str) -> None:
    if game.closed_rounds:
        _unpublish(game, 1)
    for step in RESETTING_STEPS:
        step(game)
    game.rounds.update(cards=[])
    Turn.objects.filter(team__game=game).update(
        draft=None,
        draft_version=F("draft_version") + 1,
        first_version=F("draft_version") + 1,
        draft_page="",
        setters={},
        acts=[],
        author="",
        submitted_at=None,
        source="",
    )
    game.seats.update(attendance=0)
    game.in_practice, game.secret_seed = False, seed
    game.goals = {}  # It was set for other draws, and perhaps before empty teams were removed.
    arm_deadline(game)
    game.save()
    announce_to_all(game)
    game.log.create(author=author, phrase=("practice_ended", {}))
    log.info("game %s ended its practice", game.slug)


def _hand_back(turn: Turn, *, is_frozen: bool) -> None:
    turn.draft, turn.draft_page, turn.is_frozen = turn.played, "", is_frozen
    turn.draft_version = turn.first_version = turn.draft_version + 1
    turn.submitted_at = (turn.submitted_at or timezone.now()) if is_frozen else None
    turn.source = turn.source if is_frozen else ""
    turn.author = turn.author or _("votre professeur")
    turn.save()


def _unpublish(game: Game, number: int) -> None:
    """The caller saves the game."""
    for step in REOPENING_STEPS:
        step(game, number)
    game.rounds.filter(number__gt=number).delete()
    game.rounds.filter(number=number).update(closed_at=None, engine_version="", public=None)
    Posting.objects.filter(team__game=game, round_number__gte=number).delete()
    Turn.objects.filter(team__game=game, number=number).update(
        played=None, facts=None, measures=None, details=None
    )
    game.open_round, game.revealed_round = number, min(game.revealed_round, number - 1)


@transaction.atomic
def erase_game(game_id: int) -> None:
    """Delete a game, and every learner who was known through it alone. A seminar's market
    goes with all the others."""
    markets = lock_markets(game_id)
    for market in markets:
        _erase(market)
    if seminar_id := markets[0].seminar_id:
        Seminar.objects.filter(pk=seminar_id).delete()


def _erase(game: Game) -> None:
    for step in ERASING_STEPS:
        step(game)
    learners = list(game.seats.values_list("learner_id", flat=True))
    game.delete()
    Learner.objects.filter(pk__in=learners, seats=None, user=None).delete()
    log.info("game %s erased", game.slug)
