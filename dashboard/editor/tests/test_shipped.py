"""The editor trusts a situation that is still the original's, so each is checked here."""

from dataclasses import replace

import pytest

from arena.scenarios.translations import as_written
from dashboard.editor import library
from dashboard.editor.checks.checking import check_data
from dashboard.editor.structure.places import Place


@pytest.mark.parametrize("base", library.editable_scenarios().values(), ids=lambda each: each.key)
def test_every_shipped_situation_is_within_the_editors_limits(base):
    scenario = as_written(base.parameters())
    trusting_none = replace(base, parameters=lambda: scenario | {"situations": {}})
    checked = check_data(Place.root(scenario), trusting_none)
    assert checked.situations.keys() == scenario["situations"].keys()
