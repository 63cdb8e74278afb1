"""A team's talks with the bank. A signed loan goes into its round's opening position."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.economy.deciding.open_round import OpenRound
from arena.engine.planning.financing_plan import PlanYear
from arena.extensions import Lock
from arena.games.activities import set_activity_options
from arena.games.locking import announce, lock_game
from arena.games.seminars import lock_markets
from arena.models import Game, Seat, Team, Turn
from common.refusals import RefusedError
from pedagogy.bank import banker
from pedagogy.bank.models import Move
from pedagogy.bank.options import LEVER, bank_options, has_bank
from pedagogy.bank.terms import Terms
from pedagogy.roles.holding import lever_locks

MOST_REQUESTS, MOST_COUNTERS = 3, 2  # In a round; on one request.
Kind = Move.Kind
ASKING = Kind.REQUEST, Kind.COUNTER


class Talks(NamedTuple):
    """Where one team stands with the bank in one round."""

    moves: Sequence[Move]  # Void ones too.

    @property
    def version(self) -> int:
        """A form carries it, so that nobody acts on talks that have moved on."""
        return self.moves[-1].pk if self.moves else 0

    @property
    def current(self) -> list[Move]:
        """From the last request on."""
        moves = [each for each in self.moves if not each.is_void]
        starts = [place for place, each in enumerate(moves) if each.kind == Kind.REQUEST]
        return moves[starts[-1] :] if starts else []

    @property
    def state(self) -> str:
        return self.current[-1].kind if self.current else ""

    @property
    def waiting(self) -> Move | None:
        return self.current[-1] if self.state in ASKING else None

    @property
    def offer(self) -> Move | None:
        """The last one stands even while a counter waits, or after one is refused."""
        offers = [each for each in self.current if each.kind == Kind.OFFER]
        return offers[-1] if offers and self.state not in (Kind.SIGNED, Kind.DROPPED) else None

    @property
    def may_request(self) -> bool:
        made = sum(each.kind == Kind.REQUEST and not each.is_void for each in self.moves)
        is_busy = self.offer or self.waiting or self.state == Kind.SIGNED
        return made < MOST_REQUESTS and not is_busy

    @property
    def may_counter(self) -> bool:
        made = sum(each.kind == Kind.COUNTER for each in self.current)
        return bool(self.offer) and not self.waiting and made < MOST_COUNTERS


def talks_of(team: Team, number: int) -> Talks:
    return Talks(list(team.bank_moves.filter(number=number)))


def talks_by_team(game: Game) -> dict[int, Talks]:
    """In the open round, for the teams that have begun any."""
    moves: dict[int, list[Move]] = {}
    for each in Move.objects.filter(team__game=game, number=game.open_round):
        moves.setdefault(each.team_id, []).append(each)
    return {team_id: Talks(own) for team_id, own in moves.items()}


def waiting_by_market(markets: Sequence[Game]) -> dict[Game, int]:
    """How many teams await an answer, in each of these sister markets where some do."""
    moves = Move.objects.filter(team__game__in=markets, number=markets[0].open_round, is_void=False)
    last_kinds = {
        (game_id, team_id): kind
        for game_id, team_id, kind in moves.order_by("pk").values_list("team__game", "team", "kind")
    }
    counts = Counter(game_id for (game_id, __), kind in last_kinds.items() if kind in ASKING)
    return {market: counts[market.pk] for market in markets if counts[market.pk]}


def borrowing_lock(game: Game, seat: Seat) -> dict[str, Lock]:
    if not has_bank(game):
        return {}
    address = reverse("bank:desk", args=[game.slug])
    return {LEVER: Lock(_("Un emprunt se négocie."), _("Aller à la banque"), address)}


def drop_typed_loans(game: Game, is_on: bool) -> None:
    """Once the lever is locked, an amount left on it would be lent, and nobody could change it."""
    if not is_on:
        return
    turns = Turn.objects.filter(team__game=game, number=game.open_round, is_frozen=False)
    for turn in turns.select_related("team").order_by("pk"):
        if not (turn.draft and turn.draft.get(LEVER)):
            continue
        if turn.submitted_at:
            text = _(
                "%(team)s a validé une décision qui compte sur un emprunt\u00a0: attendez la "
                "clôture, ou demandez à l’équipe de revenir à son brouillon."
            )
            raise RefusedError(text % {"team": turn.team.name})
        turn.draft[LEVER] = 0
        turn.setters.pop(LEVER, None)
        turn.draft_version += 1
        turn.save(update_fields=["draft", "setters", "draft_version"])
        announce(game, turn.team_id)


def ask(
    seat: Seat, number: int, version: int, asked: Terms, text: str, *, is_counter: bool
) -> None:
    """A request or a counter, with the plan that the team's draft gives."""
    assert seat.team
    # The plans take too long to work out under the game's lock.
    open_round = OpenRound(seat.game, seat.team)
    outlook, decision = open_round.outlook, open_round.starting_point()
    plan = _stored_plan(banker.plan_with(outlook, decision, asked))
    advice, reasons = banker.answer(outlook, decision, asked, is_counter=is_counter)
    with transaction.atomic():
        game, turn, talks = _lock_for_pupil(seat, number, version)
        if turn.pk != open_round.turn.pk:
            raise _moved_on()
        if not (talks.may_counter if is_counter else talks.may_request):
            raise RefusedError(_("La banque n’étudie plus de nouvelle proposition pour l’instant."))
        kind = Kind.COUNTER if is_counter else Kind.REQUEST
        fields = {"text": text, "plan": plan, "advice": advice, "reasons": reasons}
        move = _move(game, turn.team_id, kind, asked, seat=seat, author=seat.name, **fields)
        if not bank_options(game).teacher_is_banker:
            _answer_as_robot(game, move)


