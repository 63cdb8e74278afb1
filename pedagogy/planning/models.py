from functools import cached_property

from django.db import models

from arena.models import Seat, Team
from common.db.fields import StoredJSON
from pedagogy.planning.budget.exercise import Exercise


class Budget(models.Model):
    """One student's budget for a round. It is marked on the assumptions that they were given,
    whatever their team has changed since."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="budgets")
    round_number = models.PositiveSmallIntegerField()
    assumptions = StoredJSON(null=True)  # An `Exercise`. None if they never started.
    decision = StoredJSON(default=dict)  # The one from which it was drawn.
    cells = StoredJSON(default=dict)  # By line: the cents typed in each column, or None.

    # From the close.
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="+")
    score = models.FloatField(null=True)  # Out of 20.
    credits = StoredJSON(default=dict)  # By line, from 0 to 1.
    is_off_decision = models.BooleanField(default=False)  # The team then played another one.
    is_correction_seen = models.BooleanField(default=False)  # So a reopening leaves it final.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "round_number"], name="one_budget_a_round")
        ]

    @cached_property
    def exercise(self) -> Exercise:
        return Exercise.model_validate(self.assumptions)

    @property
    def filled(self) -> int:
        return sum(cell is not None for row in self.cells.values() for cell in row)
