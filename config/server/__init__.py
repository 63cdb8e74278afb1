"""Running an installation: background work, health, logs and backups."""
