"""Working each team's debrief out once, in the background, and reading it."""

from collections.abc import Callable, Iterable

from django.db.models import F

from arena.extensions import ClosedRound, Registry
from arena.games.rounds.positions import read_round
from arena.models import Game, Team
from arena.scenarios.analysis import Analyst, Played
from arena.scenarios.contract import Capability
from arena.scenarios.translations import facts_in_words
from common.jobs.models import Job
from common.jobs.queue import Priority, add_job, jobs_of, require_job, still_wanted
from pedagogy.debrief.explanation import Debrief, explained
from pedagogy.debrief.findings import Findings, findings_of
from pedagogy.models import StoredDebrief

# Each says whether a finished competitive game's draws may serve again, as in a championship.
DRAWS_STILL_IN_USE: Registry[Callable[[Game], bool]] = Registry()


def analyst_of(game: Game) -> Analyst | None:
    """None for a scenario whose rounds cannot be replayed: it has corrections and no more."""
    # Not isinstance: a protocol's check is slow, and this is asked on every page.
    is_able = Capability.WHAT_IF in game.manifest.capabilities and hasattr(game.rules, "analyse")
    return game.rules if is_able and not game.is_sealed else None  # type: ignore[return-value]


def replays_are_open(game: Game) -> bool:
    """The what-if, the luck and the sandbox tell the draws, which other games may share."""
    if not game.is_competitive:
        return True
    if not game.is_finished or any(in_use(game) for in_use in DRAWS_STILL_IN_USE):
        return False
    twins = Game.objects.filter(secret_seed=game.secret_seed)
    return not twins.filter(open_round__lte=F("round_count")).exists()


def read_debrief(game: Game, team: Team, number: int) -> Debrief | None:
    """What the team may see of a closed round. None until it has been worked out."""
    stored = team.debriefs.filter(round_number=number).first()
    return _as_shown(game, stored, replays_are_open(game)) if stored else None


def read_debriefs(game: Game, team: Team) -> list[Debrief]:
    """Those that have been worked out, oldest first."""
    is_open = replays_are_open(game)
    return [_as_shown(game, each, is_open) for each in team.debriefs.order_by("round_number")]


def await_debriefs(game: Game, team: Team, numbers: Iterable[int] | None = None) -> Job | None:
    """Puts the missing ones first in the queue, and gives the last job to wait for, if any."""
    if not analyst_of(game) or team.is_bot:
        return None
    missing = set(numbers or range(1, game.open_round))
    missing -= set(team.debriefs.values_list("round_number", flat=True))
    jobs = [
        require_job(work_out, game, number, arguments=(game.pk, number), priority=Priority.AWAITED)
        for number in sorted(missing)
    ]
    return jobs[-1] if jobs else None


def played_round(game: Game, number: int) -> Played:
    stored = read_round(game, number)
    is_from_another_engine = stored.round.engine_version != game.rules.version
    facts = {key: turn.facts for key, turn in stored.turns.items()}
    published = facts if is_from_another_engine else None
    return Played(stored.position, stored.decisions, game.seed, stored.cards, published)


def request_debriefs(closed: ClosedRound) -> None:
    game, number = closed.game, closed.number
    if analyst_of(game):
        priority = Priority.BULK if game.has_fixed_teams else Priority.USUAL
        add_job(work_out, game, number, arguments=(game.pk, number), priority=priority)


def drop_debriefs(game: Game, number: int = 1) -> None:
    for each in range(number, game.open_round):
        jobs_of(game, work_out, each).delete()
    StoredDebrief.objects.filter(team__game=game, round_number__gte=number).delete()


def work_out(job: Job) -> None:
    """The debriefs that a round lacks."""
    game_id, number = job.arguments
    lacking = Team.objects.human().filter(game=game_id, game__open_round__gt=number)
    teams = list(lacking.exclude(debriefs__round_number=number).select_related("game"))
    if not teams or not (rules := analyst_of(game := teams[0].game)):
        return
    played = played_round(game, number)
    previous = played_round(game, number - 1) if number > 1 else None
    stored = [
        StoredDebrief(
            team=team,
            round_number=number,
            content=findings_of(rules, played, previous, team.key).model_dump(mode="json"),
        )
        for team in teams
    ]
    with still_wanted(job) as is_wanted:
        if is_wanted:  # Or the round has been reopened.
            StoredDebrief.objects.bulk_create(stored, ignore_conflicts=True)


def _as_shown(game: Game, stored: StoredDebrief, replays_are_open: bool) -> Debrief:
    if "happened" in stored.content:  # Sentences, from release 0.1.0.
        whole = Debrief.model_validate(stored.content)
    else:
        nouns = facts_in_words(game.rules, {})
        named = {key: nouns[key] for key in ("units", "one_unit") if key in nouns}
        whole = explained(Findings.model_validate(stored.content | named))
    return whole if replays_are_open else whole.in_competition()
