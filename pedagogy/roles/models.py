from django.db import models

from arena.models import Seat, Team
from common.db.fields import StoredJSON

STATEMENT_LENGTH = 400


class Holding(models.Model):
    """A member's desks in one round, and what they did there."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="holdings")
    team = models.ForeignKey(Team, models.CASCADE, related_name="holdings")
    number = models.PositiveSmallIntegerField()
    desks = StoredJSON(default=list)  # Their main one first. Empty once they have left the team.
    relays = StoredJSON(default=list)  # Teammates' desks that they took over.
    notes_read = StoredJSON(default=list)  # By desk.
    statement = models.TextField(blank=True)  # Why they set their levers as they did.

    class Meta:
        ordering = ["seat_id"]
        constraints = [
            models.UniqueConstraint(fields=["team", "number", "seat"], name="one_holding_a_round")
        ]
