from arena.models.games import Game, LogEntry, ScenarioSnapshot, Seminar, Team
from arena.models.people import ClassEntry, CodeRequest, Learner, SchoolClass, Seat
from arena.models.rounds import Posting, Round, SetAside, Turn
from arena.models.sent_forms import HeldForm, Receipt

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
    "Seminar",
    "SetAside",
    "Team",
    "Turn",
]
