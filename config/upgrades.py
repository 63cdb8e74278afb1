"""The backup that is taken before a migration changes the database."""

import time
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import RefusedError

PREFIX = "before-upgrade-"
KEPT_DAYS = 30  # It names pupils who may since have been erased.


def back_up_before_migrating(plan: list[Any], **signal: Any) -> None:
    if not plan or settings.ARENA_UPGRADE_WITHOUT_BACKUP:
        return
    if not (applied := len(MigrationRecorder(connection).applied_migrations())):
        return
    from config.backups import back_up  # It loads PostgreSQL's driver.

    # An upgrade that fails again and again writes the same file, and does not fill the disk.
    archive = settings.DATA_DIR / f"{PREFIX}{timezone.localdate()}-{applied}.zip"
    try:
        back_up(archive)
    except RefusedError as problem:
        raise CommandError(
            _(
                "La base n’a pas été mise à jour, car sa sauvegarde a échoué. %(problem)s Si vous "
                "l’avez sauvegardée autrement, relancez avec ARENA_UPGRADE_WITHOUT_BACKUP=1."
            )
            % {"problem": problem}
        ) from None


def discard_old_backups() -> None:
    for archive in settings.DATA_DIR.glob(f"{PREFIX}*.zip"):
        if archive.stat().st_mtime < time.time() - KEPT_DAYS * 24 * 3600:
            archive.unlink(missing_ok=True)
