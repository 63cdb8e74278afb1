"""The coach's settings, which `config.settings` includes. docs/hosting/settings.md lists them."""

import os

ARENA_COACH_URL = os.environ.get("ARENA_COACH_URL", "")
ARENA_COACH_MODEL = os.environ.get("ARENA_COACH_MODEL", "")
ARENA_COACH_KEY = os.environ.get("ARENA_COACH_KEY", "")
ARENA_COACH_TIMEOUT = float(os.environ.get("ARENA_COACH_TIMEOUT") or 20)  # Seconds.
ARENA_COACH_QUOTA = int(os.environ.get("ARENA_COACH_QUOTA") or 20)  # For a team, in a round.
