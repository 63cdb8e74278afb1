"""Teams and their members, until registration closes, and the members' codes."""

import logging
import secrets
from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.identity import codes
from arena.games.identity.credentials import WRONG_PINS, change_pin, set_code
from arena.games.opening import unused_code
from arena.models import Learner, Seat, Team
from common.names import folded
from common.refusals import RefusedError
from competition.championship.bracket import MIN_MARKET
from competition.championship.draw import MAX_TEAMS
from competition.championship.locking import announce_change, lock_championship
from competition.championship.models import Championship, Entry, Member
from competition.championship.organising import rules_of

log = logging.getLogger(__name__)

MAX_MEMBERS = 6
TOO_LATE = gettext_lazy(
    "Les inscriptions sont closes et les équipes sont figées. Si vous êtes déjà inscrit, saisissez "
    "votre code personnel. Sinon, suivez le concours sur sa page publique."
)


@transaction.atomic
def register_team(
    championship_id: int,
    team_name: str,
    member_name: str,
    recovery_code: str,
    *,
    school: str = "",
    learner: Learner | None = None,
) -> Member:
    """Register a team with its first member. A repeat, with the same code, returns that member."""
    championship = lock_championship(championship_id)
    if member := Member.with_code(recovery_code):
        return member
    _check_registering(championship)
    if championship.entries.count() >= MAX_TEAMS:
        raise RefusedError(
            _(
                "Ce concours est complet, avec %(max_teams)s équipes. Rejoignez une équipe déjà "
                "inscrite avec son code d’équipe."
            )
            % {"max_teams": MAX_TEAMS}
        )
    _check_name_is_free(championship, team_name)
    entry = championship.entries.create(name=team_name, school=school, code=unused_code())
    return _add_member(championship, entry, member_name, recovery_code, learner)


@transaction.atomic
def join_team(
    entry: Entry, name: str, recovery_code: str, learner: Learner | None = None
) -> Member:
    """A repeat, with the same code or the same learner, returns the same member."""
    championship = lock_championship(entry.championship_id)
    members = list(entry.members.all())
    for member in members:
        if member.has_code(recovery_code) or (learner and member.learner_id == learner.pk):
            return member
    _check_registering(championship)
    if not members:
        raise RefusedError(_("Cette équipe vient d’être retirée. Inscrivez-en une autre."))
    if len(members) >= MAX_MEMBERS:
        raise RefusedError(
            _(
                "Cette équipe est complète, avec %(max_members)s membres. Inscrivez-en une autre "
                "avec le code du concours."
            )
            % {"max_members": MAX_MEMBERS}
        )
    if folded(name) in {folded(member.name) for member in members}:
        raise RefusedError(
            _(
                "Ce nom est déjà pris dans l’équipe. Si c’est vous, revenez avec votre code "
                "personnel. Sinon, ajoutez votre nom de famille."
            )
        )
    return _add_member(championship, entry, name, recovery_code, learner)


@transaction.atomic
def rename_team(entry: Entry, name: str) -> None:
    championship = lock_championship(entry.championship_id)
    if not championship.is_registering:
        raise RefusedError(
            _("Les inscriptions sont closes\u00a0: le tirage dépend des noms, figés.")
        )
    _check_name_is_free(championship, name, entry)
    championship.entries.filter(pk=entry.pk).update(name=name)
    announce_change(championship)
    log.info("entry %s renamed", entry.pk)


@transaction.atomic
def remove_teams(championship_id: int, entry_ids: Collection[int]) -> None:
    """Intruders' teams, which leave no trace and free their names."""
    championship = lock_championship(championship_id)
    if not championship.is_registering:
        raise RefusedError(
            _("Les inscriptions sont closes\u00a0: retirez les équipes une par une.")
        )
    if not entry_ids:
        raise RefusedError(_("Cochez au moins une équipe."))
    championship.entries.filter(pk__in=entry_ids).delete()
    announce_change(championship)
    log.info("%s entries removed from championship %s", len(entry_ids), championship.pk)


