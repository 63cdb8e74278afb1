"""Which seats, memberships and lines of class lists are one person, for export and erasure.

Seats confirmed on one line are one person, and so are the seats of one profile. This never decides
what a code opens.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple, Self

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from arena.games.seats.claims import distinct_names
from arena.models import ClassEntry, Learner, Seat
from competition.championship.models import Member
from dashboard.consoles.holdings import games_held_by
from dashboard.privacy.mentions import words_of
from dashboard.privacy.records import PupilRecord
from dashboard.reports.models import Adjustment
from licensing.models import User

PROFILE, MEMBER, LINE = "privacy:pupil", "privacy:member", "privacy:listed"


class Handle(NamedTuple):
    """A row that a person is known by, and the page that opens it. Until a championship is
    launched, a member may have no learner."""

    page: str
    pk: int


@dataclass(eq=False)
class Person:
    handles: list[Handle]
    seats: list[int] = field(default_factory=list)
    members: list[int] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # That of a class list comes first.
    places: list[str] = field(default_factory=list)
    classes: set[int] = field(default_factory=set)  # Those whose list has them.

    @property
    def handle(self) -> Handle:
        return max(self.handles)

    def keys(self, page: str) -> list[int]:
        return [handle.pk for handle in self.handles if handle.page == page]


class _Claim(NamedTuple):
    profile: Handle
    line: Handle
    class_id: int
    is_confirmed: bool


class Reach(NamedTuple):
    """A teacher reaches their own pupils, and an institution's admin all of its staff's."""

    seats: QuerySet[Seat]
    members: QuerySet[Member]
    lines: QuerySet[ClassEntry]

    @classmethod
    def of(cls, user: User) -> Self:
        staff = User.objects.filter(pk=user.pk)
        if user.is_org_admin and user.institution:
            staff = user.institution.staff.all()
        games = games_held_by(staff)
        marked = Adjustment.objects.filter(game__in=games, entry__school_class=None).values("entry")
        listed = ClassEntry.objects.filter(school_class__teacher__in=staff).order_by().values("pk")
        return cls(
            Seat.objects.filter(game__in=games),
            Member.objects.filter(entry__championship__organiser__in=staff),
            ClassEntry.objects.filter(pk__in=listed.union(marked, all=True)),
        )

    def record_of(self, person: Person) -> PupilRecord:
        return PupilRecord(
            list(self.seats.filter(pk__in=person.seats).select_related("game")),
            list(self.members.filter(pk__in=person.members)),
            list(self.lines.filter(pk__in=person.keys(LINE))),
            profiles=list(Learner.objects.filter(pk__in=person.keys(PROFILE))),
        )


def people_in(reach: Reach) -> dict[Handle, Person]:
    columns = ("pk", "name", "game__title", "learner", "entry", "entry__school_class")
    seats = list(reach.seats.values_list(*columns, "is_confirmed"))
    claims = [
        _Claim(Handle(PROFILE, learner), Handle(LINE, entry), class_id, is_confirmed)
        for *__, learner, entry, class_id, is_confirmed in seats
        if entry
    ]
    people = _tied_by(claims)

    def note(handle: Handle, name: str, place: str) -> Person:
        person = people.setdefault(handle, Person([handle]))
        person.names.append(name)
        person.places.append(place)
        return person

    lines = reach.lines.select_related("school_class").order_by("school_class", "position")
    for group, listed in groupby(lines, key=lambda line: line.school_class):
        entries = list(listed)
        for line, name in zip(entries, distinct_names(entries), strict=True):
            person = note(
                Handle(LINE, line.pk), name, group.name if group else _("Classe supprimée")
            )
            person.classes.update([group.pk] if group else [])
    for pk, name, title, learner, entry, __, is_confirmed in seats:
        handle = Handle(LINE, entry) if entry and is_confirmed else Handle(PROFILE, learner)
        note(handle, name, title).seats.append(pk)
    members = reach.members.values_list("pk", "name", "entry__championship__title", "learner")
    for pk, name, title, learner in members:
        handle = Handle(PROFILE, learner) if learner else Handle(MEMBER, pk)
        note(handle, name, title).members.append(pk)
    return {handle: person for handle, person in people.items() if person.names}


def namesakes_of(person: Person, people: Iterable[Person]) -> list[Person]:
    """Nothing proves that they are the same pupil, so they are pointed out and left alone."""
    names = {frozenset(words_of(name)) for name in person.names}
    return [
        other
        for other in dict.fromkeys(people)
        if other is not person
        and not other.classes & person.classes  # Two lines of a list are two pupils.
        and any(words_of(name) in names for name in set(other.names))
    ]


def _tied_by(claims: list[_Claim]) -> dict[Handle, Person]:
    people = {each: Person([each]) for claim in claims for each in (claim.profile, claim.line)}

    def tie(claim: _Claim) -> None:
        one, other = people[claim.profile], people[claim.line]
        if one is not other:
            one.handles += other.handles
            people.update(dict.fromkeys(other.handles, one))

    confirmed = [claim for claim in claims if claim.is_confirmed]
    lent = _lent_profiles(confirmed)
    for claim in confirmed:
        if claim.profile not in lent:
            tie(claim)
    # With no confirmation, a line is taken to be its claimant's only if it has no other.
    claimants, lent = defaultdict(set), _lent_profiles(claims)
    for claim in claims:
        claimants[claim.line].add(people[claim.profile])
    for claim in claims:
        if len(claimants[claim.line]) == 1 and claim.profile not in lent:
            tie(claim)
    return people


def _lent_profiles(claims: list[_Claim]) -> set[Handle]:
    """On two lines of one class: two pupils have used it, on a shared computer."""
    lines = defaultdict(set)
    for claim in claims:
        lines[claim.profile, claim.class_id].add(claim.line)
    return {profile for (profile, _), claimed in lines.items() if len(claimed) > 1}
