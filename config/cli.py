"""The `business-arena` command: every management command, from the installed package."""

import os
import sys
from io import TextIOWrapper

from django.core.management import execute_from_command_line

from common.catalogues import terminal_language
from common.languages import SPOKEN


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack some characters.
    SPOKEN.set(terminal_language())
    # Alone, it is a teacher's whole command. On a hosted service it must not start a second server.
    is_launch = len(sys.argv) == 1 and not os.environ.get("ARENA_PUBLIC_URL")
    execute_from_command_line([*sys.argv, "serve", "--open"] if is_launch else None)
