"""A pupil's record: their seats and memberships, and every row of any app that points to them."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from django.apps import apps
from django.db import transaction
from django.db.models import Field, Model, Q, QuerySet
from django.utils.translation import gettext as _

from arena.games.locking import announce, lock_game
from arena.games.rounds.undoing import erase_game
from arena.games.seats.class_lists import lock_class
from arena.games.seminars import markets_of
from arena.models import (
    ClassEntry,
    Game,
    HeldForm,
    Learner,
    SchoolClass,
    Seat,
    SetAside,
    Team,
    Turn,
)
from common.db.relations import columns_of, rows_pointing_to
from common.jobs.files import discard_files
from competition.championship.locking import announce_change, lock_championship
from competition.championship.models import Entry, Member
from dashboard.exams.models import Sitting
from dashboard.peers.models import Rating, Standing
from dashboard.privacy.accounts import settle_profiles
from dashboard.privacy.mentions import erase_mentions
from pedagogy.bank.models import Move
from pedagogy.models import Attempt
from pedagogy.planning.models import Budget

log = logging.getLogger(__name__)


SECRET = re.compile("digest|secret|token|password|key_version|draft_page")
# Not about the pupil, and some of it would give an open round's correction away.
WITHHELD = {
    Budget: {"assumptions", "decision"},
    Attempt: {"content", "causes"},
    Turn: {"opening", "facts", "measures", "details", "setters", "acts"},
    Seat: {"browser"},
    Move: {"plan", "advice", "reasons"},
    Standing: {"factor"},  # The published mark has it, rounded and bounded.
}
# These rows name the pupil, but are somebody else's words.
WITHHELD_KEYS = {(Rating, "rated")}


class PupilRecord(NamedTuple):
    """As much of one pupil as the person asking may reach."""

    seats: Sequence[Seat]
    members: Sequence[Member] = ()
    lines: Sequence[ClassEntry] = ()  # Of class lists.
    learner: Learner | None = None  # Only when the pupil asks: the profile is theirs alone.
    profiles: Sequence[Learner] = ()  # When staff ask: their names and accounts, and no more.

    @property
    def name(self) -> str:
        return str(self.learner or [*self.seats, *self.members, *self.lines][-1])

    @property
    def names(self) -> set[str]:
        rows = [*self.seats, *self.members, *self.lines, *self.profiles]
        return {str(row) for row in rows}

    def holds_all_of(self, profile: Learner) -> bool:
        return {*profile.seats.all(), *profile.memberships.all()} <= {*self.seats, *self.members}


def export_record(record: PupilRecord) -> dict[str, list[dict[str, Any]]]:
    """Rows by table."""
    rows: list[Model] = [*record.lines, *record.members, *record.seats, *_held_forms(record)]
    for line in record.lines:
        rows += [*line.adjustments.all(), *line.published_marks.all()]
        rows += [*line.course_members.all(), *line.deliveries.all()]
    for seat in record.seats:
        rows += [row for found in (*_pointing_to(seat), *_signed_by(seat)) for row in found]
    for child in Seat.objects.filter(parent__in=record.seats):  # Their decisions in an exam.
        rows += [row for found in _signed_by(child) for row in found]
    if learner := record.learner:
        rows += [row for found in _pointing_to(learner) for row in found]
    for profile in [learner] if learner else record.profiles:
        rows += [profile, profile.user] if profile.user else [profile]
    tables = defaultdict(list)
    for row in dict.fromkeys(rows):
        tables[row._meta.label_lower].append(_readable(row))
    if acts := [act for seat in record.seats for act in _acts_of(seat)]:
        tables["arena.turn.acts"] = acts
    return tables


@transaction.atomic
def erase_record(record: PupilRecord) -> None:
    """The team's decisions, books and rank stay as they were played, with no name on them."""
    for class_id in sorted({line.school_class_id for line in record.lines if line.school_class_id}):
        lock_class(class_id)
    _held_forms(record).delete()
    for member in record.members:
        _erase_member(member)
    for game_id in _games_around(record):
        game = lock_game(game_id)
        erase_mentions(game, record.names, record.seats, record.lines)
        discard_files(game)
        for seat in record.seats:
            if seat.game_id == game_id:
                _erase_seat(game, seat)
    ClassEntry.objects.filter(pk__in=[line.pk for line in record.lines]).delete()
    known = [seat.learner_id for seat in record.seats]
    known += [member.learner_id for member in record.members if member.learner_id]
    settle_profiles(known, record.names)


def follow_rename(instance: Seat, update_fields: Collection[str] | None, **signal: Any) -> None:
    """Before a seat is saved. What still bore its old name could never be found again."""
    if update_fields and "name" in update_fields:
        before = Seat.objects.get(pk=instance.pk)
        _sign_again(before, instance.name)
        Learner.objects.filter(pk=before.learner_id, name=before.name).update(name=instance.name)
        for child in before.children.all():
            _sign_again(child, instance.name)
        before.children.update(name=instance.name)


