"""The copier and the reader of wording profit from a leak, and from nothing else."""

import pytest

from arena.scenarios.calibration.trial import CalibrationTrial
from arena.scenarios.nova.manifest import MANIFEST
from arena.scenarios.translations import as_written
from competition.cribbing import papers
from competition.cribbing.promises import copying_fails, wording_tells_nothing
from competition.ipg import final_scores


def verdicts(monkeypatch, changes):
    monkeypatch.setattr(papers, "HABITS", papers.HABITS[:1])
    monkeypatch.setattr(papers, "ROUNDS", 2)
    scenario = as_written(MANIFEST.parameters())
    script = scenario["situations"]["price_war"] | changes | {"script": ""}
    trial = CalibrationTrial(
        scenario | {"situations": {"one": script}}, final_scores, first_seed=5000
    )
    return [check(trial, is_detailed=True) for check in (copying_fails, wording_tells_nothing)]


def mark(promise):
    return float(promise.figure.split()[2])


def test_answers_that_never_change_and_give_themselves_away_fail_both(monkeypatch):
    causes = [
        {"key": f"{word}_{n}", "text": f"Le point {n} {text}.", "true_if": truth, "why": "Oui."}
        for word, text, truth in (("may", "peut jouer", "True"), ("must", "joue toujours", "False"))
        for n in "abc"
    ]
    leaky = {"causes": causes, "other_needs": [], "model_question": "Quelle élasticité ?"}
    copier, reader = verdicts(monkeypatch, leaky)
    # All of the diagnosis and of the model: 8 points and 6.
    assert not copier.holds and mark(copier) == pytest.approx(14, abs=0.6)
    assert not reader.holds and mark(reader) == 14
    assert "cause may_a: true 100%" in copier.figure
    assert "model elasticity: the best for 100%" in copier.figure
    assert "model elasticity: named in the question" in reader.figure


def test_the_price_war_leaves_them_far_less(monkeypatch):
    copier, reader = verdicts(monkeypatch, {})
    assert mark(copier) < 10 and mark(reader) < 5
