import pytest

from pedagogy.episodes import record, replays

_REPLAYED = {}


@pytest.fixture(autouse=True)
def shared_replays(monkeypatch):
    """Dozens of managers take the same path on the same seed: replay it once."""

    def remembered(simulator, moment, luck):
        key = (simulator, tuple(moment.since.items()), luck.args)
        if key not in _REPLAYED:
            _REPLAYED[key] = replays.prospects(simulator, moment, luck)
        return _REPLAYED[key]

    monkeypatch.setattr(record, "prospects", remembered)