@transaction.atomic
def remove_member(member: Member) -> None:
    championship = lock_championship(member.entry.championship_id)
    if not championship.is_registering:
        raise RefusedError(_("Les inscriptions sont closes\u00a0: les équipes sont figées."))
    others = member.entry.members.exclude(pk=member.pk)
    if not others.exists():
        raise RefusedError(_("C’est le dernier membre de l’équipe\u00a0: retirez plutôt l’équipe."))
    Member.objects.filter(pk=member.pk).delete()
    announce_change(championship)
    log.info("member %s removed", member.pk)


@transaction.atomic
def reissue_code(member: Member) -> str:
    """The organiser sees the new code, so it opens this championship and never the profile."""
    lock_championship(member.entry.championship_id)
    member.refresh_from_db()
    code = codes.new_code(codes.RECOVERY_CODE_LENGTH)
    member.recovery_digest, member.opens_profile = Member.digest_of(code), False
    member.key_version += 1
    member.save()
    WRONG_PINS.clear(member.label)
    seats_of(member).update(opens_profile=False, key_version=F("key_version") + 1)
    for seat in seats_of(member):
        change_pin(seat, member.pin)
        WRONG_PINS.clear(seat.label)
    log.info("member %s has a new code", member.pk)
    return code


@transaction.atomic
def give_extra_time(member: Member, per_cent: int) -> None:
    lock_championship(member.entry.championship_id)
    Member.objects.filter(pk=member.pk).update(extra_time=per_cent)
    seats_of(member).update(extra_time=per_cent)


def seats_of(member: Member) -> QuerySet[Seat]:
    """Oldest first."""
    return Seat.objects.filter(
        learner__memberships=member, game__group__stage__championship=member.entry.championship_id
    )


def seat_members(places: Sequence[tuple[Member, Team]]) -> None:
    newcomers = [member for member, _ in places if not member.learner_id]
    learners = Learner.objects.bulk_create(Learner(name=member.name) for member in newcomers)
    for member, learner in zip(newcomers, learners, strict=True):
        member.learner = learner
    Member.objects.bulk_update(newcomers, ["learner"], batch_size=200)
    seats = []
    for member, team in places:
        assert member.learner_id
        seat = Seat(
            game_id=team.game_id,
            team=team,
            learner_id=member.learner_id,
            name=member.name,
            status=Seat.Status.ACTIVE,
            opens_profile=member.opens_profile,
            extra_time=member.extra_time,
        )
        set_code(seat, secrets.token_hex())  # Nobody's: the member's own code leads here.
        seats.append(seat)
    for (member, __), seat in zip(places, Seat.objects.bulk_create(seats), strict=True):
        change_pin(seat, member.pin)


def _add_member(
    championship: Championship, entry: Entry, name: str, code: str, learner: Learner | None
) -> Member:
    if learner and (own := championship.entries.filter(members__learner=learner).first()):
        raise RefusedError(
            _(
                "Vous faites déjà partie de l’équipe «\u00a0%(own)s\u00a0». Retrouvez-la avec "
                "votre code personnel, ou demandez à l’organisateur de vous en retirer."
            )
            % {"own": own}
        )
    member = entry.members.create(
        name=name, learner=learner, recovery_digest=Member.digest_of(code)
    )
    announce_change(championship)
    log.info("member %s joined entry %s", member.pk, entry.pk)
    return member


def _check_registering(championship: Championship) -> None:
    if not championship.is_registering:
        raise RefusedError(TOO_LATE)


def _check_name_is_free(championship: Championship, name: str, own: Entry | None = None) -> None:
    others = championship.entries.exclude(pk=own.pk) if own else championship.entries.all()
    if folded(name) in map(folded, others.values_list("name", flat=True)):
        raise RefusedError(
            _(
                "Une équipe s’appelle déjà «\u00a0%(name)s\u00a0». Choisissez un autre nom ou, "
                "pour la rejoindre, demandez son code d’équipe à l’un de ses membres."
            )
            % {"name": name}
        )
    if folded(name) in (folded(bot.name) for bot in rules_of(championship).bots(MIN_MARKET)):
        raise RefusedError(
            _("«\u00a0%(name)s\u00a0» est un concurrent robot. Choisissez un autre nom.")
            % {"name": name}
        )
