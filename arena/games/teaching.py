from django.db.models import QuerySet

from arena.models import Game
from arena.scenarios.registry import enabled_scenarios
from licensing.models import User


def taught_games(teacher: User) -> QuerySet[Game]:
    """The games that a member of staff may run. Every teacher's page starts from here."""
    return Game.objects.filter(teacher=teacher, scenario__in=enabled_scenarios())
