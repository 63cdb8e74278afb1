"""Every change to a play."""

import hashlib
import json
import secrets
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from common.refusals import RefusedError
from pedagogy.episodes import library, tallies
from pedagogy.episodes.managers import lock
from pedagogy.episodes.models import Edition, Manager, Play, simulator_of
from pedagogy.episodes.record import PlayRecord, ReadSource, begin, live_through
from pedagogy.episodes.replays import luck_of
from pedagogy.episodes.script import DECISIONS, Episode
from pedagogy.episodes.simulator import PlayState

MOMENT = TypeAdapter(PlayState)


def latest_play(manager: Manager, key: str) -> Play | None:
    return manager.plays.filter(key=key).order_by("is_first").first()


def hours_left(episode: Episode, record: PlayRecord) -> int:
    read = (episode.decisions[index].sources[place] for index, place in record.readings)
    return episode.hours - sum(source.hours for source in read)


@transaction.atomic
def start_play(manager: Manager, key: str, seed: int | None = None) -> Play:
    """An unfinished play is resumed, never restarted. A new practice replaces the last one."""
    lock(manager)
    latest = latest_play(manager, key)
    if latest and not latest.is_finished:
        return latest
    manager.plays.filter(key=key, is_first=False).delete()
    document = library.documents()[key]
    digest = hashlib.sha256(json.dumps(document).encode()).hexdigest()
    Edition.objects.only("pk").get_or_create(pk=digest, defaults={"document": document})
    simulator = simulator_of(digest)
    return manager.plays.create(
        key=key,
        edition_id=digest,
        is_first=latest is None,
        seed=secrets.randbits(63) if seed is None else seed,
        record=begin(simulator).model_dump(mode="json"),
        moment=MOMENT.dump_python(simulator.opening, mode="json"),
    )


@transaction.atomic
def consult_source(play: Play, reading: ReadSource) -> None:
    """Reading a source again costs nothing."""
    _lock_and_refresh(play)
    record = PlayRecord.model_validate(play.record)
    if reading in record.readings:
        return
    if play.is_finished or reading.decision != play.decided:
        raise RefusedError(_("Cette source concerne une autre décision que celle qui vous attend."))
    sources = play.episode.decisions[reading.decision].sources
    if reading.source not in range(len(sources)):
        raise RefusedError(_("Cette source n’existe pas."))
    if sources[reading.source].hours > hours_left(play.episode, record):
        raise RefusedError(_("Il ne vous reste pas assez de temps pour consulter cette source."))
    record.readings.append(reading)
    play.record = record.model_dump(mode="json")
    play.save(update_fields=["record"])


def decide(play: Play, index: int, choice: str) -> None:
    """Take decision `index`, from 0. Sending the same choice again does nothing."""
    if _is_taken(play, index, choice):
        return
    if choice not in play.episode.decisions[index].options:
        raise RefusedError(_("Choisissez l’une des options proposées."))
    # Before the lock, so that nobody waits for these replays.
    record, moment = live_through(
        simulator_of(play.edition_id),
        PlayRecord.model_validate(play.record),
        MOMENT.validate_python(play.moment),
        choice,
        luck_of(play.seed),
    )
    with transaction.atomic():
        _lock_and_refresh(play)
        if _is_taken(play, index, choice):
            return
        record.readings = PlayRecord.model_validate(play.record).readings
        play.decided += 1
        play.record = record.model_dump(mode="json")
        play.moment = None if play.is_finished else MOMENT.dump_python(moment, mode="json")
        play.save()
        if play.is_finished and (cohort := play.manager.cohort):
            tallies.count_finishers(cohort, play.key)


def play_episode(
    manager: Manager,
    key: str,
    positions: Sequence[int],
    readings: Iterable[tuple[int, int]] = (),
    seed: int | None = None,
) -> Play:
    """Play with no browser. `positions` picks an option at each decision, from 0, wrapping round.

    `readings` are (decision, source) pairs; those that the hours do not cover are passed over.
    """
    play = start_play(manager, key, seed)
    wanted = [ReadSource(*each) for each in readings]
    for index in range(play.decided, min(len(positions), DECISIONS)):
        decision = play.episode.decisions[index]
        for reading in (each for each in wanted if each.decision == index):
            left = hours_left(play.episode, PlayRecord.model_validate(play.record))
            if decision.sources[reading.source].hours <= left:
                consult_source(play, reading)
        options = list(decision.options)
        decide(play, index, options[positions[index] % len(options)])
    return play


def _is_taken(play: Play, index: int, choice: str) -> bool:
    if index not in range(min(play.decided + 1, DECISIONS)):
        raise RefusedError(_("Cette décision n’est pas celle qui vous attend."))
    if index == play.decided:
        return False
    if PlayRecord.model_validate(play.record).steps[index].choice != choice:
        raise RefusedError(_("Cette décision était déjà prise : votre premier choix est conservé."))
    return True


def _lock_and_refresh(play: Play) -> None:
    lock(play.manager)
    try:
        play.refresh_from_db(fields=["decided", "record", "moment", "is_counted"])
    except Play.DoesNotExist:
        raise RefusedError(_("Cet entraînement a été remplacé par un autre.")) from None
