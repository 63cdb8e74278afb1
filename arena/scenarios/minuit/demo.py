from arena.games.opening import GameDesign, open_game
from arena.models import Game
from arena.scenarios.minuit.manifest import KEY
from arena.scenarios.registry import enabled_scenarios
from licensing.models import User

TITLE = "Minuit, démonstration"
ESTABLISHED = 2  # The stage at which every mode is open.


def open_demo_game(teacher: User) -> Game | None:
    """Keeps one that is still in its first round. Gives none if the module is disabled."""
    if KEY not in enabled_scenarios():
        return None
    design = GameDesign(TITLE, KEY, teams=4, bots=3, level=ESTABLISHED, period="month")
    return teacher.games.filter(title=TITLE, open_round=1).first() or open_game(design, teacher)
