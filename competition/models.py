from django.db import models

from arena.models import Round
from common.db.fields import StoredJSON


class Scoring(models.Model):
    """A closed round's IPG, as it was published."""

    round = models.OneToOneField(Round, models.CASCADE, related_name="scoring")
    scores = StoredJSON()  # By company: this round's `ipg.RoundScore`.
    standings = StoredJSON()  # Each `ipg.Standing`, over the rounds so far.
