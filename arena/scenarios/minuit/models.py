from django.db import models
from django.utils.translation import gettext_lazy as _

from arena.models import Game, Round, Turn
from arena.scenarios.minuit.clock import PACES
from common.db.fields import StoredJSON


class Controls(models.Model):
    """What the teacher may change while the game runs."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    pace = models.PositiveSmallIntegerField(_("Rythme"), choices=PACES)
    allows_poaching = models.BooleanField(_("Autoriser le débauchage"))
    opens = models.PositiveSmallIntegerField(default=8)
    closes = models.PositiveSmallIntegerField(default=20)
    on_weekends = models.BooleanField(_("Le week-end aussi"), default=True)


class Day(models.Model):
    """A round in progress: its clock as it read at `since`, and what all agencies share."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="+")
    world = StoredJSON()
    minute = models.FloatField(default=0)
    watch = models.FloatField()
    since = models.DateTimeField(null=True)  # None while the clock stands still.
    is_paused = models.BooleanField(default=False)


class LiveAgency(models.Model):
    """Where a team's moves have brought its turn's opening state."""

    turn = models.OneToOneField(Turn, models.CASCADE, primary_key=True, related_name="+")
    state = StoredJSON()
