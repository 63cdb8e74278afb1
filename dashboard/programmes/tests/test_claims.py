"""What /programmes and the lessons claim is what a game poses."""

from functools import cache

import pytest
from pydantic import ValidationError

from arena.scenarios.contract import Options
from arena.scenarios.registry import installed_scenarios
from dashboard.programmes.catalogue import Programme, programmes
from dashboard.programmes.options import opening_options

each_programme = pytest.mark.parametrize("key", programmes())


@cache
def situations_at(scenario, level):
    manifest = installed_scenarios()[scenario]
    return manifest.rules(manifest.parameters(), Options(level)).situations


@each_programme
def test_whichever_script_a_round_draws_it_works_on_the_claimed_concepts(key):
    programme, faults = programmes()[key], []
    for level in programme.levels:
        situations = situations_at(programme.scenario, level)
        for number, claimed in enumerate(programme.rounds, 1):
            scripts = {name: each for name, each in situations.items() if each.round == number}
            assert scripts, f"level {level} has no script in round {number}"
            for name, script in scripts.items():
                if missing := set(claimed) - set(script.concepts):
                    faults.append(f"{name}, level {level}, lacks {sorted(missing)}")
                if early := set(programme.later) & set(script.concepts):
                    faults.append(f"{name}, level {level}, is too early for {sorted(early)}")
    assert not faults, "\n".join(faults)


def test_a_beginners_game_sets_aside_only_what_comes_in_a_later_year():
    programme = programmes()["terminale-stmg"].model_copy(update={"later": ("leverage",)})
    skipped = opening_options(programme, 3)["skipped_situations"]
    assert "new_debt" in skipped
    for name, each in situations_at("nova", 3).items():
        assert (name in skipped) == (not each.round and "leverage" in each.concepts)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"concepts": ["astrology"]}, "no card"),
        ({"worksheets": ["payroll"]}, "no worksheet"),
        ({"concepts": []}, "if, and only if"),
        ({"concepts": ["fixed_costs", "variable_costs", "break_even", "vat"]}, "not both"),
        ({"lack": "?"}, "Extra inputs"),
    ],
)
def test_a_claim_with_nothing_behind_it_is_refused(change, reason):
    written = programmes()["seconde"].model_dump()
    written["headings"]["undertaking"] |= change
    with pytest.raises(ValidationError, match=reason):
        Programme.model_validate(written)
