from django.db import models

from arena.models import Game, Seat, Team

TOP_RATING = 5


class Survey(models.Model):
    """It exists once the teacher has opened the ratings."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="peer_survey")
    is_closed = models.BooleanField(default=False)
    # Pupils have read their factors. A second version would give away, by subtraction, what the
    # one who answered in between had given.
    is_final = models.BooleanField(default=False)


class Rating(models.Model):
    """It is in its rater's record, and never in that of the pupil rated."""

    rater = models.ForeignKey(Seat, models.CASCADE, related_name="given_ratings")
    rated = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    points = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rater", "rated"], name="one_rating_a_pair")]


class Standing(models.Model):
    """A pupil's team and factor when the ratings closed. No later move or erasure changes them."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="peer_standing")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    factor = models.FloatField(null=True)  # None where it would give a rater away.
