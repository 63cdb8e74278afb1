"""What a teacher may privately give one pupil. No reason is ever stored."""

from datetime import timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

# Extra time is a share of this, since a round may stay open for five minutes or for a week.
USUAL_ROUND = timedelta(minutes=30)


class ExtraTime(models.IntegerChoices):
    """Per cent."""

    NONE = 0, _("Temps ordinaire")
    THIRD = 33, _("Un tiers en plus\u00a0: 10 min par tour")
    HALF = 50, _("Moitié en plus\u00a0: 15 min par tour")
    DOUBLE = 100, _("Le double\u00a0: 30 min par tour")


def extra_minutes(per_cent: int) -> int:
    return round(USUAL_ROUND * per_cent / 100 / timedelta(minutes=1))
