"""Writing the public files. No pupil's name gets in: only teams'."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from arena.models import Game, Turn
from common.refusals import RefusedError
from competition.championship.audit import record
from competition.championship.draw import fingerprint
from competition.championship.models import AuditFile, Championship
from competition.championship.organising import published_scenario
from competition.championship.progress import Progress
from competition.ipg import MASTERY, Standing
from competition.models import Scoring
from competition.scoring import round_scores
from pedagogy.grades.grading import team_mastery


def draw_file(championship: Championship) -> str:
    """The draws made so far, with nothing about the games."""
    progress = Progress(championship, is_public=True)
    if not progress.stages:
        raise RefusedError(
            _("Aucun tirage n’a encore eu lieu\u00a0: revenez au lancement du concours.")
        )
    return _record(progress, None).model_dump_json(indent=1)


def audit_file(championship: Championship) -> str:
    return _stored(championship).values_list("content", flat=True).get()


def audit_digest(championship: Championship) -> str:
    stored = _stored(championship)
    if not (digest := stored.values_list("digest", flat=True).get()):  # 0.1.0 kept none.
        digest = record.AuditRecord.model_validate_json(stored.get().content).digest
        stored.update(digest=digest)
    return digest


def _stored(championship: Championship) -> QuerySet[AuditFile]:
    if not championship.finished_at:
        raise RefusedError(
            _("Le fichier d’audit dévoile les résultats\u00a0: revenez après le podium.")
        )
    stored = AuditFile.objects.filter(championship=championship)
    if not stored.exists():
        _write(championship)
    return stored


def _write(championship: Championship) -> None:
    progress, games = Progress(championship), championship.games().in_bulk()
    played = record.Games(
        seed=championship.games_seed,
        scenario=championship.scenario,
        parameters=published_scenario(championship.snapshot.parameters),
        level=championship.level,
        rounds=championship.round_count,
        weights=championship.ipg_weights,
        podium=[row.entry.name for row in progress.podium],
        stages=[
            [list(_rounds(games[group.game_id])) for group in state.groups]
            for state in progress.stages
        ],
    )
    content = _record(progress, played).model_dump_json()
    written = AuditFile(championship=championship, content=content, digest=fingerprint(content))
    AuditFile.objects.bulk_create([written], ignore_conflicts=True)


def _record(progress: Progress, games: record.Games | None) -> record.AuditRecord:
    championship, entries = progress.championship, progress.entries.values()
    return record.AuditRecord(
        format=1,
        title=championship.title,
        fingerprints=record.Fingerprints(
            draws=championship.draw_fingerprint,
            games=championship.games_fingerprint,
            scenario=championship.scenario_fingerprint,
        ),
        group_size=championship.group_size,
        teams=[entry.name for entry in entries],
        withdrawals=[
            record.Withdrawal(team=entry.name, stage=entry.withdrawn_in or 0, at=entry.withdrawn_at)
            for entry in entries
            if entry.withdrawn_at
        ],
        draws=[
            record.Draw(
                seed=state.seed,
                qualifiers=state.stage.qualifiers,
                groups=[[entry.name for entry in group.drawn] for group in state.groups],
            )
            for state in progress.stages
        ],
        games=games,
    )


def _rounds(game: Game) -> Iterator[record.PlayedRound]:
    turns = defaultdict(list)
    played = Turn.objects.filter(team__game=game).defer("opening", "details", "draft")
    for turn in played.select_related("team").order_by("team__number"):
        turns[turn.number].append(turn)
    tables = dict(Scoring.objects.filter(round__game=game).values_list("round", "standings"))
    scores = round_scores(game)
    for closed in game.rounds.exclude(closed_at=None).defer("world"):
        assert closed.closed_at
        standings = {row[0]: Standing(*row) for row in tables[closed.pk]}
        # As it was published: a pupil who is erased later takes their grades away.
        scored = scores[closed.number - 1]
        mastery = {key: scored[key].bounded[MASTERY] for key in team_mastery(game, closed.number)}
        plays = [
            record.CompanyRound.model_validate(
                {
                    "company": turn.team.name,
                    "source": turn.source,
                    "submitted_at": turn.submitted_at,
                    "decision": turn.played,
                    "mastery": mastery.get(turn.team.key),
                    "results": closed.public[turn.team.key] | {"net_cash": turn.facts["net_cash"]},
                    "measures": turn.measures,
                    "ipg": standings[turn.team.key].ipg,
                    "rank": standings[turn.team.key].rank,
                }
            )
            for turn in turns[closed.number]
        ]
        yield record.PlayedRound(
            engine=closed.engine_version, closed_at=closed.closed_at, plays=plays
        )
