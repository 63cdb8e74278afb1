from uuid import uuid4

from django.db import models

from common.db.fields import StoredJSON


class Job(models.Model):
    """Work that has been asked for. Once finished it is deleted, unless it holds a file."""

    # Random, because it is all that a browser needs to follow the progress.
    id = models.UUIDField(primary_key=True, default=uuid4)
    owner = models.CharField(max_length=80)  # The row that it is about, as in `arena.game:12`.
    work = models.CharField(max_length=100)  # The dotted path of the function that does a step.
    subject = models.CharField(max_length=80, blank=True)  # Tells one owner's jobs apart.
    version = models.CharField(max_length=64, blank=True)  # Of what it is made from.
    arguments = StoredJSON(null=True)
    language = models.CharField(max_length=16, blank=True)  # That of whoever asked for it.
    priority = models.SmallIntegerField()

    steps = models.PositiveSmallIntegerField()
    done = models.PositiveSmallIntegerField(default=0)
    has_failed = models.BooleanField(default=False)
    content = models.BinaryField(null=True)
    asked_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "work", "subject"], name="one_job_a_subject")
        ]

    @property
    def is_finished(self) -> bool:
        return self.done == self.steps
