from django.apps import AppConfig
from django.db.backends.signals import connection_created

from common.db.transactions import wait_for_lock_promptly


class CommonConfig(AppConfig):
    name = "common"

    def ready(self) -> None:
        connection_created.connect(wait_for_lock_promptly)
