"""A poach from its launch to its verdict: both camps play the same boards."""

from collections.abc import Sequence
from fractions import Fraction

from django.utils.translation import gettext as _

from arena.scenarios.minuit.rules import artists, beads, books, poaching, trials, troupe
from arena.scenarios.minuit.rules.duel import chain_damage
from arena.scenarios.minuit.rules.state import (
    Agency,
    Artist,
    Moment,
    Poach,
    SharedState,
    Side,
    Town,
    Verdict,
)
from arena.scenarios.minuit.rules.tables import DAY, SQUAD, Colour, Tables
from common.refusals import RefusedError

MINUTES = 60


def pending(town: Town) -> list[Poach]:
    return [poach for poach in town.world.poaches if not poach.verdict]


def barred_because(now: Moment, town: Town, attacker: str, defender: str) -> str:
    """What keeps one agency from approaching any of another's artists."""
    rules, poaches = now.tables.poaching, town.world.poaches
    today = [poach for poach in poaches if poach.day == now.day]
    if now.is_last_day and now.hour >= now.day * DAY:
        return _(
            "La dernière journée est finie\u00a0: le rival n’aurait plus le temps de répondre."
        )
    if sum(poach.attacker == attacker for poach in today) >= rules.attacks_a_day:
        return _("Vous avez fait vos %(count)s offres du jour.") % {"count": rules.attacks_a_day}
    if sum(poach.defender == defender for poach in today) >= rules.suffered_a_day:
        return _("Cette agence a déjà été visée %(count)s fois aujourd’hui.") % {
            "count": rules.suffered_a_day
        }
    for poach in poaches:
        left = poach.hour + rules.lock_hours - now.hour
        if (
            poach.is_detected
            and left > 0
            and (poach.attacker, poach.defender) == (attacker, defender)
        ):
            return _(
                "Cette agence vous a repérés : elle est verrouillée pendant encore %(left)s h."
            ) % {"left": left}
    at_stake = sum(poach.defender == defender for poach in pending(town))
    if len(town.agencies[defender].artists) - at_stake <= now.tables.troupe.smallest:
        return _("Cette troupe est trop petite pour perdre un artiste.")
    return ""


def shielded_because(now: Moment, town: Town, defender: str, target: Artist) -> str:
    rules = now.tables.poaching
    tries = [p for p in town.world.poaches if (p.defender, p.target) == (defender, target.id)]
    if target.happiness >= rules.discontent:
        return _("Hors de portée : son Bonheur est trop haut.")
    if target.away == "operation":
        return _("Hors de portée : en Opération.")
    if any(not poach.verdict for poach in tries):
        return _("Déjà l’enjeu d’une Passe.")
    if sum(poach.day == now.day for poach in tries) >= rules.tries_on_artist:
        return _("A déjà reçu une offre aujourd’hui.")
    return ""


def launch(
    now: Moment, town: Town, attacker: str, defender: str, target_id: int, ids: Sequence[int]
) -> Poach:
    tables, agency = now.tables, town.agencies[attacker]
    if not town.allows_poaching:
        raise RefusedError(_("Le débauchage est désactivé dans cette partie."))
    trials.check_open(tables, agency, "poaching")
    if defender == attacker or defender not in town.agencies:
        raise RefusedError(_("Choisissez un artiste d’une autre agence."))
    troupe.check_room(tables, agency)
    rival = town.agencies[defender]
    target = artists.find(rival, target_id)
    reason = shielded_because(now, town, defender, target)
    if reason := reason or barred_because(now, town, attacker, defender):
        raise RefusedError(_("%(reason)s Rien n’a été débité.") % {"reason": reason})
    squad, watch = artists.free_squad(agency, ids), poaching.surveillance(tables, rival)
    score = poaching.steal_score(target.happiness, poaching.infiltration(tables, squad), watch)
    if score == poaching.FLOOR:
        raise RefusedError(
            _("%(target)s est hors de portée de cette escouade. Rien n’a été débité.")
            % {"target": target.name}
        )
    fee = poaching.fee(tables, target, rival.city, squad)
    books.spend(now, agency, fee, books.SIGNING, ("signing_bonus", target.name))

    town.world.launched = poach_id = town.world.launched + 1
    chance = poaching.detection_chance(watch, poaching.discretion(tables, squad))
    poach = Poach(
        id=poach_id,
        attacker=attacker,
        defender=defender,
        target=target.id,
        target_name=target.name,
        day=now.day,
        hour=now.hour,
        fee=fee,
        handicap=poaching.handicap(score).as_integer_ratio(),
        is_detected=now.dice("detection", poach_id).random() < chance,
        deadline=town.world.watch + tables.poaching.defence_hours * MINUTES,
        attack=_engage(now, poach_id, squad),
    )
    town.world.poaches.append(poach)
    _count_stakes(town)
    if poach.is_detected:
        books.tell(now, rival, "offer", "error", artist=target.name, suitor=poach.attacker)
    else:
        books.tell(now, rival, "unsigned_offer", "error", artist=target.name)
    return poach


def suitor(town: Town, poach: Poach) -> str:
    """The attacker, as the defender knows it."""
    return town.names.get(poach.attacker, "?") if poach.is_detected else _("Une agence inconnue")


def _engage(now: Moment, poach_id: int, squad: Sequence[Artist]) -> Side:
    for artist in squad:
        artist.away, artist.back_at = "operation", now.hour + now.tables.poaching.operation_hours
    names, powers = [artist.name for artist in squad], artists.powers(now.tables, squad)
    return Side(names, powers, beads.deal(now, f"poach/{poach_id}/0"))


