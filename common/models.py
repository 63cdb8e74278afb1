from django.db import models


class Strike(models.Model):
    """One counted attempt, kept until it no longer counts. See `throttle`."""

    key = models.CharField(max_length=64)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["key", "expires_at"])]
