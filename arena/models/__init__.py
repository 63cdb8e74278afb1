from arena.models.games import Game, LogEntry, ScenarioSnapshot, Team
from arena.models.held_forms import HeldForm
from arena.models.people import ClassEntry, CodeRequest, Learner, SchoolClass, Seat
from arena.models.receipts import Receipt
from arena.models.rounds import Posting, Round, SetAside, Turn

__all__ = [
    "ClassEntry",
    "CodeRequest",
    "Game",
    "HeldForm",
    "Learner",
    "LogEntry",
    "Posting",
    "Receipt",
    "Round",
    "ScenarioSnapshot",
    "SchoolClass",
    "Seat",
    "SetAside",
    "Team",
    "Turn",
]
