"""A round as one path: the panels that show where the pupil is, and the next step.

A phone has room for few tabs, so where a game has the engine's own, the situation goes under
« Décider » and the debrief under « Résultats »."""

from typing import Any, NamedTuple

from arena.models import Game
from arena.web.economy.screens import has_results, is_being_decided
from pedagogy.debrief.background import analyst_of
from pedagogy.situations.attempts import count_unanswered
from pedagogy.situations.options import situation_options
from pedagogy.situations.situation_sets import poses_situations


class PathStep(NamedTuple):
    key: str
    url_name: str  # Empty if it cannot be reached now.


def has_situation_tab(game: Game) -> bool:
    return not game.is_finished and poses_situations(game) and not is_being_decided(game)


def has_debrief_tab(game: Game) -> bool:
    return game.closed_rounds > 0 and not has_results(game)


def situation_tab(game: Game) -> str:
    return "play:decide" if is_being_decided(game) else "situation"


def debrief_tab(game: Game) -> str:
    return "play:results" if has_results(game) else "debrief"


def steps(page: Any) -> dict[str, Any]:
    """For a page whose context has its `step`, and a `number` unless it is the open round's."""
    game = page["game"]
    number = page.get("number", game.open_round)
    is_open = number == game.open_round
    is_on_engine = has_results(game) or is_being_decided(game)
    before = {
        "company": is_on_engine and "play:company",
        "situation": poses_situations(game) and "situation",
        "decision": game.manifest.play_screen,
    }
    after = {"result": is_on_engine and "play:results", "debrief": not game.is_sealed and "debrief"}
    path = tuple(
        PathStep(key, name if (key in before) == is_open else "")
        for key, name in (before | after).items()
        if name
    )
    query = "" if is_open else f"?tour={number}"
    return {
        "steps": path,
        "step": page["step"],
        "number": number,
        "slug": game.slug,
        "query": query,
    }


def before_deciding(page: Any) -> dict[str, Any] | None:
    return {"unanswered": count} if (count := _unanswered(page)) else None


def while_waiting(page: Any) -> dict[str, Any] | None:
    """Every pupil opens that page at once, so it does not ask who has answered."""
    game = page["game"]
    return {"slug": game.slug} if poses_situations(game) and not game.is_reopened else None


def round_start(page: Any) -> dict[str, Any] | None:
    """A round starts on its situation, if the scenario has any."""
    return {} if poses_situations(page["game"]) else None


def team_answer_note(page: Any) -> dict[str, Any] | None:
    return {} if situation_options(page["game"]).answers_by_team else None


def to_lesson(page: Any) -> dict[str, Any] | None:
    game = page["game"]
    return None if game.is_sealed else {"slug": game.slug, "number": page["number"]}


def after_results(page: Any) -> dict[str, Any]:
    game = page["game"]
    number = page.get("number", game.closed_rounds)
    return {"number": number, "has_analysis": bool(analyst_of(game))}


def _unanswered(page: Any) -> int:
    game, seat = page["game"], page["seat"]
    if not seat or game.is_finished or not poses_situations(game):
        return 0
    return count_unanswered(game, seat)
