from django.db import models

from common.db.fields import StoredJSON


class HeldForm(models.Model):
    """A form sent after a pause, which waits while its sender proves who they are."""

    sender = models.CharField(max_length=60, unique=True)  # A code holder's label, or an account's.
    action = models.TextField()
    fields = StoredJSON()  # Pairs of a name and a value.
    held_at = models.DateTimeField(auto_now=True)
