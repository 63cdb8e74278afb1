"""Which situations a team meets in a round. It is settled once, when first needed."""

from django.db import transaction

from arena.games.locking import lock_game
from arena.models import Game, Team
from arena.scenarios.contract import PastRound
from arena.scenarios.formulas import Facts
from licensing.refusal import RefusedError
from pedagogy.models import Briefing
from pedagogy.posing import choose


def briefing_of(game: Game, team: Team, number: int) -> Briefing:
    return team.briefings.filter(round_number=number).first() or _brief(game.pk, team, number)


def due_situations(game: Game, briefing: Briefing) -> list[str]:
    """The teacher can skip a situation after a team has been given it."""
    return [key for key in briefing.situations if key not in game.skipped_situations]


def known_facts(game: Game, team: Team, number: int) -> Facts:
    """What the team knows as round `number` opens. One past the last round is the game's end."""
    rounds = game.rounds.filter(number__lte=number).values_list("world", "public")
    turns = team.turns.filter(number__lte=number)
    *past, ((world, _), turn) = zip(rounds, turns.defer("draft", "measures"), strict=True)
    history = [
        PastRound(
            closed.facts,
            closed.details,
            closed.played,
            [facts for key, facts in public.items() if key != team.key],
        )
        for (_, public), closed in past
    ]
    return game.rules.known_facts(world, turn.opening, number, history)


def new_briefing(game: Game, team: Team, number: int) -> Briefing:
    """Unsaved. The caller holds the game's lock."""
    earlier = team.briefings.filter(round_number__lt=number).values_list("situations", flat=True)
    met = {key for keys in earlier for key in keys} | set(game.skipped_situations)
    facts = known_facts(game, team, number)
    keys = choose(game.rules.situations, facts, number, met)
    return Briefing(team=team, round_number=number, facts=facts, situations=keys)


@transaction.atomic
def _brief(game_id: int, team: Team, number: int) -> Briefing:
    game = lock_game(game_id)
    if not 1 <= number <= min(game.open_round, game.round_count):
        raise RefusedError(f"Le tour {number} n’est pas ouvert.")
    if not (briefing := team.briefings.filter(round_number=number).first()):
        briefing = new_briefing(game, team, number)
        briefing.save()
    return briefing
