"""What the teacher decides about marks, and what reports keep. A mark is never stored."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from arena.models import ClassEntry, Game, Seat, Team
from arena.models.fields import StoredJSON

COMMENT_LENGTH = 500


class Scheme(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, related_name="marking_scheme")
    situations_share = models.PositiveSmallIntegerField(
        default=70
    )  # Per cent; the IPG has the rest.
    unmarked = StoredJSON(default=list)  # Keys of scripted situations.

    @property
    def ipg_share(self) -> int:
        return 100 - self.situations_share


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


class Tally(models.Model):
    """A closed round's wrong answers, counted when first asked for: attempts are slow to read."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="tallies")
    round_number = models.PositiveSmallIntegerField()
    mistakes = StoredJSON()  # Each `Mistake`.

    class Meta:
        ordering = ["round_number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "round_number"], name="one_tally_a_round")
        ]


class Printing(models.Model):
    """A document for the whole class, which the task queue makes in steps. It is short-lived."""

    class Kind(models.TextChoices):
        CLASS = "classe", "Bilan de la classe"
        TEAMS = "equipes", "Rapports de toutes les équipes"
        CERTIFICATES = "attestations", "Attestations"

    game = models.ForeignKey(Game, models.CASCADE, related_name="printings")
    kind = models.CharField(max_length=12, choices=Kind)
    steps = models.PositiveSmallIntegerField()
    done = models.PositiveSmallIntegerField(default=0)
    has_failed = models.BooleanField(default=False)
    content = models.BinaryField(default=b"")
    advanced_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "kind"], name="one_printing_a_kind")]

    @property
    def is_ready(self) -> bool:
        return self.done == self.steps

    @property
    def is_running(self) -> bool:
        return not (self.is_ready or self.has_failed)

    @property
    def is_stalled(self) -> bool:
        """Its worker may have been stopped."""
        return self.is_running and self.advanced_at < timezone.now() - timedelta(seconds=30)


class KeptReport(models.Model):
    """A team's latest PDF, for whoever asks next. It is as short-lived as a `Printing`."""

    team = models.OneToOneField(Team, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)  # Of its text.
    content = models.BinaryField()
    made_at = models.DateTimeField()
