"""The round's offer. An answer goes into the team's draft, as any other lever does."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from arena.economy.deciding.open_round import OpenRound
from arena.economy.deciding.teammates import gaps
from arena.economy.dilemmas import offer_of
from arena.engine.inputs.dilemmas import ANSWER, ANSWERS, UNANSWERED
from arena.games.rounds import drafts
from arena.games.rounds.drafts import DraftConflictError
from arena.models import Game
from arena.web.economy.hidden_fields import read_stamp
from arena.web.economy.screens import economy_rules
from arena.web.repeats.sent_twice import repeatable
from arena.web.visits import Visit, render_tab, team_view
from common.refusals import RefusedError
from common.web.refusals import refusal_as_message


@repeatable
@team_view
def offer(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    economy_rules(game)
    onward = reverse("play:decide", args=[game.slug])
    if request.method == "POST":
        with refusal_as_message(request):
            _answer(request, visit)
            wished = request.POST.get("next", "")
            is_own_page = wished.startswith("/") and url_has_allowed_host_and_scheme(wished, None)
            return redirect(wished if is_own_page else onward)
        return redirect("play:offer", game.slug)
    if not has_offer(game):
        return redirect(onward)
    context = _context(visit) | {"onward": onward}
    return render_tab(request, visit, "economy/offers/offer.html", "play:decide", context)


def has_offer(game: Game) -> bool:
    rules = game.economy_rules
    return bool(rules and not game.is_finished and game.open_round in rules.setup.dilemma_keys)


def offer_panel(page: Any) -> dict[str, Any] | None:
    """For a page that gives its round's `number`, and the address of what follows as `onward`."""
    visit = page["visit"]
    is_open = page["number"] == visit.game.open_round  # A pupil on extra time is a round behind.
    return _context(visit) if is_open and has_offer(visit.game) else None


def _context(visit: Visit) -> dict[str, Any]:
    open_round = OpenRound(visit.game, visit.team, visit.seat)
    answer = (open_round.turn.draft or {}).get(ANSWER, UNANSWERED)
    return {
        "offer": offer_of(open_round.outlook),
        "answer": answer,
        "offer_lock": open_round.locks.get(ANSWER),
        "turn": open_round.turn,
        "offer_stamp": open_round.new_stamp()._replace(shown={ANSWER: answer}),
    }


def _answer(request: HttpRequest, visit: Visit) -> None:
    stamp, answer = read_stamp(request), request.POST.get(ANSWER, "")
    drafts.check_round(visit.game, stamp)
    if answer not in ANSWERS or not has_offer(visit.game):
        raise BadRequest
    open_round = OpenRound(visit.game, visit.team, visit.seat)
    if lock := open_round.locks.get(ANSWER):
        raise RefusedError(lock.reason)
    # The page showed no other lever, so it is taken to agree with the draft on all of them.
    others = open_round.starting_point()
    stamp = stamp._replace(shown={**others, ANSWER: (stamp.shown or {}).get(ANSWER, UNANSWERED)})
    decision = {**others, ANSWER: answer}
    try:
        turn = drafts.save_draft(visit.pupil, stamp, decision)
    except DraftConflictError as conflict:
        turn = conflict.turn
    if turn.draft.get(ANSWER) == answer:
        return
    if turn.submitted_at:
        raise RefusedError(
            _("%(author)s a déjà validé la décision\u00a0: votre réponse n’est pas enregistrée.")
            % {"author": turn.author}
        )
    [gap] = gaps(open_round.setup, turn, decision, [ANSWER])
    raise RefusedError(
        _(
            "%(author)s a répondu entre-temps\u00a0: votre réponse n’est pas enregistrée. "
            "Mettez-vous d’accord, puis répondez de nouveau."
        )
        % {"author": gap.author}
    )
