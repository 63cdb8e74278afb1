from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arena.models import Game, Seat, Team
from common.db.fields import StoredJSON
from common.languages import SOURCE_LANGUAGE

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
    round_number = models.PositiveSmallIntegerField()  # The last closed round, or 0 in round 1.
    is_outdated = models.BooleanField(default=False)  # That round was then reopened.
    asked_at = models.DateTimeField(auto_now_add=True)
    question = models.TextField()
    # The asker's, and so that of `facts`, `next_question` and `worded`.
    language = models.CharField(max_length=16, default=SOURCE_LANGUAGE)

    topic = models.CharField(max_length=60)
    subject = models.CharField(max_length=80, blank=True)  # The key of a term.
    facts = models.TextField()
    next_question = models.TextField()
    translations = StoredJSON(default=dict)  # Those two texts, by each other language.
    concept = models.CharField(max_length=60, blank=True)  # The card that it links to.
    spares_hints = models.BooleanField()  # A situation was waiting for the asker's answer.

    wording = models.CharField(max_length=10, choices=Wording, default=Wording.BUILT_IN)
    awaited_until = models.DateTimeField(null=True)
    model_name = models.CharField(max_length=200, blank=True)
    worded = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def reply_in(self, code: str) -> tuple[str, str, str]:
        """The facts, the next question, and their language: the asker's if `code` is lacking."""
        facts, question = self.translations.get(code) or (self.facts, self.next_question)
        return facts, question, code if code in self.translations else self.language

    @property
    def time_left(self) -> timedelta:
        if self.wording != self.Wording.AWAITED or not self.awaited_until:
            return timedelta()
        return max(timedelta(), self.awaited_until - timezone.now())