def _open_poach(town: Town, key: str, poach_id: int) -> Poach:
    for poach in pending(town):
        if poach.id == poach_id and key in (poach.attacker, poach.defender):
            return poach
    raise RefusedError(_("Le verdict de cette Passe est déjà tombé."))


def defenders_needed(agency: Agency) -> int:
    """Three, or all who are left: a troupe that is out on contracts may still answer."""
    return max(1, min(SQUAD, len(artists.free_artists(agency))))


def defend(now: Moment, town: Town, key: str, poach_id: int, ids: Sequence[int]) -> None:
    poach, agency = _open_poach(town, key, poach_id), town.agencies[key]
    if key != poach.defender or poach.defence:
        raise RefusedError(_("Votre escouade est déjà engagée dans cette Passe."))
    squad = artists.free_squad(agency, ids, size=defenders_needed(agency))
    poach.defence = _engage(now, poach.id, squad)


def steps(tables: Tables) -> int:
    return tables.poaching.boards * tables.poaching.chains


def is_done(tables: Tables, side: Side | None) -> bool:
    return side is not None and side.step == steps(tables)


def blow(tables: Tables, poach: Poach, side: Side, colour: Colour, length: int) -> int:
    factor = Fraction(*poach.handicap) if side is poach.attack else 1
    index = side.step % tables.poaching.chains
    return chain_damage(side.powers[colour], colour, length, index, factor)


def trace(
    now: Moment, town: Town, key: str, poach_id: int, step: int, chain: Sequence[int]
) -> None:
    tables, poach = now.tables, _open_poach(town, key, poach_id)
    side = poach.attack if key == poach.attacker else poach.defence
    if not side:
        raise RefusedError(_("Choisissez d’abord votre escouade."))
    if step != side.step or is_done(tables, side):
        raise RefusedError(_("Ce tracé a déjà été joué : voici le plateau à jour."))
    colour = beads.colour_of(side.board.beads, chain)
    side.last_hit = blow(tables, poach, side, colour, len(chain))
    side.score += side.last_hit
    side.step += 1
    board, index = divmod(side.step, tables.poaching.chains)
    if index:
        beads.clear(now, side.board, chain)
    else:
        side.board = beads.deal(now, f"poach/{poach.id}/{board}")


def verdict_as_it_stands(tables: Tables, poach: Poach) -> Verdict:
    if not is_done(tables, poach.attack):
        return "abandoned"
    if not poach.defence:
        return "forfeit"
    return "taken" if poach.attack.score > poach.defence.score else "kept"


def settle(now: Moment, town: Town, *, is_final: bool = False) -> None:
    """Give every verdict that is due. When the game ends, all are."""
    for poach in pending(town):
        agency, rival = town.agencies.get(poach.attacker), town.agencies.get(poach.defender)
        is_played = is_done(now.tables, poach.attack) and is_done(now.tables, poach.defence)
        is_there = rival and artists.still_here(rival, [poach.target])
        has_room = agency and len(agency.artists) < now.tables.troupe.largest
        if not (agency and rival and is_there and has_room and town.allows_poaching):
            _cancel(now, poach, agency)
        elif is_final or is_played or town.world.watch >= poach.deadline:
            poach.verdict, poach.verdict_day = verdict_as_it_stands(now.tables, poach), now.day
            _conclude(now, poach, agency, rival)
    _count_stakes(town)


def cancel_unfinished(now: Moment, town: Town) -> None:
    """The game's end takes from an attacker the time that was promised, so the fee comes back."""
    for poach in pending(town):
        if not is_done(now.tables, poach.attack):
            _cancel(now, poach, town.agencies.get(poach.attacker))


def _count_stakes(town: Town) -> None:
    offers = pending(town)
    for key, agency in town.agencies.items():
        agency.awaited = sum(poach.attacker == key for poach in offers)
        agency.at_stake = [poach.target for poach in offers if poach.defender == key]


def forget_old(tables: Tables, world: SharedState) -> None:
    oldest = world.hour - tables.poaching.lock_hours
    world.poaches = [poach for poach in world.poaches if not poach.verdict or poach.hour >= oldest]


def _cancel(now: Moment, poach: Poach, agency: Agency | None) -> None:
    poach.verdict, poach.verdict_day = "cancelled", now.day
    if agency:
        books.charge(now, agency, -poach.fee, books.SIGNING, "signing_bonus_refunded")
        books.tell(now, agency, "offer_cancelled", artist=poach.target_name, paid=poach.fee)


def _conclude(now: Moment, poach: Poach, agency: Agency, rival: Agency) -> None:
    target, name = artists.find(rival, poach.target), poach.target_name
    if poach.verdict in ("kept", "abandoned"):
        books.tell(now, agency, "offer_declined", "warning", artist=name)
        books.tell(now, rival, "artist_stays", "success", artist=name)
        return
    stars = poaching.compensation(now.tables, target)
    troupe.part_with(rival, target)
    rival.stars += stars
    books.count(rival, "artists_lost")
    books.tell(now, rival, "artist_leaves", "error", artist=name, stars=stars)
    taken = {artist.name for artist in agency.artists}
    stage_name = next(n for n in (name, *(f"{name} {i}" for i in range(2, 99))) if n not in taken)
    agency.artists.append(
        Artist(
            agency.next_serial(),
            stage_name,
            target.speciality,
            target.rarity,
            target.level,
            target.xp,
        )
    )
    books.tell(now, agency, "offer_accepted", "success", artist=name)
