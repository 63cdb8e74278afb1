from types import SimpleNamespace

import pytest

from arena.tests.classroom import new_game, new_seat, pupil_browser, staff_browser
from dashboard.exams import judging
from dashboard.exams.tests.room import opened_exam


@pytest.fixture
def room(db, monkeypatch):
    """An open exam, which neither Léa nor Sam has begun. Marking is quick, on a single draw."""
    monkeypatch.setattr(judging, "DRAWS", 1)
    monkeypatch.setattr(judging, "EXPERTS", 1)
    game = new_game(level=3, seed="2a")
    lea, sam = new_seat(game, "Léa"), new_seat(game, "Sam")
    return SimpleNamespace(
        game=game,
        exam=opened_exam(game),
        lea=lea,
        sam=sam,
        browser=pupil_browser(lea),
        teacher=staff_browser(game.teacher),
    )
