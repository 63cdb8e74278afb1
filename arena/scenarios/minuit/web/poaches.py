"""Le débauchage: scouting, an offer, and each camp's boards."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from django.utils.translation import gettext as _

from arena.models import Seat
from arena.scenarios.minuit import live
from arena.scenarios.minuit.rules import artists, beads, duel, poach_duel, poaching, trials
from arena.scenarios.minuit.rules.state import Artist, Moment, Poach, Town
from arena.scenarios.minuit.web.boards import board_context
from arena.scenarios.minuit.web.cards import ArtistCard, pick_fighters
from arena.scenarios.minuit.web.offers import VERDICTS
from arena.scenarios.minuit.web.screens import Context, Handler, Screen, hours_left, screen
from arena.scenarios.minuit.web.sent import Sent

TARGETS_SHOWN = 3


def _in_town(
    move: Callable[[Moment, Town, str, Sent], object], *, in_bout: bool = False
) -> Handler:
    def handle(seat: Seat, sent: Sent) -> str:
        def play(now: Moment, town: Town) -> str:
            assert seat.team
            move(now, town, seat.team.key, sent)
            return ""

        return live.play_in_town(seat, play, day=sent.optional("day"), in_bout=in_bout)

    return handle


@screen(
    "poaching",
    launch=_in_town(
        lambda now, town, key, sent: poach_duel.launch(
            now, town, key, sent.text("rival"), sent.number("target"), sent.numbers("artist")
        )
    ),
    defend=_in_town(
        lambda now, town, key, sent: poach_duel.defend(
            now, town, key, sent.number("poach"), sent.numbers("artist")
        )
    ),
    trace=_in_town(
        lambda now, town, key, sent: poach_duel.trace(
            now, town, key, sent.number("poach"), sent.number("step"), sent.cells(beads.SIZE)
        ),
        in_bout=True,
    ),
)
def scouting(shown: Screen) -> tuple[str, Context]:
    town, key, asked = shown.town(), shown.visit.team.key, shown.asked
    own = [poach for poach in town.world.poaches if key in (poach.attacker, poach.defender)]
    rival, target_id = asked.text("agence"), asked.optional("cible")
    for poach in own:
        is_named = (poach.attacker, poach.defender, poach.target) == (key, rival, target_id)
        if (is_named or poach.id == asked.optional("passe")) and _is_to_play(shown, poach):
            return _play(shown, town, poach)
    closed = trials.closed_because(shown.tables, shown.agency, "poaching")
    if not town.allows_poaching:
        closed = _("Le débauchage est désactivé dans cette partie.")
    rivals = {} if closed else {k: agency for k, agency in town.agencies.items() if k != key}
    for target in rivals[rival].artists if rival in rivals else ():
        is_shielded = poach_duel.shielded_because(shown.now, town, rival, target)
        if target.id == target_id and not is_shielded:
            return "offer", _offer(shown, town, rival, target)
    return "poaching", {
        "closed": closed,
        "passes": [_summary(shown, town, poach) for poach in reversed(own)],
        "surveillance": poaching.surveillance(shown.tables, shown.agency),
        "rivals": [_rival(shown, town, other) for other in rivals],
    }


def _is_to_play(shown: Screen, poach: Poach) -> bool:
    side = poach.attack if poach.attacker == shown.visit.team.key else poach.defence
    return not poach.verdict and not poach_duel.is_done(shown.tables, side)


def _summary(shown: Screen, town: Town, poach: Poach) -> Context:
    defends = poach.defender == shown.visit.team.key
    mine, theirs = (poach.defence, poach.attack) if defends else (poach.attack, poach.defence)
    return {
        "poach": poach,
        "defends": defends,
        "rival": poach_duel.suitor(town, poach) if defends else town.names.get(poach.defender, ""),
        "rival_squad": poach.attack.names if defends and poach.is_detected else [],
        "mine": mine,
        "to_beat": theirs.score if theirs and poach_duel.is_done(shown.tables, theirs) else None,
        "is_to_play": _is_to_play(shown, poach),
        "hours": hours_left(shown.today, poach.deadline),
        "verdict": VERDICTS[poach.verdict][defends] if poach.verdict else "",
        "is_won": (poach.verdict in ("taken", "forfeit")) != defends,
    }


def _play(shown: Screen, town: Town, poach: Poach) -> tuple[str, Context]:
    tables, context = shown.tables, _summary(shown, town, poach)
    if not (side := context["mine"]):
        picker = pick_fighters(shown, "defense", size=poach_duel.defenders_needed(shown.agency))
        power = duel.squad_power(artists.powers(tables, picker.squad))
        return "defence", context | {"picker": picker, "power": power}
    board, index = divmod(side.step, tables.poaching.chains)
    return "poach_board", context | {
        "board_number": board + 1,
        "index": index,
        "bonuses": [duel.INDEX_BONUS * each for each in range(tables.poaching.chains)],
        "handicap": Fraction(*poach.handicap),
        **board_context(side.board, side.step, partial(poach_duel.blow, tables, poach, side)),
    }


def _target(shown: Screen, town: Town, rival: str, artist: Artist) -> Context:
    agency = town.agencies[rival]
    return {
        "card": ArtistCard(shown.tables, agency, artist),
        "happiness": poaching.scouted_happiness(shown.tables, shown.agency, artist),
        "shield": poach_duel.shielded_because(shown.now, town, rival, artist),
        "fee": poaching.fee(shown.tables, artist, agency.city),
    }


def _rival(shown: Screen, town: Town, rival: str) -> Context:
    listed, discontent = town.agencies[rival].artists, shown.tables.poaching.discontent
    unhappy = [artist for artist in listed if artist.happiness < discontent]
    unhappy.sort(key=lambda artist: (artist.away == "operation", -artist.rarity, -artist.level))
    first = unhappy if shown.asked.text("agence") == rival else unhappy[:TARGETS_SHOWN]
    return {
        "key": rival,
        "name": town.names[rival],
        "barred": poach_duel.barred_because(shown.now, town, shown.visit.team.key, rival),
        "targets": [_target(shown, town, rival, artist) for artist in first],
        "more": len(unhappy) - len(first),
        "content": len(listed) - len(unhappy),
    }


def _offer(shown: Screen, town: Town, rival: str, artist: Artist) -> Context:
    """The handicap is shown for the whole bracket, or it would give the exact Bonheur away."""
    tables, picker, agency = shown.tables, pick_fighters(shown, "offre"), town.agencies[rival]
    context = _target(shown, town, rival, artist)
    infiltration = poaching.infiltration(tables, picker.squad)
    watch = poaching.surveillance(tables, agency)
    best, worst = (poaching.steal_score(each, infiltration, watch) for each in context["happiness"])
    return context | {
        "rival": rival,
        "rival_name": town.names[rival],
        "picker": picker,
        "fee": poaching.fee(tables, artist, agency.city, picker.squad),
        "power": duel.squad_power(artists.powers(tables, picker.squad)),
        "infiltration": int(infiltration),
        "surveillance": watch,
        "handicaps": (poaching.handicap(worst), poaching.handicap(best)),
        "may_be_refused": worst == poaching.FLOOR,
        "detection": poaching.detection_chance(watch, poaching.discretion(tables, picker.squad)),
    }
