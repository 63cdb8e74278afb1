"""Events that the teacher plays by hand. They strike as the round closes, like any other."""

from django.db import transaction
from django.utils.translation import gettext as _

from arena.engine.inputs.parameters import Event
from arena.games.locking import announce, lock_game
from arena.games.rounds.positions import read_round
from arena.games.seminars import markets_of
from arena.models import Game
from common.refusals import RefusedError


def deck_of(game: Game) -> dict[str, Event]:
    """The story's own events stay out of it: situations count on their dates."""
    rules = game.economy_rules
    if not rules or game.is_competitive or game.is_finished or game.awaits_real_start:
        return {}
    events = rules.economy.events.items()
    return {
        key: event for key, event in events if not event.round and event.from_level <= game.level
    }


@transaction.atomic
def play_card(game_id: int, number: int, key: str, company: str | None, author: str = "") -> None:
    """On one company, or on the market if there is none: in a seminar, on all its markets."""
    for game in _lock_struck(game_id, number, company):
        _play(game, number, key, company, author)


def _play(game: Game, number: int, key: str, company: str | None, author: str) -> None:
    rules, event, stored = game.economy_rules, deck_of(game).get(key), read_round(game, number)
    if not event or not rules:
        raise RefusedError(_("Cette carte ne se joue pas dans cette partie."))
    if event.scope == "market" and company is not None:
        raise RefusedError(_("Cette carte se joue sur tout le marché."))
    if event.scope == "company" and company not in stored.turns:
        raise RefusedError(_("Choisissez l’équipe sur laquelle jouer cette carte."))
    if (key, company) in stored.cards:
        return
    turn = stored.turns[company or next(iter(stored.turns))]
    outlook = rules.outlook(stored.round.world, turn.opening, number)
    if any(each.event == key for each in outlook.shared_events + outlook.company.events):
        raise RefusedError(_("Cet événement est déjà en cours\u00a0: il ne se cumule pas."))
    game.rounds.filter(number=number).update(cards=[*stored.cards, (key, company)])
    figures = {"round": number, "event": key, "teams": [turn.team.pk] if company else []}
    game.log.create(
        author=author, phrase=("card_on_team" if company else "card_on_market", figures)
    )
    announce(game)


@transaction.atomic
def take_back_card(
    game_id: int, number: int, key: str, company: str | None, author: str = ""
) -> None:
    phrase = "card_taken_back", {"round": number, "event": key}
    for game in _lock_struck(game_id, number, company):
        stored = game.rounds.get(number=number)
        if [key, company] in stored.cards:
            stored.cards.remove([key, company])
            stored.save(update_fields=["cards"])
            game.log.create(author=author, phrase=phrase)
            announce(game)


def _lock_struck(game_id: int, number: int, company: str | None) -> list[Game]:
    game = lock_game(game_id)
    if game.is_finished or game.open_round != number:
        raise RefusedError(_("Le tour %(number)s n’est plus ouvert.") % {"number": number})
    return [game] if company else markets_of(game)
