"""The stored game. A change locks it, lets time catch up, applies the rules and posts entries."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from arena.games.locking import announce, lock_game
from arena.games.rounds.positions import read_round
from arena.games.rounds.postings import post_entries
from arena.models import Game, Seat, Team, Turn
from arena.scenarios.contract import Position
from arena.scenarios.minuit.clock import DAY_MINUTES, HOUR
from arena.scenarios.minuit.models import Controls, LiveAgency
from arena.scenarios.minuit.rules import days, midnight
from arena.scenarios.minuit.rules.state import Agency, Moment, Town
from arena.scenarios.minuit.rules.tables import DAY
from arena.scenarios.minuit.scenario import (
    AGENCY,
    dump_agency,
    dump_world,
    take_entries,
)
from arena.scenarios.minuit.today import Today
from common.refusals import RefusedError

Move = Callable[[Moment, Agency], str]
TownMove = Callable[[Moment, Town], str]


def _stored_agency(game: Game, team: Team) -> tuple[LiveAgency, Agency] | None:
    row = LiveAgency.objects.filter(turn__team=team, turn__number=game.open_round).first()
    return (row, AGENCY.validate_python(row.state)) if row else None


def look(game: Game, team: Team) -> tuple[Today, Agency]:
    """For a page. It takes the lock only when time has changed something."""
    today = Today.of(game)
    stored = _stored_agency(game, team)
    if stored and not today.is_behind and not any(days.overdue(today.moment(), stored[1])):
        return today, stored[1]
    with transaction.atomic():
        today = _lock(game.pk)
        town = change_town(today)[0]
    team.refresh_from_db(fields=["revision"])
    return today, town.agencies[team.key]


def _lock(game_id: int) -> Today:
    game = lock_game(game_id)
    if game.is_finished:
        raise RefusedError(_("La partie est terminée."))
    return Today.of(game)


def _load_town(today: Today) -> tuple[list[Turn], dict[int, LiveAgency], Town]:
    """Without the agencies whose day has not dawned."""
    listed = Turn.objects.filter(round=today.day.pk).select_related("team").only("team")
    turns = list(listed.order_by("team__number"))
    rows = LiveAgency.objects.in_bulk([turn.pk for turn in turns])
    teams = [turn.team for turn in turns]
    town = Town(
        today.world,
        {t.team.key: AGENCY.validate_python(rows[t.pk].state) for t in turns if t.pk in rows},
        {team.key: team.name for team in teams},
        {team.key: team.temperament for team in teams if team.is_bot},
        today.controls.allows_poaching,
    )
    return turns, rows, town


def read_town(today: Today) -> Town:
    return _load_town(today)[2]


def _catch_up(today: Today, town: Town) -> None:
    """Hour by hour, so that a verdict falls when it is due, whether or not anybody is looking."""
    for hour in range(town.world.hour + 1, today.hour + 1):
        then = today.at_hour(hour)
        town.world.watch = round(then.reading.watch)
        days.advance(then.moment()._replace(hour=hour), town)
    town.world.watch = int(today.reading.watch)
    days.advance(today.moment(), town)


def _lock_up_to_date(game_id: int) -> Today:
    """Before the clock is set, which makes it forget when the past hours struck."""
    today = _lock(game_id)
    if today.is_behind:
        change_town(today)
    return today


def change_town(
    today: Today, move: TownMove | None = None, seat: Seat | None = None
) -> tuple[Town, str]:
    """The caller holds the game's lock."""
    game, now = today.game, today.moment(seat)
    turns, rows, town = _load_town(today)
    if len(rows) < len(turns):
        for key, opening in read_round(game, game.open_round).position.companies.items():
            if key not in town.agencies:
                town.agencies[key] = agency = AGENCY.validate_python(opening)
                days.dawn(now._replace(hour=(now.day - 1) * DAY), agency, key)
    town.world.last_day = now.last_day
    _catch_up(today, town)
    message = ""
    if move:
        message = move(now, town)
        days.advance(now, town)  # A robot answers at once, and a verdict may now be due.

    batches, changed = [], []
    for turn in turns:
        agency = town.agencies[turn.team.key]
        if entries := take_entries(agency):
            batches.append((turn.team, entries))
        state = dump_agency(agency)
        if turn.pk not in rows or state != rows[turn.pk].state:
            changed.append(LiveAgency(turn=turn, state=state))
    if batches:
        post_entries(game.open_round, batches)
    LiveAgency.objects.bulk_create(
        changed, update_conflicts=True, update_fields=["state"], unique_fields=["turn"]
    )
    if changed:
        announce(game, *(row.turn.team_id for row in changed))
    today.day.world = dump_world(town.world)
    today.day.save()
    return town, message


