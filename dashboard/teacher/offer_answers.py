"""What each team answered to a round's offer."""

from typing import Any, NamedTuple

from arena.economy.dilemmas import settled_offer
from arena.engine.dilemmas.sequels import running_sequels
from arena.engine.inputs.dilemmas import ANSWER, UNANSWERED
from arena.models import Team, Turn
from arena.words.dilemmas import ANSWERS, sequel_timing
from common.wording import labelled


class TeamAnswer(NamedTuple):
    team: Team
    answer: str
    detail: str = ""


def open_answers(page: Any) -> dict[str, Any] | None:
    game = page["game"]
    rules = game.economy_rules
    if not rules or game.is_finished or not (key := rules.setup.dilemma_keys.get(game.open_round)):
        return None
    turns = Turn.objects.filter(team__in=game.teams.human(), number=game.open_round)
    answers = [
        TeamAnswer(turn.team, str(ANSWERS[(turn.draft or {}).get(ANSWER, UNANSWERED)]))
        for turn in turns.select_related("team").order_by("team__number")
    ]
    return {"dilemma": rules.economy.dilemmas[key], "answers": answers}


def settled_answers(page: Any) -> dict[str, Any] | None:
    """With any sequel that has come since."""
    game, number = page["game"], page["number"]
    rules = game.economy_rules
    if not rules or not (key := rules.setup.dilemma_keys.get(number)):
        return None
    dilemma, answers = rules.economy.dilemmas[key], []
    due = dilemma.sequel_rounds[0]
    turns = Turn.objects.filter(team__game=game, number=game.open_round)
    for turn in turns.select_related("team", "round").order_by("team__number"):
        company = rules.outlook(turn.round.world, turn.opening, turn.number).company
        if settled := settled_offer(rules.setup, company, number):
            detail = [settled.terms] if settled.is_struck else []
            if due <= game.closed_rounds and key in running_sequels(rules.setup, company, due):
                detail.append(labelled(sequel_timing(dilemma), dilemma.sequel.title))
            answers.append(TeamAnswer(turn.team, settled.outcome, " ".join(detail)))
    return {"dilemma": dilemma, "answers": answers}
