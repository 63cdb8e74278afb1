"""Whether a file's dates can all be true together."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

from django.utils.translation import gettext as _

from competition.championship.audit.findings import require
from competition.championship.audit.record import AuditRecord, PlayedGroup, PlayedRound, Withdrawal

BEFORE_ANY_RELEASE = datetime(2025, 1, 1, tzinfo=UTC)
CLOCK_ERROR = timedelta(days=1)  # Between the server's and that of whoever checks.


def latest_possible() -> datetime:
    return datetime.now(UTC) + CLOCK_ERROR


def stage_start(record: AuditRecord, stage: int) -> datetime:
    """A stage is launched after the one before it, and after its own field has been settled."""
    earlier = record.games.stages[: stage - 1] if record.games and stage else []
    closes = [group[-1].closed_at for groups in earlier for group in groups]
    withdrawals = [each.at for each in record.withdrawals if each.stage < stage]
    return max([BEFORE_ANY_RELEASE, *closes, *withdrawals])


def check_withdrawal(record: AuditRecord, withdrawal: Withdrawal) -> None:
    stage, team, at = withdrawal.stage, withdrawal.team, withdrawal.at
    stages = record.games.stages if record.games else []
    moments = (moment for groups in stages[stage : stage + 1] for moment in _moments(groups))
    following = (each for each in moments if each > BEFORE_ANY_RELEASE)
    require(
        stage_start(record, stage) <= at <= min(following, default=latest_possible()),
        _("Le retrait de «\u00a0%(team)s\u00a0» n’est pas daté de l’étape où il aurait eu lieu.")
        % {"team": team},
    )
    for group in stages[stage - 1] if stages and stage else ():
        for played in group:
            for play in (play for play in played.plays if play.company == team):
                require(
                    not play.submitted_at or play.submitted_at <= at,
                    _(
                        "Le retrait de «\u00a0%(team)s\u00a0» est daté d’avant une décision que "
                        "cette équipe a validée."
                    )
                    % {"team": team},
                )
                require(
                    not play.mastery or played.closed_at <= at,
                    _(
                        "Le retrait de «\u00a0%(team)s\u00a0» est daté d’avant un tour où cette "
                        "équipe a été notée."
                    )
                    % {"team": team},
                )


def check_round(played: PlayedRound, opened_at: datetime) -> None:
    require(
        opened_at <= played.closed_at <= latest_possible(), _("sa date de clôture est impossible.")
    )
    for play in played.plays:
        require(
            not play.submitted_at or opened_at <= play.submitted_at <= played.closed_at,
            _(
                "la décision de «\u00a0%(company)s\u00a0» n’est pas datée d’un moment où ce tour "
                "était ouvert."
            )
            % {"company": play.company},
        )


def _moments(groups: Sequence[PlayedGroup]) -> Iterator[datetime]:
    for played in (played for group in groups for played in group):
        yield played.closed_at
        yield from (play.submitted_at for play in played.plays if play.submitted_at)
