"""A whole class's documents, made a step a task so that no debrief waits long behind them."""

from datetime import timedelta
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify
from django_tasks import task

from arena.extensions import ClosedRound
from arena.games.locking import lock_game
from arena.models import Game, Seat
from dashboard.reports.class_documents import certificates, certified, class_report
from dashboard.reports.models import KeptReport, Printing
from dashboard.reports.pupils import counted_rounds
from dashboard.reports.team_report import team_report
from licensing.refusal import RefusedError
from pedagogy.debriefing import work_out_debriefs

KEPT_FOR = timedelta(hours=1)


@transaction.atomic
def order_printing(game_id: int, kind: str) -> None:
    """Starts afresh, unless this document is being made."""
    game = lock_game(game_id)
    if not counted_rounds(game):
        raise RefusedError("Ce document sera disponible à la clôture du premier tour.")
    if kind == Printing.Kind.CERTIFICATES and not game.is_finished:
        raise RefusedError("Les attestations seront disponibles à la fin de la partie.")
    if kind == Printing.Kind.CERTIFICATES and not certified(game):
        raise RefusedError("Aucun élève n’a joué cette partie\u00a0: il n’y a pas d’attestation.")
    earlier = game.printings.filter(kind=kind).defer("content")
    if any(each.is_running and not each.is_stalled for each in earlier):
        return
    earlier.delete()
    steps = game.teams.filter(temperament="").count() if kind == Printing.Kind.TEAMS else 1
    printing = game.printings.create(kind=kind, steps=steps)
    transaction.on_commit(lambda: print_step.enqueue(printing.pk))


@task(priority=-5)
def print_step(printing_id: int) -> None:
    """If the game changes meanwhile, the row has gone and nothing is written."""
    row = Printing.objects.filter(pk=printing_id)
    printing = row.select_related("game").first()
    if not printing or not printing.is_running:
        return
    try:
        with timezone.override(printing.game.time_zone):
            content = _advanced(printing)
    except Exception:
        row.update(has_failed=True)
        raise
    done = printing.done + 1
    if row.update(content=content, done=done, advanced_at=timezone.now()) and done < printing.steps:
        print_step.enqueue(printing_id)


def discard_on_closing(closed: ClosedRound) -> None:
    closed.game.printings.all().delete()


def discard_on_reopening(game: Game, number: int) -> None:
    game.printings.all().delete()


def discard_on_erasing(instance: Seat, **signal: Any) -> None:
    """The pupil's name is in them."""
    Printing.objects.filter(game=instance.game_id).delete()
    KeptReport.objects.filter(team__game=instance.game_id).delete()


def discard_old(**signal: Any) -> None:
    Printing.objects.filter(advanced_at__lt=timezone.now() - KEPT_FOR).delete()
    KeptReport.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()


def _advanced(printing: Printing) -> bytes:
    game = printing.game
    if printing.kind == Printing.Kind.CLASS:
        return class_report(game)
    if printing.kind == Printing.Kind.CERTIFICATES:
        return certificates(game)
    for number in counted_rounds(game):
        work_out_debriefs.call(game.pk, number)
    team = game.teams.filter(temperament="")[printing.done]
    file = BytesIO(printing.content)
    with ZipFile(file, "a") as archive:
        archive.writestr(f"{slugify(f'{team.number} {team}')}.pdf", team_report(game, team))
    return file.getvalue()
