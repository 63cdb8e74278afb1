"""Working each team's debrief out once, in the background, and reading it."""

from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django_tasks import task

from arena.extensions import ClosedRound, Registry
from arena.games.locking import lock_game, unhurried_transaction
from arena.games.positions import read_round
from arena.models import Game, Team
from arena.models.batches import insert_rows
from arena.scenarios.analysis import Analyst, Played
from arena.scenarios.contract import Capability
from pedagogy.debrief import Debrief, debrief
from pedagogy.models import StoredDebrief

# A debrief that is still missing after this long was lost with its worker.
LOST_AFTER = timedelta(seconds=20)

# Each says whether a finished competitive game's draws may serve again, as in a championship.
DRAWS_STILL_IN_USE: Registry[Callable[[Game], bool]] = Registry()


def analyst_of(game: Game) -> Analyst | None:
    """None for a scenario whose rounds cannot be replayed: it has corrections and no more."""
    # Not isinstance: a protocol's check is slow, and this is asked on every page.
    is_able = Capability.WHAT_IF in game.manifest.capabilities and hasattr(game.rules, "analyse")
    return game.rules if is_able else None  # type: ignore[return-value]


def replays_are_open(game: Game) -> bool:
    """The what-if, the luck and the sandbox tell the draws, which other games may share."""
    if not game.is_competitive:
        return True
    if not game.is_finished or any(in_use(game) for in_use in DRAWS_STILL_IN_USE):
        return False
    twins = Game.objects.filter(secret_seed=game.secret_seed)
    return not twins.filter(open_round__lte=F("round_count")).exists()


def read_debrief(game: Game, team: Team, number: int) -> Debrief | None:
    """What the team may see of a closed round. None while it is being worked out (it is asked for
    again if need be), and for a scenario that has none."""
    if not analyst_of(game) or not 1 <= number <= game.closed_rounds:
        return None
    stored = team.debriefs.filter(round_number=number).first()
    if stored and stored.content:
        return _as_shown(stored, replays_are_open(game))
    if not stored or stored.requested_at < timezone.now() - LOST_AFTER:
        _request_again(game.pk, team, number)
    return None


def read_debriefs(game: Game, team: Team) -> list[Debrief] | None:
    """Those of every closed round, oldest first, or None until all are ready."""
    ready = list(team.debriefs.filter(content__isnull=False).order_by("round_number"))
    if missing := set(range(1, game.open_round)) - {each.round_number for each in ready}:
        for number in missing:
            read_debrief(game, team, number)
        return None
    is_open = replays_are_open(game)
    return [_as_shown(each, is_open) for each in ready]


def played_round(game: Game, number: int) -> Played:
    stored = read_round(game, number)
    return Played(stored.position, stored.decisions, game.seed, stored.cards)


def request_debriefs(closed: ClosedRound) -> None:
    if analyst_of(closed.game):
        insert_rows(
            StoredDebrief(team_id=team.pk, round_number=closed.number, requested_at=timezone.now())
            for team in closed.teams
            if not team.is_bot
        )
        _enqueue(closed.game, closed.number)


def drop_debriefs(game: Game, number: int = 1) -> None:
    StoredDebrief.objects.filter(team__game=game, round_number__gte=number).delete()


@task()
def work_out_debriefs(game_id: int, number: int) -> None:
    """Does those of the round that are missing. `.call(...)` does it at once."""
    waiting = StoredDebrief.objects.filter(team__game=game_id, round_number=number, content=None)
    # Read before the round: if it is reopened meanwhile, these rows go and nothing is written.
    rows = list(waiting.select_related("team__game").order_by("pk"))
    if not rows or not (rules := analyst_of(game := rows[0].team.game)):
        return
    played = played_round(game, number)
    previous = played_round(game, number - 1) if number > 1 else None
    for row in rows:
        content = debrief(rules, played, previous, row.team.key).model_dump(mode="json")
        with unhurried_transaction():
            StoredDebrief.objects.filter(pk=row.pk, content=None).update(content=content)


def _as_shown(stored: StoredDebrief, replays_are_open: bool) -> Debrief:
    whole = Debrief.model_validate(stored.content)
    return whole if replays_are_open else whole.in_competition()


@transaction.atomic
def _request_again(game_id: int, team: Team, number: int) -> None:
    game = lock_game(game_id)
    if number > game.closed_rounds:
        return
    now = timezone.now()
    _, is_new = team.debriefs.get_or_create(round_number=number, defaults={"requested_at": now})
    lost = StoredDebrief.objects.filter(
        team__game=game_id, round_number=number, content=None, requested_at__lt=now - LOST_AFTER
    )
    if lost.update(requested_at=now) or is_new:
        _enqueue(game, number, is_awaited=True)


def _enqueue(game: Game, number: int, *, is_awaited: bool = False) -> None:
    # A championship closes hundreds of teams at once, and a class must not wait behind them.
    is_bulk = game.is_competitive and not game.teacher_id and not is_awaited
    enqueue = unhurried_transaction()(work_out_debriefs.using(priority=-10 * is_bulk).enqueue)
    # The round is published even if this fails: the first reader then asks again.
    transaction.on_commit(lambda: enqueue(game.pk, number), robust=True)
