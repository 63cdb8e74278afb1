"""The `business-arena` command: every management command, from the installed package."""

import os
import sys
from io import TextIOWrapper

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack some characters.
    execute_from_command_line()
