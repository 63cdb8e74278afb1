"""Who teaches a game, and what they set on it."""

import secrets
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from arena.games.locking import announce_to_all, lock_game
from arena.games.opening import MIN_ROUNDS, GameDesign, open_game, open_seminar
from arena.games.rounds.schedule import suspend_deadlines
from arena.games.seats.claims import match_seats
from arena.games.seminars import in_every_market, markets_of
from arena.models import ClassEntry, Game, SchoolClass
from arena.scenarios.contract import Capability
from arena.scenarios.registry import enabled_scenarios
from common.refusals import RefusedError
from licensing.licences import take_seat_to_share
from licensing.models import User


def taught_games(teacher: User) -> QuerySet[Game]:
    """The games that a member of staff may run. Every teacher's page starts from here."""
    shared = Game.co_teachers.through.objects.filter(user=teacher).values("game")
    # A union: given an OR, PostgreSQL reads every game.
    theirs = Game.objects.filter(teacher=teacher).values("pk").union(shared, all=True)
    return Game.objects.filter(pk__in=theirs, scenario__in=enabled_scenarios())


@transaction.atomic
def set_options(game_id: int, **options: Any) -> None:
    """For fields of the game that nothing stored depends on."""
    game = lock_game(game_id)
    Game.objects.filter(pk=game_id).update(**options)
    announce_to_all(game)


@in_every_market
def set_shared_options(game: Game, /, **options: Any) -> None:
    """The same, for those that all of a seminar's markets have alike."""
    set_options(game.pk, **options)


@in_every_market
def rename_game(game: Game, title: str) -> None:
    """Or its whole seminar."""
    if seminar := game.seminar:
        seminar.title = title
        seminar.save()
        title = seminar.market_title(game.market_number)
    set_options(game.pk, title=title)


def store_teacher_options(game: Game, **changes: object) -> None:
    """For the app that owns these options, which a seminar's markets share. The caller holds the
    game's lock."""
    for market in markets_of(game):
        market.teacher_options = market.teacher_options | changes
        market.save(update_fields=["teacher_options"])
        announce_to_all(market)


@in_every_market
def set_class(game: Game, school_class: SchoolClass | None) -> None:
    if game.school_class != school_class:
        game.seats.update(entry=None, is_confirmed=False)
        ClassEntry.planned_teams.through.objects.filter(team__game=game).delete()
        game.school_class = school_class
        game.save(update_fields=["school_class"])
        match_seats(game)


@in_every_market
def archive_game(game: Game, *, is_archived: bool) -> None:
    """An archived game lets nobody in and closes no round by itself. It can still be read."""
    game.is_archived = is_archived
    if is_archived:
        suspend_deadlines(game)
    game.save()
    announce_to_all(game)


def duplicate_game(game: Game, teacher: User) -> Game:
    """The same scenario and options, with no pupil, no deadline, and another world,
    unless the original plays in the reference one. A market gives the first of a new seminar."""
    bots = [team.is_bot for team in game.teams.all()]
    design = GameDesign(
        title=_("%(title)s (copie)") % {"title": (game.seminar or game).title[:68]},
        scenario=game.scenario,
        parameters=game.snapshot.parameters,
        teams=bots.count(False),
        bots=bots.count(True),
        level=game.level,
        period=game.options.period,
        rounds=max(MIN_ROUNDS, game.round_count),
        vat=game.vat,
        mode=game.mode,
        language=game.language,
        teacher_options=game.teacher_options,
        practice=Capability.REOPEN in game.manifest.capabilities,
        world="new" if game.world else "reference",
    )
    if game.seminar:
        return open_seminar(design, teacher, game.seminar.markets.count()).first_market
    return open_game(design, teacher)


def invite_co_teacher(game_id: int) -> None:
    """A link, not an e-mail address: anyone can sign up under an address that nobody checks."""
    Game.objects.filter(pk=game_id, invitation=None).update(invitation=secrets.token_hex(16))


@transaction.atomic
def accept_invitation(game_id: int, invitation: str, colleague: User) -> None:
    take_seat_to_share(colleague)  # An institution is locked first.
    game = lock_game(game_id)
    if game.teacher_id == colleague.pk or game.co_teachers.contains(colleague):
        return
    if game.invitation != invitation:
        raise RefusedError(_("Cette invitation a déjà servi, ou a été annulée."))
    game.co_teachers.add(colleague)
    set_options(game_id, invitation=None)
    game.log.create(author=colleague.name, phrase=("co_teacher_joined", {}))


@transaction.atomic
def share_market(game_id: int, user_id: int) -> None:
    """With a colleague who has accepted another of the seminar's, and so has a licence's seat."""
    game = lock_game(game_id)
    game.co_teachers.add(*User.objects.filter(pk=user_id, shared_games__in=markets_of(game)))


def dismiss_co_teacher(game: Game, user_id: int) -> None:
    game.co_teachers.remove(*game.co_teachers.filter(pk=user_id))
