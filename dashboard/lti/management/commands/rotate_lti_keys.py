from typing import Any

from django.core.management.base import BaseCommand

from dashboard.lti.keys import rotate_keys


class Command(BaseCommand):
    help = "Sign LTI messages with a new key. The last one stays published until the next rotation."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(rotate_keys().jwk["kid"])
