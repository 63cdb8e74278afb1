from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """A form that is doing its work, or has done it. It names neither the form nor its sender."""

    digest = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_done = models.BooleanField(default=False)
    sealed_answer = models.BinaryField(null=True)  # Only the same form, sent again, opens it.
