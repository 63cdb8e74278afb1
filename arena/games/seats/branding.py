"""A team's name, emblem and colour. A name that pupils type waits for their teacher."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from arena.games.locking import announce, announce_to_all, lock_game
from arena.games.opening import TEAM_NAMES
from arena.models import Game, Seat, Team
from common.emblems import EMBLEMS
from common.names import folded
from common.palette import COLOURS
from common.refusals import RefusedError

LONGEST_NAME = 24  # It must fit on a sign, and read from the back of a room.
MARKS = ("emblem", "colour")
_CHOSEN = ["name", "wished_name", "refused_name", "chosen_emblem", "chosen_colour", "brand_version"]


class Brand(NamedTuple):
    name: str
    emblem: str
    colour: str


class OvertakenError(RefusedError):
    """A teammate changed the same thing first."""


def brand_of(team: Team) -> Brand:
    return Brand(team.own_name, team.emblem, team.colour)


def may_choose_brand(game: Game) -> bool:
    return bool(game.economy_rules) and not (game.is_finished or game.is_archived)


def names_of(teams: Sequence[Team]) -> set[str]:
    """Folded. A name belongs to the first team that asks for it."""
    return {folded(name) for team in teams for name in (team.name, team.wished_name) if name}


def spare_name(number: int, others: Sequence[Team]) -> str:
    taken = names_of(others)
    names = TEAM_NAMES[number - 1 :] + TEAM_NAMES
    return next((name for name in names if folded(name) not in taken), str(number))


def taken_marks(game: Game, others: Sequence[Team], mark: str) -> set[str]:
    """Until the first results, a company that has chosen nothing gives way."""
    return {
        getattr(team, mark)
        for team in others
        if team.brand_version or (game.is_under_way and not team.is_bot)
    }


@transaction.atomic
def choose_brand(seat: Seat, shown: Brand, wanted: Brand) -> None:
    """Only what differs from the page that was `shown` is changed, so teammates can share out."""
    game = lock_game(seat.game_id)
    if not may_choose_brand(game):
        raise RefusedError(_("La partie est terminée\u00a0: votre entreprise ne change plus."))
    if not game.seats.filter(pk=seat.pk, team=seat.team_id, status=Seat.Status.ACTIVE).exists():
        raise RefusedError(_("Vous n’êtes plus dans cette équipe. Rechargez la page."))
    teams = list(game.teams.all())
    team = next(each for each in teams if each.pk == seat.team_id)
    others = [each for each in teams if each != team]
    changes = {}
    for field, was, now, new in zip(Brand._fields, shown, brand_of(team), wanted, strict=True):
        if new not in (was, now):
            if now != was:
                raise OvertakenError(
                    _(
                        "Votre entreprise vient d’être modifiée sur un autre écran. "
                        "Mettez-vous d’accord, puis enregistrez de nouveau."
                    )
                )
            changes[field] = new
    if "name" in changes:
        _ask_for_name(game, team, others, changes["name"])
    displaced = [
        other
        for mark in MARKS
        if mark in changes
        for other in _take_mark(game, team, others, mark, changes[mark])
    ]
    if changes or not team.brand_version:
        team.brand_version += 1
        Team.objects.bulk_update({team, *displaced}, _CHOSEN)
        announce(game, team.pk, *(other.pk for other in displaced))


def _ask_for_name(game: Game, team: Team, others: Sequence[Team], name: str) -> None:
    if game.has_fixed_teams:
        raise RefusedError(_("En championnat, l’équipe garde le nom de son inscription."))
    if name == team.name:
        team.wished_name = ""
        return
    if len(name) > LONGEST_NAME:
        raise RefusedError(
            _("Ce nom ne tient pas sur l’enseigne\u00a0: %(most)s caractères au plus.")
            % {"most": LONGEST_NAME}
        )
    if folded(name) in names_of(others):
        raise RefusedError(
            _("Une autre entreprise a déjà pris «\u00a0%(name)s\u00a0».") % {"name": name}
        )
    if folded(name) == folded(team.refused_name):
        raise RefusedError(_("Votre professeur a refusé ce nom. Trouvez-en un autre."))
    if game.is_solo:  # Nobody else will read it.
        team.name = name
    else:
        team.wished_name = name


def _take_mark(game: Game, team: Team, others: Sequence[Team], mark: str, key: str) -> list[Team]:
    if key in taken_marks(game, others, mark):
        raise RefusedError(
            _("Une autre équipe vient de prendre cet emblème. Choisissez-en un autre.")
            if mark == "emblem"
            else _("Une autre équipe vient de prendre cette couleur. Choisissez-en une autre.")
        )
    displaced = [other for other in others if getattr(other, mark) == key]
    for other in displaced:
        setattr(other, f"chosen_{mark}", getattr(team, mark))
    setattr(team, f"chosen_{mark}", key)
    return displaced


def dress_newcomer(team: Team, others: Sequence[Team]) -> None:
    """A team added late may find that another has taken its usual name, emblem or colour."""
    team.name = spare_name(team.number, others)
    humans = [other for other in others if not other.is_bot]
    for mark, keys in zip(MARKS, (list(EMBLEMS), list(COLOURS)), strict=True):
        worn = {getattr(other, mark) for other in humans}
        if getattr(team, mark) in worn:
            setattr(team, f"chosen_{mark}", next(key for key in keys if key not in worn))


def keep_marks(game: Game, former_teams: Iterable[Team]) -> None:
    """Give a new game's teams what their namesakes chose. If two chose alike, the first has it."""
    former = {team.name: team for team in former_teams if team.brand_version}
    teams = list(game.teams.all())
    for team in (each for each in teams if each.name in former):
        others = [each for each in teams if each != team]
        for mark in MARKS:
            with suppress(RefusedError):
                _take_mark(game, team, others, mark, getattr(former[team.name], mark))
        team.brand_version = 1
    Team.objects.bulk_update(teams, _CHOSEN)


def forget_names(game: Game, is_personal: Callable[[Team, str], bool]) -> None:
    """Under the game's lock. A championship's names stay, since its draw and audit rest on them."""
    teams = [] if game.has_fixed_teams else list(game.teams.all())
    for team in teams:
        typed = {"wished_name": "", "refused_name": ""}
        if team.name not in TEAM_NAMES and not team.is_bot:
            typed["name"] = spare_name(team.number, teams)
        if found := [field for field in typed if is_personal(team, getattr(team, field))]:
            for field in found:
                setattr(team, field, typed[field])
            team.save(update_fields=found)
            announce_to_all(game)


@transaction.atomic
def answer_names(game_id: int, read: Mapping[int, str], *, is_accepted: bool) -> None:
    """Only the names that the teacher has `read`, by team number: one typed since still waits."""
    game = lock_game(game_id)
    teams = game.teams.exclude(wished_name="")
    answered = [team for team in teams if read.get(team.number) == team.wished_name]
    for team in answered:
        if is_accepted:
            team.name, team.refused_name = team.wished_name, ""
        else:
            team.refused_name = team.wished_name
        team.wished_name = ""
    if answered:
        Team.objects.bulk_update(answered, _CHOSEN)
        announce_to_all(game)
