"""Forms that the server remembers for a while: those that were sent, and those that wait."""

from django.db import models
from django.utils import timezone

from common.db.fields import StoredJSON


class Receipt(models.Model):
    """A form that is doing its work, or has done it. It names neither the form nor its sender."""

    digest = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_done = models.BooleanField(default=False)
    sealed_answer = models.BinaryField(null=True)  # Only the same form, sent again, opens it.


class HeldForm(models.Model):
    """A form sent after a pause, which waits while its sender proves who they are."""

    sender = models.CharField(max_length=60, unique=True)  # A code holder's label, or an account's.
    action = models.TextField()
    fields = StoredJSON()  # Pairs of a name and a value.
    held_at = models.DateTimeField(auto_now=True)
