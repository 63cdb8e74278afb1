from django.db import models
from django.utils import timezone


class Gate(models.Model):
    """A game or a championship, whose pupils a throttle may shut out along with a guesser."""

    revision = models.PositiveIntegerField(default=0)  # Grows when its teacher's screen changes.
    blocked_until = models.DateTimeField(null=True)  # A throttle has refused one of its pupils.
    let_in_until = models.DateTimeField(null=True)  # Its teacher has lifted the throttles.

    class Meta:
        abstract = True

    @property
    def is_blocked(self) -> bool:
        return bool(self.blocked_until and timezone.now() < self.blocked_until)

    @property
    def lets_in(self) -> bool:
        return bool(self.let_in_until and timezone.now() < self.let_in_until)
