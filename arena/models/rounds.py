from django.db import models
from django.utils.translation import gettext_lazy as _

from arena.models.games import Game, Team
from arena.models.people import NAME_LENGTH
from common.db.fields import StoredJSON


class Round(models.Model):
    """What all companies share in a round. The row after the last round holds the final state."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    world = StoredJSON()
    cards = StoredJSON(default=list)  # Events played by hand.

    closed_at = models.DateTimeField(null=True)
    engine_version = models.CharField(max_length=20, blank=True)
    public = StoredJSON(null=True)  # By company: the results that rivals may see.

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_round_a_number")
        ]


class Turn(models.Model):
    """One company's round: where it starts, what it decides, how it ends. All of it is private."""

    class Source(models.TextChoices):
        SUBMITTED = "submitted", _("Décision validée")
        DRAFT = "draft", _("Brouillon joué")
        REPEATED = "repeated", _("Décision reconduite")
        SUGGESTED = "suggested", _("Plan suggéré joué")
        BOT = "bot", _("Robot")

    round = models.ForeignKey(Round, models.CASCADE, related_name="turns")
    team = models.ForeignKey(Team, models.CASCADE, related_name="turns")
    number = models.PositiveSmallIntegerField()  # The round's, which spares most queries a join.
    opening = StoredJSON()
    opening_version = models.PositiveIntegerField(default=0)  # Signing a loan changes `opening`.

    draft = StoredJSON(null=True)
    draft_version = models.PositiveIntegerField(default=0)
    # A page that shows an older version was drawn before a round was taken back.
    first_version = models.PositiveIntegerField(default=0)
    draft_page = models.CharField(max_length=32, blank=True)  # The open page that last saved it.
    setters = StoredJSON(default=dict)  # By lever: the page and the seat that last changed it.
    acts = StoredJSON(default=list)  # Each submission and withdrawal: see games/submissions.py.
    author = models.CharField(max_length=NAME_LENGTH, blank=True)
    submitted_at = models.DateTimeField(null=True)
    is_frozen = models.BooleanField(default=False)  # Its round was reopened for other teams.

    played = StoredJSON(null=True)
    source = models.CharField(max_length=10, choices=Source, blank=True)
    facts = StoredJSON(null=True)
    measures = StoredJSON(null=True)
    details = StoredJSON(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["team", "number"], name="one_turn_a_round")]


class SetAside(models.Model):
    """The work done on a round when the one before was reopened. It comes back with the round."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="set_aside")
    number = models.PositiveSmallIntegerField()
    drafts = StoredJSON()  # By company: the draft, its version and its author.
    acts = StoredJSON(default=dict)  # By company.
    setters = StoredJSON(default=dict)  # By company.
    cards = StoredJSON()


class Posting(models.Model):
    """Journal entries posted together, with their sums. Round 0 is the opening balance sheet."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="postings")
    round_number = models.PositiveSmallIntegerField()
    entries = StoredJSON()
    movements = StoredJSON()
    balances = StoredJSON()  # After these entries.

    class Meta:
        ordering = ["id"]
