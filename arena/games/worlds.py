"""Games that share a world, and when pupils may be told theirs."""

from django.db.models import F, QuerySet

from arena.models import Game


def others_still_playing(game: Game) -> QuerySet[Game]:
    """The unfinished games in the same drawn world. An archived one is not being played, and a
    seminar's markets end together."""
    if not game.world:
        return Game.objects.none()
    others = Game.objects.filter(
        world=game.world,
        scenario=game.scenario,
        open_round__lte=F("round_count"),
        is_archived=False,
    )
    return (
        others.exclude(seminar=game.seminar_id) if game.seminar_id else others.exclude(pk=game.pk)
    )


def is_world_revealed(game: Game) -> bool:
    """A class that has finished would tell one that has not."""
    return game.is_finished and not others_still_playing(game).exists()