@transaction.atomic
def sign(seat: Seat, number: int, version: int) -> None:
    game, turn, talks = _lock_for_pupil(seat, number, version)
    if not (talks.offer and (terms := talks.offer.terms)):
        raise _moved_on()
    _move(game, turn.team_id, Kind.SIGNED, terms, seat=seat, author=seat.name)
    _set_loan(turn, terms)


@transaction.atomic
def drop(seat: Seat, number: int, version: int) -> None:
    """Give up a request, an offer, or a signed loan that has not been received yet."""
    game, turn, talks = _lock_for_pupil(seat, number, version)
    if talks.state == Kind.SIGNED:
        if turn.submitted_at:
            raise RefusedError(
                _("Votre décision validée compte sur ce prêt\u00a0: il reste signé.")
            )
        _set_loan(turn, None)
    elif not (talks.offer or talks.waiting):
        raise _moved_on()
    _move(game, turn.team_id, Kind.DROPPED, None, seat=seat, author=seat.name)


@transaction.atomic
def answer_as_teacher(
    team: Team, number: int, version: int, terms: Terms | None, text: str
) -> None:
    """With no terms, it is a refusal."""
    game, __ = _lock_waiting(team, number, version)
    _move(game, team.pk, Kind.OFFER if terms else Kind.REFUSAL, terms, text=text, is_teachers=True)


@transaction.atomic
def hand_to_robot(team: Team, number: int, version: int) -> None:
    _answer_as_robot(*_lock_waiting(team, number, version))


@transaction.atomic
def choose_banker(game_id: int, *, is_teacher: bool) -> None:
    """The robot answers whatever a teacher leaves it."""
    set_activity_options(game_id, teacher_is_banker=is_teacher)
    for game in [] if is_teacher else lock_markets(game_id):
        for talks in talks_by_team(game).values():
            if talks.waiting:
                _answer_as_robot(game, talks.waiting)


def void_later_talks(game: Game, number: int) -> None:
    """They rested on results that are being taken back. Their round's position goes with them."""
    Move.objects.filter(team__game=game, number__gt=number).update(is_void=True)


def forget_talks(game: Game) -> None:
    Move.objects.filter(team__game=game).delete()
    for turn in Turn.objects.filter(team__game=game, opening_version__gt=0):
        _set_loan(turn, None)


def _set_loan(turn: Turn, terms: Terms | None) -> None:
    turn.opening.pop("signed_loan", None)
    if terms:
        turn.opening["signed_loan"] = terms.loan
    turn.opening_version += 1
    turn.save(update_fields=["opening", "opening_version"])


def _answer_as_robot(game: Game, asked: Move) -> None:
    kind = Kind.OFFER if asked.advice else Kind.REFUSAL
    _move(game, asked.team_id, kind, asked.advice, reasons=asked.reasons)


def _move(game: Game, team_id: int, kind: str, terms: Terms | None, **fields: object) -> Move:
    announce(game, team_id)
    return Move.objects.create(
        team_id=team_id, number=game.open_round, kind=kind, stored_terms=terms, **fields
    )


def _stored_plan(years: list[PlanYear]) -> list[dict[str, object]]:
    sides = "resources", "uses", "total_resources", "total_uses"
    names = (*sides, "balance", "opening_cash", "closing_cash")
    return [{name: getattr(year, name) for name in names} for year in years]


def _lock(team: Team, number: int, version: int) -> tuple[Game, Talks]:
    game = lock_game(team.game_id)
    if not game.takes_work_for(number) or game.awaits_real_start:
        raise RefusedError(_("Le tour %(number)s n’est plus ouvert.") % {"number": number})
    if (talks := talks_of(team, number)).version != version:
        raise _moved_on()
    return game, talks


def _lock_waiting(team: Team, number: int, version: int) -> tuple[Game, Move]:
    game, talks = _lock(team, number, version)
    if not talks.waiting:
        raise _moved_on()
    return game, talks.waiting


def _lock_for_pupil(seat: Seat, number: int, version: int) -> tuple[Game, Turn, Talks]:
    assert seat.team
    game, talks = _lock(seat.team, number, version)
    turn = seat.team.turns.get(number=number)
    if turn.is_frozen:
        raise RefusedError(
            _("Ce tour est rouvert pour d’autres équipes\u00a0: votre décision reste.")
        )
    if lock := lever_locks(game, seat).get(LEVER):
        raise RefusedError(lock.reason)
    return game, turn, talks


def _moved_on() -> RefusedError:
    return RefusedError(_("Le dossier vient de changer\u00a0: relisez-le avant de répondre."))
