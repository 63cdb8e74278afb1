"""The play screens of every scenario that runs on the economic engine."""
