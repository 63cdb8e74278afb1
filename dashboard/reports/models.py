"""What the teacher decides about marks. A mark is stored only when it is published."""

from django.db import models

from arena.models import ClassEntry, Game, Seat
from common.db.fields import StoredJSON

COMMENT_LENGTH = 500


class Scheme(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, related_name="marking_scheme")
    # Shares are in per cent, and the IPG has the rest.
    situations_share = models.PositiveSmallIntegerField(default=70)
    shares = StoredJSON(default=dict)  # By key of a `MarkPart`.
    unmarked = StoredJSON(default=list)  # Keys of scripted situations.

    @property
    def ipg_share(self) -> int:
        return 100 - self.situations_share - int(sum(self.shares.values()))


class Absence(models.Model):
    """The teacher's ruling on a pupil's round."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="absences")
    round_number = models.PositiveSmallIntegerField()
    is_excused = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "round_number"], name="one_ruling_a_round")
        ]


class Adjustment(models.Model):
    """It belongs to a seat, or to the class list's line for a pupil who had none."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="adjustments")
    seat = models.OneToOneField(Seat, models.CASCADE, null=True, related_name="adjustment")
    entry = models.ForeignKey(ClassEntry, models.CASCADE, null=True, related_name="adjustments")
    points = models.DecimalField(max_digits=4, decimal_places=2, default=0)
    override = models.DecimalField(max_digits=4, decimal_places=2, null=True)
    comment = models.CharField(max_length=COMMENT_LENGTH, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "entry"], name="one_adjustment_a_line")
        ]


class PublishedMark(models.Model):
    """A mark as its pupil was given it. Like an adjustment, it has a seat or else a line."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="published_marks")
    seat = models.OneToOneField(Seat, models.CASCADE, null=True, related_name="published_mark")
    entry = models.ForeignKey(ClassEntry, models.CASCADE, null=True, related_name="published_marks")
    value = models.DecimalField(max_digits=4, decimal_places=2, null=True)  # None: Abs or Disp.
    comment = models.CharField(max_length=COMMENT_LENGTH, blank=True)
    workings = StoredJSON()
    published_at = models.DateTimeField()  # When it last changed.


class Tally(models.Model):
    """A closed round's wrong answers, counted when first asked for: attempts are slow to read."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="tallies")
    round_number = models.PositiveSmallIntegerField()
    mistakes = StoredJSON()  # Each `Count`.

    class Meta:
        ordering = ["round_number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "round_number"], name="one_tally_a_round")
        ]