def unsign(seat: Seat) -> None:
    """Before a seat is deleted: its team's rows outlive it, and must not keep its name or words."""
    for signed in _signed_by(seat):
        if signed.model is Attempt:
            signed.update(justification="")
        elif signed.model is Move:
            signed.update(text="")
    _sign_again(seat, _("Élève effacé"))


def _games_around(record: PupilRecord) -> list[int]:
    """Theirs, and all those of their classes: a pupil who never came is written about too."""
    classes = {line.school_class_id for line in record.lines}
    classes |= {seat.game.school_class_id for seat in record.seats}
    own = {market.pk for seat in record.seats for market in markets_of(seat.game)}
    own |= {mark.game_id for line in record.lines for mark in line.adjustments.all()}
    games = Game.objects.filter(Q(pk__in=own) | Q(school_class__in=classes - {None}))
    return list(games.order_by("pk").values_list("pk", flat=True))


def _erase_seat(game: Game, seat: Seat) -> None:
    if not Seat.objects.filter(pk=seat.pk).exists():
        return
    if game.is_solo:
        erase_game(game.pk)
        return
    unsign(seat)
    Seat.objects.filter(pk=seat.pk).delete()
    announce(game, seat.team_id)
    log.info("seat %s erased", seat.pk)


def _erase_member(member: Member) -> None:
    championship = lock_championship(member.entry.championship_id)
    Member.objects.filter(pk=member.pk).delete()
    if championship.is_registering:  # Later, the draw and its audit need the team.
        Entry.objects.filter(pk=member.entry_id, members=None).delete()
    announce_change(championship)
    log.info("member %s erased", member.pk)


def _pointing_to(target: Model) -> list[QuerySet[Any]]:
    return [
        rows.order_by("pk")
        for key, rows in rows_pointing_to(target)
        if (key.model, key.name) not in WITHHELD_KEYS
    ]


def _held_forms(record: PupilRecord) -> QuerySet[HeldForm]:
    """What they sent after a pause. No key ties it to their seat."""
    labels = [seat.label for seat in record.seats] + [member.label for member in record.members]
    return HeldForm.objects.filter(sender__in=labels)


def _acts_of(seat: Seat) -> Iterator[dict[str, Any]]:
    """Their own submissions and withdrawals, whoever wrote the decision last."""
    turns = Turn.objects.filter(team__game__in=markets_of(seat.game)).order_by("number")
    for number, acts in turns.values_list("number", "acts"):
        for kind, seat_id, moment in acts:
            if seat_id == seat.pk:
                yield {"game": str(seat.game), "round": number, "act": kind, "at": moment}


def _signed_by(seat: Seat) -> Iterator[QuerySet[Any]]:
    """A team's rows name their `author` in plain text. A student may have changed market."""
    markets = markets_of(seat.game)
    teams = Team.objects.filter(game__in=markets)
    if Seat.objects.filter(game__in=markets, name=seat.name).exclude(pk=seat.pk).exists():
        teams = teams.filter(seats=seat)  # A removed pupil's name can be taken again.
    for model in apps.get_models():
        if {"author", "team"} <= (names := {field.name for field in columns_of(model)}):
            rows = model._base_manager.filter(team__in=teams, author=seat.name)
            yield rows.filter(Q(seat=None) | Q(seat=seat)) if "seat" in names else rows


def _sign_again(seat: Seat, name: str) -> None:
    for signed in _signed_by(seat):
        signed.update(author=name)
    for aside in SetAside.objects.filter(game=seat.game_id):
        aside.drafts = {
            company: (draft, version, name if author == seat.name else author)
            for company, (draft, version, author) in aside.drafts.items()
        }
        aside.save(update_fields=["drafts"])


def _readable(row: Model) -> dict[str, Any]:
    withheld = WITHHELD.get(type(row), set())
    if isinstance(row, Turn) and not row.source:
        withheld = withheld | {"draft"}  # The pupil may have moved to a rival since.
    if isinstance(row, Sitting) and row.game.is_sealed:
        withheld = {"judgement", "decisions_mark", "questions_mark"}
    fields = [
        each
        for each in columns_of(type(row))
        if not (SECRET.search(each.name) or each.name in withheld)
    ]
    values = {field.name: _value(row, field) for field in fields}
    if isinstance(row, Attempt) and row.can_be_read:
        question = row.posed.question
        values["causes"] = [question.causes[index] for index in row.causes]
        if first := row.first_try:
            values["first_try"] = first | {"causes": [question.causes[i] for i in first["causes"]]}
    return values


def _value(row: Model, field: Field[Any, Any]) -> Any:
    if field.related_model in (Game, Team, Entry, SchoolClass) and (
        related := getattr(row, field.name)
    ):
        return str(related)
    return field.value_from_object(row)
