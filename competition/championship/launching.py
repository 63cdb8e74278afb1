"""Launching a stage: the draw, then an ordinary game for each group."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from arena.games.opening import GameDesign, open_game
from arena.games.seats.branding import keep_marks
from arena.models import Game, Team
from common.refusals import RefusedError
from competition.championship import draw
from competition.championship.bracket import HINT_CAP, Layout
from competition.championship.locking import announce_change, lock_championship
from competition.championship.models import Championship, Entry, Group, Member, Stage
from competition.championship.organising import check_enough_teams
from competition.championship.progress import Progress
from competition.championship.registration import seat_members
from competition.championship.rounds import set_calendar
from competition.options import RankingShown

log = logging.getLogger(__name__)


def next_layout(progress: Progress) -> Layout:
    """All that a preview may tell. Knowing the draw, an organiser could steer it by withdrawals."""
    current, teams = progress.current, len(progress.next_field)
    if not current:
        check_enough_teams(teams)
        if progress.championship.is_registering:
            raise RefusedError(
                _("Fermez d’abord les inscriptions\u00a0: le tirage porte sur leur liste.")
            )
    elif current.stage.is_final:
        raise RefusedError(
            _("La finale est la dernière étape\u00a0: il reste à proclamer le podium.")
        )
    elif not current.is_played:
        raise RefusedError(
            _("L’étape en cours n’est pas finie\u00a0: clôturez d’abord tous ses tours.")
        )
    return Layout(teams, progress.championship.group_size)


def check_qualifiers(layout: Layout, qualifiers: int) -> None:
    if not layout.is_final and not 1 <= qualifiers < layout.largest:
        raise RefusedError(
            _(
                "Avec %(qualifiers)s qualifiées par groupe, cette étape n’éliminerait "
                "personne\u00a0: ses groupes comptent %(largest)s équipes au plus. Qualifiez-en "
                "%(most)s ou moins."
            )
            % {"qualifiers": qualifiers, "largest": layout.largest, "most": layout.largest - 1}
        )


@transaction.atomic
def launch_stage(
    championship_id: int,
    number: int,
    qualifiers: int | None = None,
    deadlines: Mapping[int, datetime] | None = None,
) -> None:
    """Launch stage `number`. If it is not the next one, nothing happens."""
    championship = lock_championship(championship_id)
    progress = Progress(championship)
    if number != len(progress.stages) + 1:
        return
    layout, qualifiers = next_layout(progress), qualifiers or championship.qualifiers
    check_qualifiers(layout, qualifiers)
    stage = championship.stages.create(
        number=number, qualifiers=None if layout.is_final else qualifiers
    )
    if stage.qualifiers:  # As the preview showed it, for the stages to come too.
        Championship.objects.filter(pk=championship.pk).update(qualifiers=qualifiers)
    field = {entry.name: entry for entry in progress.next_field}
    dealt = draw.deal(draw.draw_seed(championship.draw_secret, number), field, layout.groups)
    groups = [
        _open_group(stage, group_number, [field[name] for name in names], layout.companies)
        for group_number, names in enumerate(dealt, 1)
    ]
    Game.objects.filter(group__stage=stage).update(time_zone=championship.time_zone)
    _seat_everyone(championship, groups)
    if deadlines:
        set_calendar(championship.pk, number, deadlines)
    announce_change(championship)
    log.info("championship %s launched stage %s", championship.slug, number)


def _open_group(stage: Stage, number: int, entries: Sequence[Entry], companies: int) -> Group:
    championship = stage.championship
    group = Group(stage=stage, number=number, entry_ids=[entry.pk for entry in entries])
    design = GameDesign(
        title=f"{championship} · {group}",
        scenario=championship.scenario,
        teams=len(entries),
        bots=companies - len(entries),
        level=championship.level,
        rounds=championship.round_count,
        mode=Game.Mode.COMPETITION,
        teacher_options={
            "ipg_weights": championship.ipg_weights,
            "hint_cap": HINT_CAP,
            "hint_quota": championship.hint_quota,
            "ranking_shown": RankingShown.REVEALED,  # By `release_standings`.
        },
        team_names=[entry.name for entry in entries],
        seed=draw.game_seed(championship.games_seed, stage.number),
        parameters=championship.snapshot.parameters,
    )
    group.game = open_game(design, teacher=None)
    group.save()
    last_stage = championship.stages.filter(number=stage.number - 1)
    keep_marks(group.game, Team.objects.filter(game__group__stage__in=last_stage))
    return group


def _seat_everyone(championship: Championship, groups: Sequence[Group]) -> None:
    members = defaultdict(list)
    for member in Member.objects.filter(entry__championship=championship):
        members[member.entry_id].append(member)
    entry_ids = {group.game_id: group.entry_ids for group in groups}
    seat_members(
        [
            (member, team)
            for team in Team.objects.human().filter(game__in=entry_ids)
            for member in members[entry_ids[team.game_id][team.number - 1]]
        ]
    )
