import logging
import time
from collections.abc import Callable
from typing import NoReturn

from django.db import close_old_connections

log = logging.getLogger(__name__)


def repeat(job: Callable[[], object], pause: float) -> NoReturn:
    while True:
        try:
            job()
        except Exception:  # The database may be restarting.
            log.exception("a background job failed, and will run again")
        close_old_connections()
        time.sleep(pause)
