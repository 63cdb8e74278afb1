"""An installation on a teacher's own computer: its owner, its classroom and its backups."""
