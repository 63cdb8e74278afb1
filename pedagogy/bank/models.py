from django.db import models
from django.utils.translation import gettext_lazy as _

from arena.models import Seat, Team
from arena.models.people import NAME_LENGTH
from common.db.fields import StoredJSON
from pedagogy.bank.terms import Terms

TEXT_LENGTH = 800


class Move(models.Model):
    """One step of a team's talks with the bank, by either side."""

    class Kind(models.TextChoices):
        REQUEST = "request", _("Demande de prêt")
        COUNTER = "counter", _("Contre-proposition de l’équipe")
        OFFER = "offer", _("Offre de la banque")
        REFUSAL = "refusal", _("Refus de la banque")
        SIGNED = "signed", _("Prêt signé")
        DROPPED = "dropped", _("L’équipe renonce")

    team = models.ForeignKey(Team, models.CASCADE, related_name="bank_moves")
    number = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=8, choices=Kind)
    at = models.DateTimeField(auto_now_add=True)
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="bank_moves")
    author = models.CharField(max_length=NAME_LENGTH, blank=True)  # A pupil. The bank has no name.
    is_teachers = models.BooleanField(default=False)
    is_void = models.BooleanField(default=False)  # The round before was then reopened.

    stored_terms = StoredJSON(null=True)
    text = models.TextField(blank=True)
    # A team's move carries its financing plan, and the robot's answer for a teacher to start from.
    plan = StoredJSON(null=True)
    advice = StoredJSON(null=True)
    reasons = StoredJSON(default=list)  # Each a `Reason`.

    class Meta:
        ordering = ["id"]

    @property
    def terms(self) -> Terms | None:
        return Terms(*self.stored_terms) if self.stored_terms else None

    @property
    def awaits_answer(self) -> bool:
        return self.kind in (self.Kind.REQUEST, self.Kind.COUNTER)
