from arena.models.games import Game, ScenarioSnapshot, Team
from arena.models.people import Learner, SchoolClass, Seat
from arena.models.rounds import Posting, Round, Turn

__all__ = [
    "Game",
    "Learner",
    "Posting",
    "Round",
    "ScenarioSnapshot",
    "SchoolClass",
    "Seat",
    "Team",
    "Turn",
]
