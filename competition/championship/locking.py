from django.db.models import F

from competition.championship.models import Championship


def lock_championship(championship_id: int) -> Championship:
    """Read it again, and hold off other changes. Lock it before its games, and those before a
    stage: a closing round holds its game when it locks its stage."""
    return Championship.objects.select_for_update().get(pk=championship_id)


def announce_change(championship: Championship) -> None:
    Championship.objects.filter(pk=championship.pk).update(revision=F("revision") + 1)
