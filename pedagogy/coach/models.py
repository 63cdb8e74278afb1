from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arena.models import Game, Seat, Team

QUESTION_LENGTH = 400


class ModelConsent(models.Model):
    """The teacher has let the language model word this game's replies."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="coach_consent")


class Exchange(models.Model):
    """A question and its reply. The built-in reply is always there, to fall back on."""

    class Wording(models.TextChoices):
        BUILT_IN = "built_in", _("Coach intégré")
        AWAITED = "awaited", _("Le modèle n’a pas répondu à temps")
        MODEL = "model", _("Modèle de langage")
        FAILED = "failed", _("Le modèle n’a pas répondu")
        REFUSED = "refused", _("Le service a refusé la demande\u00a0: clé, nom du modèle ou quota")
        CUT = "cut", _("Le modèle a atteint sa limite de longueur avant de finir sa réponse")
        EMPTY = "empty", _("Le modèle a rendu une réponse vide")
        FIGURE = "figure", _("Réponse du modèle écartée\u00a0: un chiffre absent des faits")
        ADVICE = "advice", _("Réponse du modèle écartée\u00a0: un conseil ou une note")
        HINT = "hint", _("Réponse du modèle écartée\u00a0: elle valait un indice")
        FORM = "form", _("Réponse du modèle écartée\u00a0: pas une brève relance")

    team = models.ForeignKey(Team, models.CASCADE, related_name="coach_exchanges")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="coach_exchanges")
    round_number = models.PositiveSmallIntegerField()  # The closed round that it is about.
    is_outdated = models.BooleanField(default=False)  # That round was then reopened.
    asked_at = models.DateTimeField(auto_now_add=True)
    question = models.TextField()

    topic = models.CharField(max_length=60)
    facts = models.TextField()
    next_question = models.TextField()
    concept = models.CharField(max_length=60, blank=True)
    spares_hints = models.BooleanField()  # A situation was waiting for the asker's answer.

    wording = models.CharField(max_length=10, choices=Wording, default=Wording.BUILT_IN)
    awaited_until = models.DateTimeField(null=True)
    model_name = models.CharField(max_length=200, blank=True)
    worded = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    @property
    def time_left(self) -> timedelta:
        if self.wording != self.Wording.AWAITED or not self.awaited_until:
            return timedelta()
        return max(timedelta(), self.awaited_until - timezone.now())