def _begin_move(seat: Seat, shown_day: int | None, *, in_bout: bool) -> Today:
    today = _lock(seat.game_id)
    day = today.day
    if shown_day not in (None, today.game.open_round):  # It would start the next day's clock.
        raise RefusedError(_("Cette journée est close."))
    if day.is_paused and not in_bout:
        raise RefusedError(_("Votre professeur a mis la partie en pause."))
    if not (day.since or day.is_paused or today.game.is_solo):
        day.since = today.instant  # The day waits for its first move, so a debrief costs no hours.
        day.save()
        announce(today.game, *today.game.teams.values_list("pk", flat=True))
    # The teacher's screen tells a team that has played from one that has not by its draft.
    untouched = Turn.objects.filter(round=day.pk, team=seat.team_id, draft_version=0)
    untouched.update(draft={}, draft_version=1, author=seat.name)
    return today


@transaction.atomic
def play(seat: Seat, move: Move, *, day: int | None = None, in_bout: bool = False) -> str:
    """A move that concerns the seat's agency alone. One `in_bout` goes on during a pause."""
    today, team = _begin_move(seat, day, in_bout=in_bout), seat.team
    assert team
    stored = None if today.is_behind else _stored_agency(today.game, team)
    if not stored:
        change_town(today)
        stored = _stored_agency(today.game, team)
        assert stored
    row, agency = stored
    now = today.moment(seat, seat.extra_time)
    bouts = len(days.under_way(agency))
    days.end_overdue(now, agency)
    message = move(now, agency)
    if entries := take_entries(agency):
        post_entries(today.game.open_round, [(team, entries)])
    row.state = dump_agency(agency)
    row.save(update_fields=["state"])
    if entries or not in_bout:
        announce(today.game, team.pk)
    elif len(days.under_way(agency)) != bouts:
        announce(today.game)
    return message


@transaction.atomic
def play_in_town(
    seat: Seat, move: TownMove, *, day: int | None = None, in_bout: bool = False
) -> str:
    return change_town(_begin_move(seat, day, in_bout=in_bout), move, seat)[1]


@transaction.atomic
def skip_hours(game_id: int, from_hour: int, hours: int) -> None:
    """`from_hour` is the one that the page showed, so that two clicks skip once."""
    today = _lock_up_to_date(game_id)
    if today.hour < from_hour + hours and (today.hour == from_hour or today.is_running):
        today.skip((from_hour + hours - today.hour) * HOUR - today.reading.minute % HOUR)
        change_town(today)


@transaction.atomic
def set_paused(game_id: int, is_paused: bool) -> None:
    today = _lock_up_to_date(game_id)
    today.mark_time()
    today.day.is_paused, today.day.since = is_paused, None if is_paused else today.instant
    today.day.save()
    announce(today.game, *today.game.teams.values_list("pk", flat=True))


@transaction.atomic
def set_controls(controls: Controls) -> None:
    today = _lock_up_to_date(controls.pk)
    today.mark_time()
    today.day.save()
    controls.save()
    today.controls = controls
    change_town(today)
    announce(today.game, *today.game.teams.values_list("pk", flat=True))


def finish_day(game_id: int) -> Position:
    """Run the hours that are left. The closing holds the lock, and stores the result."""
    today = _lock(game_id)

    def run_out(now: Moment, town: Town) -> str:
        for agency in town.agencies.values():
            midnight.stop_bouts(now, agency)
        today.skip(DAY_MINUTES)
        _catch_up(today, town)
        return ""

    town = change_town(today, run_out)[0]
    LiveAgency.objects.filter(turn__round=today.day.pk).delete()
    agencies = {key: dump_agency(agency) for key, agency in town.agencies.items()}
    return Position(today.game.open_round, dump_world(town.world), agencies)
