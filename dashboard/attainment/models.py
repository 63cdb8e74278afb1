from django.db import models

from arena.models import Game, Seat
from common.db.fields import StoredJSON


class EntryAnswer(models.Model):
    """A pupil's score on a situation of the entry test. It counts in no mark."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="entry_answers")
    key = models.CharField(max_length=60)
    concepts = StoredJSON()
    score = models.FloatField()  # From 0 to 1.

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["seat", "key"], name="one_entry_answer")]


class GoalTally(models.Model):
    """A finished game's counts. They are kept, or erasing a pupil would show what theirs were."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="goal_tally")
    basis = StoredJSON()  # What would make them out of date.
    groups = StoredJSON()  # Each `Group`.
