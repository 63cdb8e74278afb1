"""What a teacher chooses about peer ratings."""

from pydantic import BaseModel

from arena.models import Game


class PeerOptions(BaseModel):
    peer_ratings: bool = False
    # In per cent.
    peer_weight: int = 50
    peer_floor: int = 50
    peer_ceiling: int = 110

    def multiplier(self, factor: float) -> float:
        bounded = min(max(factor, self.peer_floor / 100), self.peer_ceiling / 100)
        return 1 + self.peer_weight / 100 * (bounded - 1)


def peer_options(game: Game) -> PeerOptions:
    return PeerOptions.model_validate(game.teacher_options)
